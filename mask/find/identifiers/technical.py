"""What in source code and English manuals only looks like a link, a handle or a secret.

Each test is a rule's `unless`. In Russian prose the same text is hidden, as it is likelier someone's own.
"""

import re

from ...russian.lexicon import words
from ...russian.vocabulary import analyse
from ...text.passage import Passage

_NEAR = 200  # characters
# A table's header does not count, since JSON and XML are read as tables with Russian headers.
_RUSSIAN = re.compile(r"[а-я]{2}(?!.*\|\n\|-)")

_LINK = re.compile(r"(?:\w+://)?(?P<host>[a-z\d.-]+?)\.?(?::(?:\d+|\$\w*))?(?P<rest>[/?#].*)?")
_THIS_MACHINE = re.compile(r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d+)?")
_EXAMPLE_HOST = re.compile(r"(?:.+\.)?example\.(?:com|org|net)")
_HARMLESS = re.compile(r"/(?:blob|commit|tree)/[\da-f]{7,40}\b|\b(?:view|v|hl|lang)=[\w.-]{1,12}\b|%2[89]")
_PERSONAL_PATH = re.compile(
    r"[^!-~]|[~@%]"  # Cyrillic, a home page, a login, encoded text
    r"|\b(?:u|in|users?|people|profiles?|members?|authors?|accounts?|clients?|customers?)[/:]\w"
    r"|=(?!\d{1,6}(?:&|$)|\$$)."  # a query's value, but for a small number or a variable
    r"|\d{10}|(?:\d+[a-z]+){2}\d|\b(?=[a-z]*\d)[a-z\d]{16}"  # a long number, or a token
)
_ATTRIBUTE = re.compile(
    r"(?:self|this|cls|args|opts|options|config|java|javax|npm|System)\.|[a-z]?[A-Z]\w+\.app\b|\w+\.(?:dmg|git)/"
    r"|threading\.|Makefile\.|\w+\.\w{1,3}\.in$|\w+\.cc$"
)

_MESSENGER = re.compile(r"telegram|\btg\b|skype|insta|twitter|discord|contact")
_DECORATED = re.compile(r"\s*\n\s*(?:@\w.*\n\s*){0,5}(?:def|async|class|public|private|protected|fun|func) ")
_PACKAGE_VERSION = re.compile(r"@(?:latest|next|beta|stable|main|master|version|v\d+)$")

_FLAG = r"--[a-z]+(?:-[a-z]+)*(?:/-[a-z]|=(?:\d+|<\w+>))?"
_SYNTAX = re.compile(
    rf"{_FLAG}|\w*[_.:][\w.:]*\([A-Za-z_]*|[A-Za-z]+<(?:\{{|\w+>)|[a-z]+'(?:ll|s|t|re|ve|d)"
    r"|\$\{[\w.]+\}|<[a-z_-]+>|<https?:.*|/?></?[a-z].*"
)
_BEFORE_VERSION = re.compile(r"(?:[a-z]==|\b(?:version|версия):?(?: [a-z]+)? [\"']?)$")
_EXPRESSION = re.compile(r"[a-z_][a-zA-Z_.]*[(\[]")
_INTRODUCED = re.compile(
    r"(?:[:=]|\b(?:is|was|be|to|now|password|passwd|pwd|key|token|secret|bearer|basic))[ \"'`]{0,4}$"
)
_NAME_PART = r"(?:[A-Z]?[a-z]{2,}|[A-Z]+|[a-z])"
_WORDS = re.compile(rf"/?{_NAME_PART}(?:[/_.@-]{_NAME_PART})+")
_WORDS_AND_NUMBERS = re.compile(r"(?=.*[a-z]{3})[/-]*(?:(?:[a-z]{1,12}\d{0,3}|\d{1,3})(?:[/_.=-]|$)){2,}")


def is_english_or_code(passage: Passage, offset: int) -> bool:
    """Whether no Russian is near, or else the line is code, which may have Russian comments."""
    russian = _RUSSIAN.search(passage.folded, max(0, offset - _NEAR), offset + 3 * _NEAR)
    if not russian or russian.start() > offset + _NEAR:
        return True
    return passage.is_code(offset - len(passage.before(offset, _NEAR).rpartition("\n")[2]))


