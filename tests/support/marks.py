"""Cases with inline marks: ⟦TYPE value⟧ must go, as that type, and all else must stay."""

import json
import re
from dataclasses import replace

from pii_ingest import presets
from pii_ingest.mask.masker import Masker
from pii_ingest.mask.records import apply
from support.needs import ROOT

_MARK = re.compile(r"⟦[A-Z_]+ ([^⟧]*)⟧")


def corpus(name):
    lines = (ROOT / f"benchmarks/corpora/{name}.jsonl").read_bytes().splitlines()
    return [json.loads(line)["text"] for line in lines]


def masker(preset="all", **changes):
    return Masker(replace(presets.load(preset).settings, **changes))


def marked(case, preset="all", **changes):
    """The case as the masker would mark it."""
    text = _MARK.sub(r"\1", case)
    findings = masker(preset, **changes).mask(text).findings
    return apply(text, [(f.start, f.end, f"⟦{f.type} {text[f.start : f.end]}⟧") for f in findings])


def labels(text, preset="all"):
    """The label of each mention, in order."""
    return [replacement.text for replacement in masker(preset).mask(text).replacements]
