"""A restored answer as paragraphs and tables, which the page draws without reading any markup."""

from pii_ingest.extract.rewrite.answers.blocks import Block, Run, Table, parse
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.restore.lines import UNKNOWN
from pii_ingest.mask.restore.text import restore

from ..bodies import Body, field
from ..operations import restored_reply


def _runs(runs: list[Run]) -> list[Body]:
    return [
        {
            "text": run.text,
            "styles": sorted(run.styles),
            "kind": "plain" if not run.is_value else "unknown" if run.text == UNKNOWN else "value",
        }
        for run in runs
    ]


def _block(block: Block) -> Body:
    if isinstance(block, Table):
        return {"rows": [list(map(_runs, row)) for row in block.rows], "alignments": block.alignments}
    return {"runs": _runs(block.runs), "heading": block.heading, "depth": block.depth, "marker": block.marker}


def formatted(body: Body) -> Body:
    text, mapping = field(body, "text", str), Mapping.from_dict(field(body, "mapping", dict))
    restored = restore(text, mapping)
    blocks = list(map(_block, parse(text, restored.replacements)))
    return restored_reply(restored, text, mapping, field(body, "name", str, "")) | {"blocks": blocks}
