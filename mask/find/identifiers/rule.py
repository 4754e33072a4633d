"""A recognizer as data, and the one loop that runs it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ...records import Finding, Strength
from ...text.cues import word_matches
from ...text.numbers import AMOUNT_AFTER, NOT_PERSONAL_HEADER, is_ordinary_number
from ...text.passage import Passage

DATE = r"(?:[0-3]?\d[./][01]?\d[./](?:19|20)?\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d)(?!\d)"
# A number may wrap, but not into a line that opens with its own number or date.
NOT_A_NEW_ROW = r"(?!\d\d?[.)] |[0-3]\d\.[01]\d )"
_SEPARATOR = rf"(?:(?: ?[-./] ?|[^\w\s|;,\0]|_|(?: {{1,2}}| ?[\n\v]{NOT_A_NEW_ROW} ?)(?!{DATE})))?"
# Digits of about the right length. It is used only right after a cue.
MISTYPED = r"(?<!\d)(?<!\d[.-])\d{7,22}(?!\d)"
_LONGEST_VALUE = 120


def digits(*lengths: int) -> str:
    """A pattern for so many digits, whatever separates them."""
    solid = [rf"\d{{{length}}}" for length in lengths]
    spaced = [rf"(?!{DATE})\d(?:{_SEPARATOR}\d){{{length - 1}}}" for length in lengths]
    return rf"(?<!\d)(?<!\d[.-])(?!(?<=\d,)\d\d\b)(?:{'|'.join(solid + spaced)})(?!\d)"


def alone(first: str, rest: str) -> str:
    """A pattern for a number that is no part of a longer code.

    `first` is its first character. The look-behinds come after that, which makes scanning far quicker.
    So `x(?<!\\w.)`, here and in the rules, means "an x with no letter or digit before it".
    """
    return rf"{first}(?<![\w/-].)(?<!\d[.,].){rest}(?![\w/]|[.-]\d)"


def _strength_after_cue(between: str) -> Strength:
    """The less stands between a cue and a value, the surer it is that the cue means this value."""
    if len(between) < 15 and not any(map(str.isdigit, between)):
        return Strength.SURE
    return Strength.CUED if len(between) < 50 else Strength.LIKELY


@dataclass(frozen=True)
class Rule:
    """Groups in `pattern`, if it has any, are the parts to hide.

    With a `cue`, the value must follow it within `reach` characters or stand in a column that it
    heads. Cues are matched at the start of a word, in lower case and without ё. A SURE rule is
    believed even where the text calls the value a sum or an article.
    """

    type: str
    name: str
    pattern: str
    cue: str = ""
    reach: int = 40
    check: Callable[[str], bool] | None = None
    strength: Strength = Strength.LIKELY
    only_first: bool = False  # take one value after each cue, and not all within reach
    # A pattern for something in every value, in lower case. Only the text around it is scanned.
    needs: str = ""
    in_code: bool = True  # False where a program's names look the same: @property, user.group
    unless: Callable[[Passage, re.Match[str]], bool] | None = None  # a check that needs the text around
    tail: str = ""  # a pattern for the rest of a value that is longer than `pattern` allows
    # A text in which the rule finds a value, and a like one in which it finds none. One test runs them all.
    hit: str = ""
    miss: str = ""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    @cached_property
    def cue_regex(self) -> re.Pattern[str]:
        return re.compile(self.cue)

    def find(self, passage: Passage) -> Iterator[Finding]:
        return self._with_tails(passage) if self.tail else self._find(passage)

    def _with_tails(self, passage: Passage) -> Iterator[Finding]:
        pattern, start, end = re.compile(self.tail), 0, 0
        for finding in self._find(passage):
            # Many values may share one tail, which is then read once.
            if not start <= finding.end <= end:
                tail = pattern.match(passage.text, finding.end)
                start, end = finding.end, tail.end() if tail else finding.end
            yield finding._replace(end=end)

    def _find(self, passage: Passage) -> Iterator[Finding]:
        if self.cue:
            yield from self._after_cues(passage)
            yield from self._in_columns(passage)
        else:
            for match in self._matches(passage):
                if self._passes(passage, match) and not self._is_ordinary(passage, match):
                    yield from self._findings(match, self.strength)

    def _matches(self, passage: Passage) -> Iterator[re.Match[str]]:
        for stretch in passage.around(self.needs) if self.needs else [(0, len(passage.text))]:
            yield from self.regex.finditer(passage.text, *stretch)

    def _passes(self, passage: Passage, match: re.Match[str]) -> bool:
        fits = bool(match[0]) and (self.check is None or self.check(match[0]))
        fits = fits and (self.in_code or not passage.is_code(match.start()))
        return fits and not (self.unless and self.unless(passage, match))

    def _is_ordinary(self, passage: Passage, match: re.Match[str], since: int = 0) -> bool:
        return self.strength is not Strength.SURE and is_ordinary_number(passage, *match.span(), since)

    def _after_cues(self, passage: Passage) -> Iterator[Finding]:
        text = passage.text
        for cue in passage.word_matches(self.cue_regex):
            for match in self.regex.finditer(text, cue.end(), cue.end() + self.reach + _LONGEST_VALUE):
                between = text[cue.end() : match.start()]
                if len(between) > self.reach or ("|" in between and "\n" in between):
                    break
                if self._passes(passage, match) and not self._is_ordinary(passage, match, cue.end()):
                    yield from self._findings(match, _strength_after_cue(between))
                    if self.only_first:
                        break

    def _in_columns(self, passage: Passage) -> Iterator[Finding]:
        for name, fields in passage.fields_by_name.items():
            if not any(word_matches(self.cue_regex, name)):
                continue
            if self.strength is not Strength.SURE and NOT_PERSONAL_HEADER.match(name):
                continue
            for cell in (field for field in fields if field.column):
                for match in self.regex.finditer(passage.text, cell.start, cell.end):
                    if self._passes(passage, match) and not AMOUNT_AFTER.match(passage.folded, match.end()):
                        # A keyword inside the cell knows better than the header.
                        labelled = any(
                            map(str.isalpha, passage.text[max(cell.start, match.start() - 4) : match.start()])
                        )
                        yield from self._findings(match, Strength.CUED if labelled else Strength.SURE)

    def _findings(self, match: re.Match[str], strength: Strength) -> Iterator[Finding]:
        parts = [match.span(number) for number in range(1, self.regex.groups + 1) if match[number]]
        if len(parts) > 1 and not any(map(str.isalpha, match.string[parts[0][1] : parts[-1][0]])):
            parts = [(parts[0][0], parts[-1][1])]
        for start, end in parts or [match.span()]:
            yield Finding(start, end, self.type, self.name, strength)
