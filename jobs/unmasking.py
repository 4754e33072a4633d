"""An answer, or an edited copy, with the real values put back."""

import codecs
from dataclasses import dataclass
from pathlib import Path

from pii_ingest.extract import detect, extract
from pii_ingest.extract.messages import Notice
from pii_ingest.extract.readers.text import decode
from pii_ingest.extract.rewrite import RESTORABLE_FORMATS
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.restore.escaping import SYNTAXES
from pii_ingest.mask.restore.lines import UNKNOWN
from pii_ingest.mask.restore.text import Restored, restore

from . import origin
from .prepared import Prepared
from .storage.targets import check_takes_text

# Under this name an answer in HTML or CSV is restored as it stands, and not turned into Markdown.
_AS_TEXT = "answer.txt"
_NEW_DOCUMENTS = ("docx", "xlsx")


@dataclass(frozen=True, repr=False)
class Unmasked(Restored):
    warning: Notice | None  # the mapping plainly did not make the text
    note: Notice | None  # which documents the mapping came from


def _with_origin(restored: Restored, found: origin.Origin) -> Unmasked:
    return Unmasked(restored.text, restored.unknown, restored.replacements, found.warning, found.note)


def _suffix(path: Path | None) -> str:
    return path.suffix.lower().removeprefix(".") if path else ""


def answer_as_document(
    text: str, mapping: Mapping, format_: str, inflect: bool = True, placeholder: str = UNKNOWN
) -> tuple[Restored, bytes]:
    """A masked answer in Markdown as a new `docx` or `xlsx` file."""
    from pii_ingest.extract.rewrite.answers import new_document

    restored = restore(text, mapping, inflect, placeholder=placeholder)
    return restored, new_document(text, restored.replacements, format_)


def _encoded(text: str, answer: bytes, output: Path | None) -> bytes:
    """Excel reads a CSV as UTF-8 only after a byte order mark. One that came without stays without."""
    is_plain_utf8 = (
        not answer.startswith(codecs.BOM_UTF8) and answer.decode("utf-8", "ignore").encode() == answer
    )
    return text.encode("utf-8-sig" if _suffix(output) == "csv" and not is_plain_utf8 else "utf-8", "replace")


def unmask_one(
    data: bytes,
    source: Path,
    output: Path | None,
    mapping: Path,
    prepared: Prepared,
    inflect: bool,
    file_id: str | None = None,
) -> tuple[Unmasked, bytes]:
    """Also gives the content for `output`, whose suffix says what kind of file it is to be."""

    def origin_of(text: str) -> origin.Origin:
        return origin.find(text, source, mapping, prepared.mapping_key, file_id)

    format_, wanted = detect(data, _AS_TEXT), _suffix(output)
    is_converted = wanted in ("md", "txt") or (wanted in _NEW_DOCUMENTS and wanted != format_)
    if format_ in RESTORABLE_FORMATS and output and not is_converted:
        from pii_ingest.extract.rewrite.ooxml.editable import Editable

        from .copies import restored_copy

        document = Editable(data, prepared.reading)
        found = origin_of(document.text)
        content, restored = restored_copy(document, found.mapping, inflect)
        return _with_origin(restored, found), content
    if output and wanted not in _NEW_DOCUMENTS:
        check_takes_text(output)
    is_text = format_ == "text" or not data
    text = decode(data).removeprefix("\ufeff") if is_text else extract(data, _AS_TEXT, prepared.reading).text
    found = origin_of(text)
    if wanted in _NEW_DOCUMENTS:
        restored, content = answer_as_document(text, found.mapping, wanted, inflect)
    else:
        syntax = SYNTAXES.get(_suffix(source)) or SYNTAXES.get(wanted, "")
        restored = restore(text, found.mapping, inflect, syntax if is_text else "")
        content = _encoded(restored.text, data, output)
    return _with_origin(restored, found), content
