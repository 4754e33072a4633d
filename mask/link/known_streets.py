"""Other mentions of the streets met so far: «дом №31 по ул. Вахова», after «ул. Вахова, д. 31»."""

import re
from collections.abc import Iterator

from ..records import Finding, Strength
from ..russian.letters import fold
from ..russian.vocabulary import root_of
from ..text.passage import Passage
from .ordinary_words import RULE

_KIND = (
    r"(?<!\w)(?i:(?:ул|пер|пр|просп|наб|бул|ш|пл)\.|(?:ул|пр-к?т|б-р|шоссе|улиц(?:[аыеу]|ей)|набережн(?:ая|ой|ую)"
    r"|(?:проспект|бульвар|проезд|переуло?к)(?:[аеу]|ом)?)(?!\w))"
)
_NAME = r"[А-ЯЁ][А-яЁё-]{2,30}"
_ADJECTIVE = r"(?<![\w-])[А-ЯЁ][а-яё-]{2,30}(?:[ая]я|[оеиы]й|[ое][ем]|ую|ого)"
_STREET = re.compile(
    rf"{_KIND} ?(?P<after>{_NAME})(?: {_NAME}(?=,? ?(?:д\.|дом|\d)))?|(?P<before>{_ADJECTIVE}) {_KIND}"
)
_ANY_KIND = r"ул[. и]|пер[.е]|пр[.-]|про[се]|наб[.е]|бул[.ь]|б-р|ш\.|шоссе|пл\."
_NUMBER = r"\d{1,4}[а-яА-Я]?(?:[/-]\d{1,3})?(?![\w%]|[.,:]\d)"
_HOUSE_BEFORE = re.compile(rf"(?:(?:д\.|дом\w{{0,2}}) ?(?:№ ?)?|№ ?){_NUMBER},? (?:по|на) $")
_HOUSE_AFTER = re.compile(
    rf"(?:,? (?:(?:д|к|корп|стр|кв|оф)\.|дом) ?(?:№ ?)?{_NUMBER}|, ?{_NUMBER}(?! [а-я]{{3}})){{1,4}}"
)


def _root(street: re.Match[str]) -> str:
    return root_of(fold(street["after"] or street["before"]))


class KnownStreets:
    def __init__(self) -> None:
        self._unread: list[str] = []
        self._roots: set[str] = set()

    def learn(self, address: str) -> None:
        self._unread.append(address)

    def mentions(self, passage: Passage) -> Iterator[Finding]:
        if not (self._unread or self._roots):
            return
        text = passage.text
        for stretch in passage.around(_ANY_KIND):
            for street in _STREET.finditer(text, *stretch):
                self._roots.update(
                    _root(known) for address in self._unread for known in _STREET.finditer(address)
                )
                self._unread.clear()
                if _root(street) in self._roots:
                    start, end = street.span()
                    before = _HOUSE_BEFORE.search(text, max(0, start - 25), start)
                    after = _HOUSE_AFTER.match(text, end)
                    yield Finding(
                        (before or street).start(), (after or street).end(), "ADDRESS", RULE, Strength.GUESS
                    )
