"""Where a company's name starts and ends, and whether it is one."""

import re

from pii_ingest.mask.lexicon import words
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Span
from pii_ingest.mask.tables import FIELD_NAME
from pii_ingest.mask.tokens import Token

_SHORT_FORMS = (
    "ооо ooo оао зао пао ао нао одо тоо осоо чп чуп нко ано нпо нпп нпф нпц пкф пко мкк мфк мфо кпк спк кфх тсж тсн жск гск чоп чоо чоу "
    "фгуп гуп муп кб акб тд гк ук ск тк сз ип-компания llc jsc pjsc ao pao zao oao"
)
LEGAL_FORM = re.compile(
    rf"(?:{'|'.join(_SHORT_FORMS.split())}|обществ\w{{1,2}}\sс\sограниченной\sответственностью|акционерн\w{{2,3}}\sобществ\w{{1,2}}"
    r"|торгов\w{2,3} дом\w{0,2}|групп\w{1,2} компаний|некоммерческ\w{2,3} (?:организаци|партнерств)\w{1,2}|унитарн\w{2,3} предприяти\w{1,2}"
    r"|адвокатск\w{2,3} бюро|коллеги\w{1,2} адвокатов|товариществ\w{1,2} собственников \w+)(?![\w-])"
)
# ГК, УК and ТК are also the civil, criminal and labour codes.
_ALSO_CODES = frozenset("гк ук ск тк кб сз пко ao".split())
_QUOTED = re.compile(r"[«\"„“']{1,2}(?=\w)((?:[^«»\"„“”|\n]|\n(?!\n)|(?<=[ (-])[«\"„“](?=\w)){1,120}?)(?:[»\"”“]|'(?!\w))")
_LEAD = re.compile(r"[ \v]{0,3}\n?")
_PLAIN_WORD = re.compile(r"[^\W_][\w&+']{0,40}(?:[-.][^\W_][\w&+']{0,30}){0,3}")
_GLUE = re.compile(r" (?:(?:&|и|энд|and|of) (?=[A-ZА-ЯЁ]\w{0,1}\b|[A-Z]))?|_")
_LONGEST = 6


def _ends_name(token: Token | None, text: str) -> bool:
    if token is None:
        return not (text.isdigit() and len(text) < 3)
    word = token.word
    return bool(
        word.role
        or (word.term and not word.latin)
        or LEGAL_FORM.fullmatch(word.text)
        or (FIELD_NAME.fullmatch(word.text) and word.text != "банк")
        or not word.tags.isdisjoint(("PREP", "CONJ", "NPRO", "PRCL"))
        or (word.tags and word.tags.isdisjoint(("NOUN", "ADJF", "PRTF")) and not word.name)
    )


def name_at(passage: Passage, offset: int, after_form: str = "", limit: int = 0, whole: bool = False) -> Span | None:
    """The quoted or capitalised name that starts here. With `whole`, lower-case words go on with it."""
    text, limit = passage.text, limit or len(passage.text)
    lead = _LEAD.match(text, offset)
    start = position = lead.end() if lead else offset
    if quoted := _QUOTED.match(text, start, limit):
        inner = LEGAL_FORM.match(passage.folded, quoted.start(1))
        nested = inner and _QUOTED.match(text, inner.end() + 1, limit)
        return (nested or quoted).span(1)
    if "\n" in text[offset:start] or (after_form and start == offset):
        return None
    # People who type ооо in lower case type the name so too.
    small = bool(after_form) and len(after_form) == 3 and text[offset - 3 : offset].islower()
    end = 0
    for count in range(_LONGEST):
        if not (word := _PLAIN_WORD.match(text, position, limit)):
            break
        tokens = passage.tokens_in(*word.span())
        token = tokens[0] if tokens else None
        if count and token is None and text[word.end() : word.end() + 2].strip(" \n|,;)") and not whole:
            break
        if (_ends_name(token, word[0]) and "-" not in word[0]) or (token is None and not count):
            break
        if token and not token.capital:
            agrees = count and "ADJF" in passage.tokens[passage.token_range(0, token.start)[-1]].word.tags and "NOUN" in token.word.tags | ({"NOUN"} if "ADJF" in token.word.tags else set())
            if not (agrees or (whole and count) or (small and (not count or not token.word.common))):
                break
        if count and token and token.word.name and not token.word.common and not token.word.latin and not whole and not after_form:
            break
        end = word.end()
        if not (glue := _GLUE.match(text, end)):
            break
        position = glue.end()
    if after_form and end and text[end : end + 2] in (" «", ' "') and (quoted := _QUOTED.match(text, end + 1, limit)):
        return quoted.span(1)
    if not end or (after_form in _ALSO_CODES and not is_company_name(passage, (start, end), ordinary_words=True)):
        return None
    return start, end


def name_before(passage: Passage, offset: int) -> Span | None:
    """The quoted or capitalised name that ends here, as 1C writes it: Ромашка ООО."""
    quoted = re.search(r"[«\"]([^«»\"|\n]{1,80})[»\"]$", passage.text[max(0, offset - 82) : offset])
    if quoted:
        return offset - 1 - len(quoted[1]), offset - 1
    indexes = passage.token_range(max(0, offset - 120), offset)
    if not indexes or not re.fullmatch(r"(?:-?\d{1,4}|\+)?", passage.text[passage.tokens[indexes[-1]].end : offset]):
        return None
    start = None
    for index in reversed(indexes[-4:]):
        token = passage.tokens[index]
        if _ends_name(token, token.text) or (not token.capital and token.word.tags.isdisjoint(("NOUN", "ADJF"))):
            break
        if token.capital and (start is None or start == passage.tokens[index + 1].start or "ADJF" in token.word.tags):
            opens_cell = "|" in passage.gap(index) or "\n" in passage.gap(index) or ";" in passage.gap(index)
            if not token.word.common or opens_cell or passage.capital_is_telling(index):
                start = token.start
        if passage.gap(index) not in (" ", " & "):
            break
    return None if start is None else (start, offset)


def is_company_name(passage: Passage, span: Span, ordinary_words: bool = False) -> bool:
    """Refuses state bodies, places, software, roles and people. Without `ordinary_words`, plain phrases too."""
    found = [token for token in passage.tokens_in(*span) if len(token.text) > 1]
    if not found or any(not t.word.lemmas.isdisjoint(words("public_bodies")) for t in found):
        return False
    if found[0].word.role or (found[0].word.term and not found[0].word.text in words("english") and len(found) < 3):
        return False
    quoted = passage.text[span[0] - 1 : span[0]] in ("«", '"', "„", "“")
    if not quoted and (any(t.word.patronymic for t in found) or all(t.word.name and not t.word.common for t in found if not t.word.latin) and not found[0].word.latin):
        return False
    if not quoted and all(t.word.place or t.word.term or not t.word.lemmas.isdisjoint(words("business_nouns")) for t in found):
        return False
    if found[0].word.text.startswith(("росси", "рф")) and len(found) == 1:
        return False
    return ordinary_words or any(not t.word.common and not t.word.place for t in found)
