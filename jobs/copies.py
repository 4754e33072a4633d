"""Masked and restored copies in a file's own format."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pii_ingest.extract import Extraction, detect, garbling
from pii_ingest.extract.messages import Notice
from pii_ingest.extract.rewrite import RESTORABLE_FORMATS, copy_suffix
from pii_ingest.extract.rewrite.ooxml.editable import Editable
from pii_ingest.extract.rewrite.redacted.records import Redacted
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.labels.mapping import Mapping, digest
from pii_ingest.mask.masker import Masked
from pii_ingest.mask.restore.lines import UNKNOWN
from pii_ingest.mask.restore.text import Restored, restore

from .masking import Masking


@dataclass(frozen=True, repr=False)
class MaskedCopy:
    content: bytes
    suffix: str
    notices: tuple[Notice, ...] = ()  # what the copy covers or lacks, for the summary


def make_copy(
    data: bytes,
    name: str,
    extraction: Extraction,
    masked: Masked,
    masking: Masking,
    keep_pictures: bool | None = None,
) -> MaskedCopy:
    """`extraction` was read from `data`, whose format is one of `COPY_KINDS`, and `masking` masked it."""
    format_ = detect(data, name)
    suffix = copy_suffix(format_, name)
    if format_ in RESTORABLE_FORMATS:
        return MaskedCopy(masked_copy(data, extraction.text, masked, masking), suffix)
    from pii_ingest.extract.rewrite.redacted import inspection, pdf, picture  # these load NumPy and PDFium

    if keep_pictures is None:
        keep_pictures = masking.prepared.options.keep_pictures
    source = (data, masking.prepared.reading, extraction, masked.replacements, keep_pictures)
    redacted = pdf.redact(*source) if format_ == "pdf" else picture.redact(*source, suffix)
    contents = inspection.of_pdf(redacted) if format_ == "pdf" else inspection.of_picture(redacted)
    masking.check(contents.text_layer, "the text of the masked copy")
    masking.check(contents.strings, "the markup of the masked copy")
    masking.check(contents.scans, "the picture of the masked copy")
    return MaskedCopy(redacted.content, suffix, tuple(_notices(redacted)))


def _notices(redacted: Redacted) -> Iterator[Notice]:
    if count := redacted.tally.covered_pictures:
        yield Notice(
            "pictures, stamps, signatures and codes covered in the copy: {count}",
            code="copy-covered-pictures",
            count=count,
        )
    if count := redacted.tally.unread_words:
        yield Notice(
            "words and marks that could not be read, covered in the copy: {count}",
            code="copy-covered-words",
            count=count,
        )
    if count := redacted.tally.kept_pictures:
        yield Notice(
            "pictures left unmasked in the copy by Options.keep_pictures: {count}; look them over",
            code="copy-kept-pictures",
            count=count,
        )
    if redacted.lacks_extras:
        yield Notice(
            "comments, links and attachments are in the masked text only, and not in the copy",
            code="copy-without-extras",
        )


def masked_copy(data: bytes, text: str, masked: Masked, masking: Masking) -> bytes:
    """`text` was extracted from `data`, and `masking` made `masked` of it."""
    source = Editable(data, masking.prepared.reading)
    if source.text != text:
        garbling.check(source.text)  # the Markdown is without its garbled words, but a copy would have them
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


def restored_copy(
    document: Editable, mapping: Mapping, inflect: bool, placeholder: str = UNKNOWN
) -> tuple[bytes, Restored]:
    if digest(document.text) not in mapping.texts:  # it may be a copy that an earlier release wrote
        plain = document.read_plainly()
        document = plain if digest(plain.text) in mapping.texts else document
    restored_from = partial(restore, mapping=mapping, inflect=inflect, placeholder=placeholder)
    restored = restored_from(document.text)
    content = document.edited(restored.replacements, lambda text: restored_from(text).replacements)
    return content, restored
