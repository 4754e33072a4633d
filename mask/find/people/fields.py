"""People named by a column's header or a form's field."""

import re
from collections.abc import Iterator

from ...records import PART_RULE, Finding, Span, Strength
from ...russian.vocabulary import analyse, listed_as_surname
from ...russian.word_splitting import WORD
from ...text.name_headers import FULL_NAME, ONE_PART, WHOLE_NAME
from ...text.passage import Passage
from ...text.tables import FIELD_NAME, Field
from ...text.tokens import Token
from ..companies.names import is_business_noun, is_defined_term
from ..registers import plain_entry
from .surnames import built_like_surname, could_be_name

# These may name a firm or a department too.
_OF_A_MESSAGE = re.compile(r"кому|от кого|от|кто")
_ONE_PERSON = re.compile(
    r"ответственн\w+(?: лицо)?|менеджер|сотрудник|работник|водитель|автор|кандидат|соискатель|собственник"
    rf"|пациент|подотчетное лицо|{FULL_NAME}"
)
_VALUE = re.compile(r"(?:[^\W\d_][\w'-]{0,40}\.? ?){1,4}(?=$|\s?[,;(\v]| [\d—-])")
_NOBODY = ("нет", "не ", "вакан", "отсут")
_COMMENT_AUTHOR = re.compile(r"\[\^c\d+\]: (?!(?:Author|Автор)\d*:)([^\n:\0]{2,60}): ")


def _names_a_role(field_name: str) -> bool:
    found = WORD.findall(field_name)
    return (
        len(found) < 5
        and "," not in field_name
        and "производител" not in field_name
        and any(analyse(word).role for word in found)
    )


def _looks_personal(token: Token) -> bool:
    word = token.word
    foreign = word.unknown and not word.latin and not token.text.isupper()
    return (
        word.name
        or foreign
        or (("anim" in word.tags or built_like_surname(word)) and listed_as_surname(word.text))
    )


def _is_plausible(passage: Passage, field: Field, tokens: list[Token], sure: bool, part: bool) -> bool:
    words = [token for token in tokens if len(token.text) > 1]
    if not words or is_business_noun(words[0]):
        return False
    if (part and field.column) or (sure and passage.text.endswith(": ", 0, field.start) and words[0].capital):
        is_nobody = passage.folded.startswith(_NOBODY, field.start) or (
            not field.column and words[0].word.role
        )
        return tokens[0].word.name or not is_nobody
    if not all(map(could_be_name, words)):
        return False
    if not sure:
        ends_in_initial = len(tokens[-1].text) == 1
        return all(t.capital for t in words) and (ends_in_initial or any(map(_looks_personal, words)))
    if not field.column and "|" in passage.before(field.start, 3):
        # The cell beside «ФИО» may be a value, or only the next header.
        return any(t.word.name or t.word.unknown or "anim" in t.word.tags for t in words)
    return all(t.capital or not t.word.common or _looks_personal(t) for t in words)


def _name_in_field(passage: Passage, field: Field, sure: bool, part: bool) -> Span | None:
    """A `sure` field asks for a name, or for one `part` of it; any other only names a role."""
    value = _VALUE.match(passage.text, field.start, field.end)
    if not value or FIELD_NAME.match(passage.folded, field.start):
        return None
    tokens = passage.tokens_in(*value.span())
    if not _is_plausible(passage, field, tokens, sure, part):
        return None
    has_dot = len(tokens[-1].text) == 1 and passage.text.startswith(".", tokens[-1].end)
    return tokens[0].start, tokens[-1].end + has_dot


def _plain_surname(passage: Passage, field: Field) -> Span | None:
    """In a register, one word under «Ответственный» is a person even if it is an ordinary word."""
    tokens = passage.tokens_in(field.start, field.end)
    if len(tokens) != 1 or not tokens[0].text.istitle() or not could_be_name(tokens[0]):
        return None
    word = tokens[0].word
    is_a_body = is_defined_term(tokens[0]) or word.text.endswith("ия") or word.place
    return None if is_a_body and not word.name else plain_entry(passage, field)


def find_in_fields(passage: Passage) -> Iterator[Finding]:
    for author in _COMMENT_AUTHOR.finditer(passage.text):
        if not all(token.word.role for token in passage.tokens_in(*author.span(1))):
            yield Finding(*author.span(1), "PERSON", "comment-author", Strength.SURE)
    rows: dict[int, list[tuple[int, int]]] = {}
    for name, fields in passage.fields_by_name.items():
        part = bool(ONE_PART.match(name)) or (name == "name" and "surname" in passage.fields_by_name)
        sure = part or bool(WHOLE_NAME.search(name) or _OF_A_MESSAGE.fullmatch(name))
        if not sure and not _names_a_role(name):
            continue
        for field in fields:
            if _ONE_PERSON.fullmatch(name) and (span := _plain_surname(passage, field)):
                yield Finding(*span, "PERSON", "name-field", Strength.SURE)
            elif span := _name_in_field(passage, field, sure, part):
                if part and field.column:
                    rows.setdefault(field.row, []).append(span)
                else:
                    is_plain = field.column or passage.text.endswith(": ", 0, field.start)
                    is_sure = sure and is_plain and not _OF_A_MESSAGE.fullmatch(name)
                    strength = Strength.SURE if is_sure else Strength.CUED if sure else Strength.GUESS
                    yield Finding(*span, "PERSON", "name-field", strength)
    for spans in rows.values():
        # Each cell gets a label of its own, which no other person's Иван shares.
        whole = " ".join(passage.text[start:end] for start, end in sorted(spans))
        rule, value = (PART_RULE, whole) if len(spans) > 1 else ("name-field", "")
        yield from (Finding(*span, "PERSON", rule, Strength.SURE, value) for span in spans)
