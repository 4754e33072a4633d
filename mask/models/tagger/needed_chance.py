"""How sure the network must be before a value is hidden on its word alone. The plainer the words, the surer.

A leak costs more than a lost word, so a name that looks like one goes on a slight chance.
"""

import re

from ...find.companies.names import is_business_noun
from ...find.file_names import DOCUMENTS_SUFFIX
from ...find.goods import among_goods, is_called_a_place, is_measured, is_named_after, is_software
from ...find.identifiers.birthdates import ANY_DATE
from ...find.identifiers.dictated import NUMBER_WORD
from ...find.identifiers.technical import is_english_or_code, may_be_technical_link
from ...records import Finding
from ...russian.idioms import IDIOM
from ...russian.letters import OPENING_QUOTES
from ...text.numbers import is_ordinary_number, only_digits
from ...text.passage import Passage

SLIGHT, FAIR, GOOD, HIGH, CERTAIN, NEVER = 0.12, 0.4, 0.65, 0.9, 0.97, 2.0
TWO_LETTERS = re.compile(r"[^\W\d]{2}")
_LATIN = re.compile(r"[A-Za-z]{3}")
_SIGN_OF_A_SITE = re.compile(r"[./]|www")
_IDENTIFIER = re.compile(r"_|\w\.[a-z]$")
_ABBREVIATION = re.compile(r"[А-Я][а-я]{1,3}\. [а-я\d-]")  # Стр. 2, Канц. товары
_ADDRESS_WORD = re.compile(r"\b(?:адрес|ул|пр|пер|шоссе|д\b|дом|корп|кв|пом|оф)")
_NOTARYS_ENTRY = re.compile(r"\d+/\d+-н/")
_FEWEST_DIGITS = {"CARD": 15, "OGRN": 12, "SNILS": 10, "INN": 9, "KPP": 8, "BIK": 8, "PHONE": 5}
_HOUSE = re.compile(rf"\d|{NUMBER_WORD}")
# With no street before it, «стр. 130» is a page or a line of a form, and no building.
LINE_REFERENCE = re.compile(r"(?is)стр(?:\.|ок\w+)? ?\d|.*\bстр\.? ?\d{3}")
_DATE = re.compile(ANY_DATE)
_RECENT_YEAR = re.compile(r"20[2-9]\d")
OTHER_DATES = re.compile(r"дата|период|срок|начало|конец|оконч")


def _for_name(passage: Passage, finding: Finding, text: str) -> float:
    start, indexes = finding.start, passage.token_range(finding.start, finding.end)
    if not indexes or not TWO_LETTERS.search(text) or IDIOM.match(passage.folded, start):
        return NEVER
    tokens = [passage.tokens[index] for index in indexes]
    if any(is_named_after(passage, token.start) for token in tokens[:2]) or is_software(passage, finding.end):
        return NEVER
    is_abbreviation = (
        _ABBREVIATION.match(passage.text, start) and len(tokens) == 1 and not tokens[0].word.name
    )
    if is_abbreviation or passage.text.endswith(("/usr/", "#!/"), 0, start):  # the system's own folders
        return NEVER
    if among_goods(passage, start) or (is_measured(passage, finding.end) and not tokens[-1].word.surname):
        return HIGH if finding.type == "PERSON" and text.endswith(".") else CERTAIN
    if finding.type == "ORG" and is_called_a_place(passage, start):
        return CERTAIN
    if text.islower() and text.isascii() and len(text) < 4:  # as OCR reads a form's boxes
        return NEVER
    if not tokens[0].capital:
        return FAIR if passage.is_typed_small(start) else GOOD if tokens[0].word.name else HIGH
    is_marked_out = passage.text.endswith(OPENING_QUOTES, 0, start) or any(
        passage.capital_is_telling(index) or not passage.tokens[index].word.common for index in indexes
    )
    if tokens[-1].word.place or not is_marked_out:
        return FAIR if len(tokens) > 1 and is_business_noun(tokens[-1]) else GOOD
    if not all(token.capital for token in tokens) or (len(tokens) == 1 and tokens[0].is_acronym):
        return FAIR
    # A Latin word is as often a program's name as a firm's.
    return 2 * SLIGHT if tokens[0].word.latin else SLIGHT


