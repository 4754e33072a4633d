"""Numbers dictated in words, as call transcripts have them."""

import re
from collections.abc import Iterable, Iterator

from ...records import Finding, Strength
from ...text.numbers import is_ordinary_number
from ...text.passage import Passage
from .rule import Rule

_UNITS = (
    "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать "
    "четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать"
)
_TENS = "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто"
_HUNDREDS = "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот"
_VALUES = {
    "нуль": 0,
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: 100 * value for value, word in enumerate(_HUNDREDS.split(), 1)},
}
NUMBER_WORD = rf"(?:{'|'.join(sorted(_VALUES, key=len, reverse=True))})\b"
_PIECE = re.compile(rf"\d+|{NUMBER_WORD}")
# Speech recognition writes some groups in digits and some in words.
_RUN = re.compile(
    rf"(?<![\w.,:])(?:\d{{1,4}} ){{0,4}}{NUMBER_WORD}(?:[ ,.…\n-]{{1,4}}{NUMBER_WORD}| \d{{1,4}}\b){{0,40}}"
)
_AMOUNT = re.compile(r"\)?\s(?:тысяч|миллион|рубл|копе)")


def _digits(run: str) -> str:
    groups: list[str] = []
    room = end = 0  # room is the largest value that still belongs to the last group: сто takes 99 more
    for piece in _PIECE.finditer(run):
        value = _VALUES.get(piece[0], 0)
        if 0 < value <= room and run[end : piece.start()].isspace():
            groups[-1] = str(int(groups[-1]) + value)
        else:
            groups.append(piece[0] if piece[0].isdigit() else str(value))
        room, end = 99 if value >= 100 else 9 if value >= 20 else 0, piece.end()
    return "".join(groups)


def _runs(passage: Passage) -> Iterator[re.Match[str]]:
    end = 0
    for token in passage.tokens:
        if (
            token.word.text in _VALUES
            and token.start >= end
            and (run := _RUN.search(passage.folded, max(end, token.start - 20), token.start + 600))
        ):
            end = run.end()
            yield run


def find_dictated(passage: Passage, rules: Iterable[Rule]) -> Iterator[Finding]:
    for run in _runs(passage):
        (start, end), number = run.span(), _digits(run[0])
        if len(number) < 4 or _AMOUNT.match(passage.folded, end) or is_ordinary_number(passage, start, end):
            continue
        before = passage.before(start, 120)
        cues = [(cue.end(), rule) for rule in rules if rule.cue for cue in rule.cue_regex.finditer(before)]
        fitting = [(at, rule.type) for at, rule in cues if rule.regex.fullmatch(number)]
        papers = [(at, rule.type) for at, rule in cues if rule.type in ("PASSPORT", "CARD", "SNILS", "INN")]
        if fitting or papers or len(number) >= 7:
            unnamed = "PHONE" if len(number) in (7, 10, 11) else "DOCUMENT"
            type_ = max(fitting or papers, default=(0, unnamed))[1]
            yield Finding(start, end, type_, "dictated", Strength.CUED, number)
