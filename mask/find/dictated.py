"""Numbers dictated in words, as call transcripts have them."""

import re
from collections.abc import Iterable, Iterator

from pii_ingest.mask.find.rule import Rule
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength

_UNITS = "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать"
_TENS = "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто"
_HUNDREDS = "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот"
_VALUES = {
    "нуль": 0,
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: 100 * value for value, word in enumerate(_HUNDREDS.split(), 1)},
}
_GAP = re.compile(r"[ ,.…\n-]{1,4}")
_AMOUNT = re.compile(r"\s(?:тысяч|миллион|рубл|копе)")


def _digits(words: list[str], gaps: list[str]) -> str:
    groups: list[int] = []
    room = 0  # the largest value that still belongs to the last group: сто takes 99 more
    for word, gap in zip(words, gaps, strict=True):
        value = _VALUES[word]
        if 0 < value <= room and gap.isspace():
            groups[-1] += value
        else:
            groups.append(value)
        room = 99 if value >= 100 else 9 if value >= 20 else 0
    return "".join(map(str, groups))


def _runs(passage: Passage) -> Iterator[list[int]]:
    run: list[int] = []
    for index in [i for i, token in enumerate(passage.tokens) if token.word.text in _VALUES]:
        if run and (index != run[-1] + 1 or not _GAP.fullmatch(passage.gap(index))):
            yield run
            run = []
        run.append(index)
    if run:
        yield run


def find_dictated(passage: Passage, rules: Iterable[Rule]) -> Iterator[Finding]:
    for run in _runs(passage):
        start, end = passage.tokens[run[0]].start, passage.tokens[run[-1]].end
        number = _digits([passage.tokens[i].word.text for i in run], [passage.gap(i) for i in run])
        if len(number) < 4 or _AMOUNT.match(passage.folded, end):
            continue
        before = passage.before(start, 120)
        cues = [(cue.end(), rule) for rule in rules if rule.cue for cue in rule.cue_regex.finditer(before)]
        fitting = [(at, rule.type) for at, rule in cues if rule.regex.fullmatch(number)]
        papers = [(at, rule.type) for at, rule in cues if rule.type in ("PASSPORT", "CARD", "SNILS", "INN")]
        if fitting or papers or len(number) >= 7:
            unnamed = "PHONE" if len(number) in (7, 10, 11) else "DOCUMENT"
            type_ = max(fitting or papers, default=(0, unnamed))[1]
            yield Finding(start, end, type_, "dictated", Strength.CUED, number)
