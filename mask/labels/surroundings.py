"""The words around a mention, by which it is known again after its line has been edited."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple
from zlib import crc32

from ..records import Entry
from .syntax import LABEL

# A fake phone is one word, as any other label is.
_WORD = re.compile(r"\+7 000 [\d-]{9}|\w+(?:@example\.com)?")
_LINE = re.compile(r"(?m)^.*")
_BAR = re.compile(r"(?<!\\)\|")
_TABLE_RULE = re.compile(r" {0,3}\|? ?:?-+:? ?\|[ :|-]*\r?")
_REACH, _WORDS_A_SIDE, _HEADER_WORDS = 80, 6, 3
_LINES_ABOVE = 3
_MARK_LENGTH = 3  # hexadecimal digits
# Each mention of an edited line is compared with all of these, so the oldest go.
_MOST_MENTIONS = 60


class Line:
    """A line of a masked text or an answer."""

    def __init__(self, text: str, header: tuple[str, ...] = (), above: tuple[str, ...] = ()) -> None:
        self.text = text
        self.header = header  # the captions of its table, if it is in one
        self.above = above  # the last few lines before it that are not blank

    @cached_property
    def _bars(self) -> list[int]:
        return [bar.start() for bar in _BAR.finditer(self.text)]

    def caption_at(self, offset: int) -> str:
        """The header of the column, in lower case."""
        column = bisect_left(self._bars, offset) if self.header else 0
        return self.header[column] if column < len(self.header) else ""

    def is_whole_cell(self, start: int, end: int) -> bool:
        return self.text.endswith("| ", 0, start) and self.text.startswith(" |", end)

    def marks(self, start: int, end: int, repeat: int) -> str:
        """Short hashes of what stands around a label. `repeat` counts that label earlier in the line.

        The first hash is of the word that decides a name's case: the one before it, or else the one after.
        """
        before = _WORD.findall(self.text[max(0, start - _REACH) : start].lower())[-_WORDS_A_SIDE:]
        after = _WORD.findall(self.text[end : end + _REACH].lower())[:_WORDS_A_SIDE]
        deciding = ["|"] if self.is_whole_cell(start, end) else before[-1:] or after[:1]
        quote = "«" * self.text.endswith(("«", '"'), 0, start)
        features = [f"={''.join(deciding)}{quote}", f"*{repeat}"]
        for side, words in (("<", before), (">", after)):
            features += [side + word for word in words]
            features += [f"{side}#"] * any(map(str.isdigit, words))  # a changed sum is still a sum
        features += [f"^{caption}" for caption in self.header[1 : _HEADER_WORDS + 1]]
        # Under another caption nothing matches: that table is the model's own.
        column = crc32(self.caption_at(start).encode("utf-8", "replace"))
        return "".join([_hashed(feature, column) for feature in dict.fromkeys(features)])


@lru_cache(4096)
def _hashed(feature: str, column: int) -> str:
    return f"{crc32(feature.encode('utf-8', 'replace'), column):08x}"[:_MARK_LENGTH]


def has_more_than_labels(line: str) -> bool:
    return "|" in line or bool(_WORD.search(LABEL.sub("", line[: 2 * _REACH])))


def lines_of(text: str) -> Iterator[Line]:
    header: tuple[str, ...] = ()
    above: tuple[str, ...] = ()
    previous = ""
    for line in map(re.Match.group, _LINE.finditer(text)):
        if "|" not in line:
            header = ()
        elif _TABLE_RULE.fullmatch(line):
            header = tuple(caption.strip(" *\r").lower() for caption in _BAR.split(previous))
        yield Line(line, header, above)
        above = (*above[1 - _LINES_ABOVE :], line) if line.strip() else above
        previous = line


def mentions_of(entry: Entry) -> dict[str, str]:
    """The marks around each remembered mention -> its spelling."""
    mentions: dict[str, str] = entry.extra.get("mentions", {})
    return mentions


def remember_mention(entry: Entry, marks: str, spelling: str) -> None:
    mentions = entry.extra.setdefault("mentions", {})
    mentions.pop(marks, None)
    mentions[marks] = spelling
    if len(mentions) > _MOST_MENTIONS:
        del mentions[next(iter(mentions))]


class Likeness(NamedTuple):
    share: float  # of the marks that two mentions have in common, from 0 to 1
    same_case: bool  # the word that decides the case has not changed
    spelling: str


@lru_cache(4096)
def _apart(marks: str) -> frozenset[str]:
    return frozenset(marks[at : at + _MARK_LENGTH] for at in range(0, len(marks), _MARK_LENGTH))


def likeliest_mention(entry: Entry, marks: str) -> Likeness:
    """The remembered mention whose surroundings are most like these."""
    ours = _apart(marks)
    return max(
        (
            Likeness(
                2 * len(ours & _apart(theirs)) / (len(ours) + len(_apart(theirs))),
                theirs[:_MARK_LENGTH] == marks[:_MARK_LENGTH],
                spelling,
            )
            for theirs, spelling in mentions_of(entry).items()
        ),
        default=Likeness(0, False, ""),
    )
