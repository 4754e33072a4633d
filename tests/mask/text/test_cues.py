import re

import pytest

from pii_ingest.mask.find import RULES
from pii_ingest.mask.russian.legal_forms import LEGAL_FORM
from pii_ingest.mask.russian.letters import fold
from pii_ingest.mask.text.cues import CueIndex, beginnings, word_matches
from support.marks import corpus


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (r"инн|тел(?:ефон|\.)", {"инн", "тел"}),
        (r"(?:по)?звон", {"поз", "зво"}),
        (r"[рк] ?/с", {"р /", "р/с", "к /", "к/с"}),
        (r"(?<!№ )д\b\.|кв\w+", {"д.", "кв"}),
        (r"(?i:ООО)|@\w+", {"ооо", "@"}),
        (r"инн|\d+ лет", set()),
        (r"(?:инн)?", set()),
    ],
)
def test_a_pattern_tells_how_its_matches_begin(pattern, expected):
    assert beginnings(pattern) == expected


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("инн", "инн длинный 7инн _инн", [0, 13, 18]),
        (r"д\w*", "дом ад д", [0, 7]),
        ("тел тел|тел", "тел тел тел", [0, 8]),
        (r"@\w+|mail", "a@mail mail", [1, 7]),
        (r"\d+ лет|инн", "инн, 35 лет, длинный", [0, 5]),
    ],
)
def test_a_cue_is_found_where_a_word_starts(pattern, text, expected):
    assert [match.start() for match in CueIndex(text).matches(re.compile(pattern))] == expected


def test_the_index_finds_what_a_scan_finds():
    text = fold(" ".join(corpus("business")).replace("\n", " "))
    index = CueIndex(text)
    for pattern in {LEGAL_FORM, *(rule.cue_regex for rule in RULES if rule.cue)}:
        scanned = {match.span() for match in word_matches(pattern, text)}
        assert scanned <= {match.span() for match in index.matches(pattern)}, pattern.pattern
