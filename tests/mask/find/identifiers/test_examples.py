"""Every rule finds its own example, and leaves its near miss alone."""

import pytest

from pii_ingest.mask.find import RULES
from pii_ingest.mask.text.passage import Passage
from pii_ingest.mask.text.shadow import Shadow


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: f"{rule.type}-{rule.name}")
def test_a_rule_finds_its_hit_and_not_its_miss(rule):
    assert rule.hit and rule.miss
    hit, miss = (list(rule.find(Passage(Shadow(text).text))) for text in (rule.hit, rule.miss))
    assert (bool(hit), miss) == (True, [])
