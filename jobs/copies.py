"""Masked and restored copies in a file's own format."""

from dataclasses import dataclass

from pii_ingest.extract import Extraction, detect
from pii_ingest.extract.messages import Notice
from pii_ingest.extract.rewrite import copy_suffix
from pii_ingest.extract.rewrite.ooxml.editable import Editable
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masked
from pii_ingest.mask.restore.text import Restored, restore

from .masking import Masking


@dataclass(frozen=True, repr=False)
class MaskedCopy:
    content: bytes
    suffix: str
    notices: tuple[Notice, ...] = ()  # what the copy covers or lacks, for the summary


def make_copy(data: bytes, name: str, extraction: Extraction, masked: Masked, masking: Masking) -> MaskedCopy:
    """`extraction` was read from `data`, whose format is one of `COPY_KINDS`, and `masking` masked it."""
    suffix = copy_suffix(detect(data, name), name)
    return MaskedCopy(masked_copy(data, extraction.text, masked, masking), suffix)


def masked_copy(data: bytes, text: str, masked: Masked, masking: Masking) -> bytes:
    """`text` was extracted from `data`, and `masking` made `masked` of it."""
    source = Editable(data, masking.prepared.reading)
    if source.text != text:
        raise LeakError(
            "the file read differently the second time, so its copy cannot be trusted",
            code="unsteady-reading",
        )
    copy = source.cleaned(masked.replacements, masking.is_personal)
    del source  # a large workbook is not held in memory twice
    finished = Editable(copy, masking.prepared.reading)
    if finished.text != masked.text:  # which has been checked already
        masking.check(finished.text, "the text of the masked copy")
    masking.check(finished.markup(), "the markup of the masked copy")
    return copy


def restored_copy(document: Editable, mapping: Mapping, inflect: bool) -> tuple[bytes, Restored]:
    restored = restore(document.text, mapping, inflect)
    content = document.edited(
        restored.replacements, lambda text: restore(text, mapping, inflect).replacements
    )
    return content, restored
