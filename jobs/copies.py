"""Masked and restored Word and Excel files."""

from pii_ingest.extract.ooxml.editable import Editable
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.masker import Masked, Masker, recognize
from pii_ingest.mask.restore import Restored, restore


def _rewritten(data: bytes, text: str, masked: Masked, masker: Masker, prepared: Prepared) -> bytes:
    def is_personal(name: str) -> bool:
        return bool(masker.survivors(name) or recognize(name, masker.settings))

    source = Editable(data, prepared.reading)
    if source.text != text:
        raise LeakError("the file read differently the second time, so its copy cannot be trusted")
    return source.cleaned(masked.replacements, is_personal)


def masked_copy(data: bytes, text: str, masked: Masked, masker: Masker, prepared: Prepared) -> bytes:
    """`text` was extracted from `data`, and `masker` made `masked` of it."""
    copy = _rewritten(data, text, masked, masker, prepared)
    finished = Editable(copy, prepared.reading)
    for where, contents in (("text", finished.text), ("markup", finished.markup())):
        # The masked text has been through the gate already.
        if contents != masked.text and (survivors := masker.survivors(contents)):
            raise LeakError(
                f"the leak gate found a {survivors[0].type} value in the {where} of the masked copy"
            )
        prepared.check_case(contents)
    return copy


def restored_copy(document: Editable, mapping: Mapping, inflect: bool) -> tuple[bytes, Restored]:
    restored = restore(document.text, mapping, inflect)
    content = document.edited(
        restored.replacements, lambda text: restore(text, mapping, inflect).replacements
    )
    return content, restored
