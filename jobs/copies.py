"""Masked and restored Word and Excel files."""

from pii_ingest.extract.ooxml.editable import Editable
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.masker import Masked, Masker
from pii_ingest.mask.restore import Restored, restore


def masked_copy(data: bytes, text: str, masked: Masked, masker: Masker, prepared: Prepared) -> bytes:
    source = Editable(data, prepared.reading)
    if source.text != text:
        raise LeakError("the file read differently the second time, so its copy cannot be trusted")
    copy = source.rewritten(masked.replacements, clean=True)
    del source
    finished = Editable(copy, prepared.reading)
    for where, contents in (("text", finished.text), ("markup", finished.hidden_text())):
        if survivors := masker.survivors(contents):
            raise LeakError(
                f"the leak gate found a {survivors[0].type} value in the {where} of the masked copy"
            )
        prepared.check_case(contents)
    return copy


def restored_copy(document: Editable, mapping: Mapping, inflect: bool) -> tuple[bytes, Restored]:
    restored = restore(document.text, mapping, inflect)
    return document.rewritten(restored.replacements, clean=False), restored