def is_this_machine(address: str) -> bool:
    return bool(_THIS_MACHINE.fullmatch(address))


def _is_listed(host: str, rest: str) -> bool:
    labels, sites = host.split("."), words("technical_sites")
    first_folder = re.split(r"[/?#]", rest.removeprefix("/"))[0]
    whole_sites = (".".join(labels[start:]) for start in range(len(labels)))
    return f"{host.removeprefix('www.')}/{first_folder}" in sites or not sites.isdisjoint(whole_sites)


def _is_a_name(word: str) -> bool:
    return len(word) > 3 and word not in words("link_words") and analyse(word).name


def _is_ordinary(word: str) -> bool:
    return len(word) < 4 or analyse(word).term or word in words("link_words")


def is_technical_link(passage: Passage, match: re.Match[str]) -> bool:
    """A link to this machine, to example.com or to a manual, with nothing of anyone's own in it."""
    if not (link := _LINK.fullmatch(match[0].lower())):
        return False
    host, rest = link["host"], _HARMLESS.sub("", link["rest"] or "")
    if _PERSONAL_PATH.search(rest):
        return False
    its_words = re.findall(r"[a-z]+|\d+", host + rest)
    if is_this_machine(host):
        return all(map(_is_ordinary, its_words))
    if not is_english_or_code(passage, match.start()):
        return False
    if _EXAMPLE_HOST.fullmatch(host):  # people also write it in place of a private site
        return all(map(_is_ordinary, its_words))
    return _is_listed(host, rest) and not any(map(_is_a_name, its_words))


def may_be_technical_link(passage: Passage, start: int, end: int) -> bool:
    """Whether this is in a link that the rules saw, and left on purpose."""
    link = re.split(r"\s", passage.before(start, _NEAR))[-1] + passage.folded[start:end]
    has_site = re.search(r"://|\w\.[a-z]", link)
    return bool(_THIS_MACHINE.search(link) or (has_site and is_english_or_code(passage, start)))


def is_link_or_attribute(passage: Passage, match: re.Match[str]) -> bool:
    """With no https:// before it, self.net and Makefile.in are spelt like sites too."""
    is_attribute = _ATTRIBUTE.match(match[0]) and is_english_or_code(passage, match.start())
    return bool(is_attribute) or is_technical_link(passage, match)


def is_annotation(passage: Passage, match: re.Match[str]) -> bool:
    """@dataclass, @media, or a parameter in a comment."""
    line = passage.before(match.start(), _NEAR).rpartition("\n")[2]
    if not line.strip() and _DECORATED.match(passage.text, match.end()):
        return True
    if _MESSENGER.search(line) or not is_english_or_code(passage, match.start()):
        return False
    is_parameter = line == " * " and passage.text.startswith(":", match.end())
    return is_parameter or match[0][1:].lower() in words("annotations")


def is_package_version(_: Passage, match: re.Match[str]) -> bool:
    return bool(_PACKAGE_VERSION.search(match[0]))


def is_version(passage: Passage, match: re.Match[str]) -> bool:
    """torch==2.1.0.1 is no network address."""
    return int(match[0].partition(".")[0]) < 10 and bool(
        _BEFORE_VERSION.search(passage.before(match.start()))
    )


def _is_word_of_a_program(passage: Passage, match: re.Match[str], name: re.Pattern[str]) -> bool:
    """A flag, a call or a name. But in "the password is blue-horse", the name is given as a secret."""
    is_given = _INTRODUCED.search(passage.before(match.start(), 20)) or passage.header_at(match.start())
    is_name = name.fullmatch(match[0]) and not is_given
    return bool(is_name or _SYNTAX.fullmatch(match[0])) and is_english_or_code(passage, match.start())


def is_no_password(passage: Passage, match: re.Match[str]) -> bool:
    """--use-keychain, two-factor, /etc/shadow."""
    return _is_word_of_a_program(passage, match, _WORDS)


def is_no_key(passage: Passage, match: re.Match[str]) -> bool:
    """rc4_decrypt(key, ecdsa-sha2-nistp256, /api/v1/tokens, and an expression that has no quotes."""
    if _EXPRESSION.match(match[0]) and passage.text.endswith((" = ", ", ", "return "), 0, match.start()):
        return True
    return _is_word_of_a_program(passage, match, _WORDS_AND_NUMBERS)
