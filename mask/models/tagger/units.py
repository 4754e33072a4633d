"""A passage as a row of words and numbers, with all that the tagger is told of each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from ...records import Finding
from ...russian.letters import fold
from ...russian.morphology import CACHED_WORDS
from ...russian.vocabulary import analyse
from ...russian.word_splitting import WORD, split_glued
from ...text.passage import Passage
from . import features

# What turns a key into features, and each unit's key.
Channel = tuple[Callable[[str], list[str]], list[str]]

# A whole UID is one unit, or a register of them would be mostly their pieces.
_UNIT = re.compile(rf"([\da-f]{{8}}-[\da-f-]{{27,29}}(?!\w)|{WORD.pattern}|\d+)")
_LONGEST_NUMBER = 21
_INNER_CAPITAL = re.compile("[а-яё][А-ЯЁA-Z]")
# Several units with no space between them: 12.03.1985, zotova_85.
_CHUNK = re.compile(r"(?<!\w)(?:[^\W_]{1,40}+(?:[-_./:#@][^\W_]{1,40}){1,8}|[^\W\d_]{1,40}+\d\w{0,40})")
_SHAPES = [
    (re.compile(pattern), letter)
    for pattern, letter in (("[a-z]+", "a"), ("[A-Z]+", "A"), ("[а-яё]+", "я"), ("[А-ЯЁ]+", "Я"))
] + [(re.compile(r"\d{5,}"), "L"), (re.compile(r"\d{3,4}"), "M"), (re.compile(r"\d+"), "S")]
_QUOTED = re.compile(r"«[^«»|]{1,80}»|[\"“„](?=\w)[^\"“”|]{1,80}(?<! )[\"”“]")
_SHORT_LINE = re.compile(r"(?<![^\n\v|])[^\n\v|]{1,45}+(?![^\n\v|])")


def _is_number(unit: str) -> bool:
    return unit.isdecimal() or (len(unit) > 35 and unit.isascii() and "-" in unit)


def _as_word(unit: str) -> str:
    """For a number, one with the same length and first digit, or decade: the rest tells nothing."""
    if not unit.isdecimal():
        return "0" * _LONGEST_NUMBER if _is_number(unit) else unit
    kept = 3 if len(unit) == 4 and unit.startswith(("19", "20")) else 1
    return unit[:kept].ljust(min(len(unit), _LONGEST_NUMBER), "0")


def _size(text: str) -> int:
    """In words, and up to five."""
    return min(len(text.split()), 5)


@lru_cache(CACHED_WORDS)
def _shape_of_chunk(chunk: str) -> str:
    for pattern, letter in _SHAPES:
        chunk = pattern.sub(letter, chunk)
    return chunk[:12]


def _unglued(pieces: list[str]) -> list[str]:
    """Takes gaps and units in turn. Words that lost their spaces are cut as the rules cut them."""
    glued = {unit: split_glued(unit, 0) for unit in set(pieces[1::2]) if _INNER_CAPITAL.search(unit)}
    if all(len(spans) == 1 for spans in glued.values()):
        return pieces
    unglued = pieces[:1]
    for unit, gap in zip(pieces[1::2], pieces[2::2], strict=True):
        spans = glued.get(unit, [(0, len(unit))])
        for (start, end), (following, _) in pairwise(spans):
            unglued += [unit[start:end], unit[end:following]]
        unglued += [unit[spans[-1][0] :], gap]
    return unglued


class Units:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        pieces = _unglued(_UNIT.split(passage.text))
        offsets = list(accumulate(map(len, pieces)))
        self.starts, self.ends = offsets[:-1:2], offsets[1::2]
        self._start_array, self._end_array = np.array(self.starts), np.array(self.ends)
        self.spellings = pieces[1::2]
        # Before each unit, and after the last. The text's edges count as blank lines.
        self.gaps = pieces[::2]
        self.gaps[0] = "\n\n" + self.gaps[0]
        self.gaps[-1] += "\n\n"
        as_words = {unit: _as_word(unit) for unit in set(self.spellings)}
        self.words = [as_words[unit] for unit in self.spellings]

    def within(self, start: int, end: int) -> range:
        """The units that these offsets touch."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def owners(self, found: list[Finding]) -> dict[int, Finding]:
        """The longest finding over each unit that has one."""
        owners: dict[int, Finding] = {}
        for finding in sorted(found, key=lambda one: one.end - one.start):
            owners.update(dict.fromkeys(self.within(finding.start, finding.end), finding))
        return owners

    def end_with_dot(self, unit: int) -> int:
        """An initial's dot goes with it."""
        is_initial = len(self.spellings[unit]) == 1 and self.spellings[unit].isalpha()
        return self.ends[unit] + (is_initial and self.gaps[unit + 1].startswith("."))

    def roots(self) -> list[int]:
        """A number for each unit, which all forms of one word share."""
        numbers: dict[str, int] = {}
        by_spelling = {
            unit: numbers.setdefault(unit if _is_number(unit) else analyse(fold(unit)).root, len(numbers))
            for unit in dict.fromkeys(self.spellings)
        }
        return list(map(by_spelling.__getitem__, self.spellings))

    def _painted(self, spans: Iterable[tuple[int, int, str]], first: str = "", rest: str = "") -> list[str]:
        """Each span's key, with `first` added on its first unit. Later spans cover earlier ones."""
        keys, listed = [rest] * len(self.starts), list(spans)
        # As `within` does, for all at once: a table has a span or two for each cell.
        starts = self._end_array.searchsorted([span[0] for span in listed], "right").tolist()
        stops = self._start_array.searchsorted([span[1] for span in listed]).tolist()
        for (_, _, key), start, stop in zip(listed, starts, stops, strict=True):
            if start < stop:
                keys[start] = key + first
                keys[start + 1 : stop] = [key] * (stop - start - 1)
        return keys

    def _painted_matches(self, pattern: re.Pattern[str], key: Callable[[str], str]) -> list[str]:
        return self._painted((*match.span(), key(match[0])) for match in pattern.finditer(self._passage.text))

    def of_text(self, bare_organisations: bool) -> list[Channel]:
        passage, judgement = self._passage, "bare" if bare_organisations else "strict"
        headers = ((f.start, f.end, ("|" if f.column else ":") + f.name) for f in passage.fields)
        entities = ((start, end, f"{judgement},ner={kind}") for start, end, kind in passage.entities)
        return [
            (features.of_word, self.words),
            (features.of_gap_before, self.gaps[:-1]),
            (features.of_gap_after, self.gaps[1:]),
            (features.of_header, self._painted(headers)),
            (features.of_chunk, self._painted_matches(_CHUNK, _shape_of_chunk)),
            (features.of_notes, self._painted_matches(_QUOTED, lambda text: f"quoted,quoted={_size(text)}")),
            (features.of_notes, self._painted_matches(_SHORT_LINE, lambda text: f"line={_size(text)}")),
            (features.of_notes, self._painted(entities, ",ner starts", judgement)),
        ]

    def of_findings(self, found: list[Finding]) -> Channel:
        """Their types and strengths. Not their rules, so that a rule can change with no new weights."""
        weakest_first = sorted(found, key=lambda finding: (finding.strength, finding.end - finding.start))
        spans = ((f.start, f.end, f"{f.type},{f.type} {f.strength:d}") for f in weakest_first)
        return features.of_notes, self._painted(spans, ",finding starts")