def _for_address(passage: Passage, finding: Finding, text: str) -> float:
    if not TWO_LETTERS.search(text):  # a house, a flat or a postcode that a line or a cell cut off
        near = f"{passage.header_at(finding.start)} {passage.before(finding.start, 200)}"
        return GOOD if text[0].isdigit() and (len(text) > 3 or _ADDRESS_WORD.search(near)) else NEVER
    if LINE_REFERENCE.match(text):
        return NEVER
    if among_goods(passage, finding.start):
        return HIGH
    words = [token.word for token in passage.tokens_in(finding.start, finding.end)]
    is_named = any(word.name or not word.common or "NOUN" not in word.tags for word in words)
    return FAIR if not text.islower() or (is_named and _HOUSE.search(text)) else HIGH


def _for_birth_date(passage: Passage, finding: Finding, text: str) -> float:
    if OTHER_DATES.search(passage.header_at(finding.start)):
        return NEVER
    if _RECENT_YEAR.search(text):  # beside a name it is more often the day of signing
        return NEVER
    return GOOD if _DATE.match(text) else HIGH if len(only_digits(text)) >= 4 else NEVER


def _for_login(passage: Passage, finding: Finding, text: str) -> float:
    if finding.type == "URL" and may_be_technical_link(passage, finding.start, finding.end):
        return NEVER
    is_a_file = DOCUMENTS_SUFFIX.search(text) and "/" not in text
    is_no_site = finding.type == "URL" and not _SIGN_OF_A_SITE.search(text) and " " in text
    # The rules have seen every @handle, and left this one on purpose.
    if is_a_file or is_no_site or passage.text.endswith("@", 0, finding.start):
        return NEVER
    return FAIR if _LATIN.search(text) and not passage.is_code(finding.start) else NEVER


def _for_secret(passage: Passage, finding: Finding, text: str) -> float:
    return HIGH if len(text) > 3 and not passage.is_code(finding.start) else NEVER


def _for_number(passage: Passage, finding: Finding, text: str) -> float:
    """Sums and articles must survive."""
    digits = len(only_digits(text))
    if finding.type == "PASSPORT" and not text[0].isdigit():  # who issued it
        return GOOD if len(text.split()) > 1 else NEVER
    if digits < 4 or _NOTARYS_ENTRY.match(passage.folded, finding.start):
        return NEVER
    if is_ordinary_number(passage, finding.start, finding.end):
        return NEVER
    return GOOD if digits >= _FEWEST_DIGITS.get(finding.type, 7 if text.isdigit() else 5) else HIGH


_JUDGES = {
    **dict.fromkeys(("PERSON", "ORG"), _for_name),
    **dict.fromkeys(("TG", "URL"), _for_login),
    **dict.fromkeys(("DOCUMENT", "PASSPORT", "ACCOUNT", *_FEWEST_DIGITS), _for_number),
    "ADDRESS": _for_address,
    "BIRTHDATE": _for_birth_date,
    "SECRET": _for_secret,
}
ADDED_TYPES = frozenset(_JUDGES)


def _is_programs_word(passage: Passage, finding: Finding, text: str) -> bool:
    """The network has read little English or code: brightCyan, V4L2_CID_BASE, Explain simply."""
    if not text.isascii() or not is_english_or_code(passage, finding.start):
        return False
    is_in_identifier = bool(_IDENTIFIER.search(passage.text, max(0, finding.start - 1), finding.end + 2))
    if finding.type not in ("PERSON", "ORG"):
        return is_in_identifier or finding.type == "URL" or passage.is_code(finding.start)
    words = text.split()
    is_odd_word = (
        len(words) == 1 and not text.istitle() and (text.isupper() or passage.is_code(finding.start))
    )
    return is_in_identifier or not words[-1][0].isupper() or is_odd_word


def needed_chance(passage: Passage, finding: Finding) -> float:
    text = passage.text[finding.start : finding.end]
    needed = _JUDGES[finding.type](passage, finding, text)
    return max(needed, HIGH) if _is_programs_word(passage, finding, text) else needed
