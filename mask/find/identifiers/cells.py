"""Values that a table makes plain: a cell under a header that names it, and a character in each box."""

import re
from collections.abc import Iterator

from ...records import Finding, Strength
from ...russian.letters import fold
from ...russian.vocabulary import analyse
from ...text.name_headers import NAME_LABEL
from ...text.numbers import only_digits
from ...text.passage import Passage
from ...text.shadow import blanked
from . import checksums

_FIELD_NAMES = {
    "PHONE": r"тел\.?|телефон\w{0,2}|моб\.?|phone",
    "INN": r"инн|inn",
    "KPP": r"кпп",
    "OGRN": r"огрн(?:ип)?",
    "SNILS": r"снилс",
    "BIK": r"бик",
    "ACCOUNT": r"(?:расчетный|лицевой|корр?\.?) ?счет|[рлк]/сч?",
    "CARD": r"номер карты",
    "PASSPORT": r"паспорт",
    "BIRTHDATE": r"дата рождения|д\. ?р\.|birth ?date",
    "TG": r"id пользователя|логин|login|username",
    "SECRET": r"пароль|password|passwd|токен|token|secret",
    "PERSON": NAME_LABEL.pattern,
}
_FIELD_NAME = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{type_}>{name})' for type_, name in _FIELD_NAMES.items())})(?!\w)"
)
# Such as «Контактный телефон», «Номер телефона» or «ИНН плательщика».
_HEADER = re.compile(rf"(?:номер |№ |\w+[ыио]й )?{_FIELD_NAME.pattern}(?: \w+)?")
# However a spreadsheet printed it: 500,100,732,259 or 7.9123E+10.
_NUMBER = re.compile(r"'?(?=(?:\D*\d){5})[\d\s,./()+E-]+")
_SHAPES = {
    "TG": re.compile(r"user(\d{5,})|[A-Za-z\d][A-Za-z\d_.-]{2,40}"),
    # A passphrase has spaces too, but "Enter your password" is a form's prompt.
    "SECRET": re.compile(r"(?![А-яЁё]+$)\S{4,}|(?!.*(?i:password|token|secret))[!-~]+(?: [!-~]+)+"),
}
_BOXES = re.compile(r"\|(?: [\dА-ЯЁ.-] \|){4,}")
_LETTER_OR_DIGIT = re.compile(r"\w")
_CHECKSUMS = {"INN": checksums.inn, "OGRN": checksums.ogrn}
_FEWEST_DIGITS = 8


def type_named_by(header: str) -> str:
    named = _HEADER.fullmatch(header)
    return str(named.lastgroup) if named else ""


def find_under_headers(passage: Passage, found: list[Finding]) -> Iterator[Finding]:
    """Whole cells, where the rules took nothing or only a part."""
    types = {
        name: type_ for name in passage.fields_by_name if (type_ := type_named_by(name)) not in ("", "PERSON")
    }
    left = blanked(passage.text, [finding[:2] for finding in found]) if types else ""
    for name, type_ in types.items():
        for start, end, *_, is_in_column in passage.fields_by_name[name]:
            is_still_in_clear = is_in_column and _LETTER_OR_DIGIT.search(left, start, end)
            if is_still_in_clear and (
                value := _SHAPES.get(type_, _NUMBER).fullmatch(passage.text, start, end)
            ):
                yield Finding(*value.span(value.lastindex or 0), type_, "whole-cell", Strength.CUED)


def _type_of_boxes(passage: Passage, boxes: re.Match[str], value: str) -> str:
    names = list(_FIELD_NAME.finditer(passage.before(boxes.start(), 40)))
    named = str(names[-1].lastgroup) if names else ""
    if value.isalpha():
        return "PERSON" if named == "PERSON" or analyse(fold(value)).name else ""
    if len(only_digits(value)) < _FEWEST_DIGITS or value.startswith("12345"):
        return ""
    checked = (type_ for type_, check in _CHECKSUMS.items() if value.isdigit() and check(value))
    return next(checked, "" if named == "PERSON" else named)


def find_in_boxes(passage: Passage) -> Iterator[Finding]:
    """Each box gets the label of the whole value, since no label spans cells."""
    for boxes in _BOXES.finditer(passage.text):
        value = "".join(_LETTER_OR_DIGIT.findall(boxes[0]))
        if value and (type_ := _type_of_boxes(passage, boxes, value)):
            for box in _LETTER_OR_DIGIT.finditer(passage.text, *boxes.span()):
                yield Finding(*box.span(), type_, "boxes", Strength.SURE, value)
