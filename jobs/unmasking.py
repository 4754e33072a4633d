"""An answer, or an edited copy, with the real values put back."""

from pathlib import Path

from pii_ingest.extract import detect, extract
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.restore.text import Restored, restore

from .prepared import Prepared
from .storage import mappings, naming
from .storage.targets import check_takes_text

# Under this name an answer in HTML or CSV is restored as it stands, and not turned into Markdown.
_AS_TEXT = "answer.txt"


def _mapping_for(text: str, source: Path, where: Path, key: bytes | None, file_id: str | None) -> Mapping:
    if where.is_dir():
        return mappings.load_for(text, where, key, file_id or naming.id_in(source.name))
    return mappings.load(where, key)


def unmask_one(
    data: bytes,
    source: Path,
    output: Path | None,
    mapping: Path,
    prepared: Prepared,
    inflect: bool,
    file_id: str | None = None,
) -> tuple[Restored, bytes]:
    """The restored text, and the content for `output`: a DOCX or XLSX stays one unless named as text."""
    is_office_file = detect(data, _AS_TEXT) in naming.COPIES
    if is_office_file and output and output.suffix.lower() not in (".md", ".txt"):
        from pii_ingest.extract.rewrite.ooxml.editable import Editable

        from .copies import restored_copy

        document = Editable(data, prepared.reading)
        way_back = _mapping_for(document.text, source, mapping, prepared.mapping_key, file_id)
        content, restored = restored_copy(document, way_back, inflect)
        return restored, content
    if output:
        check_takes_text(output)
    text = extract(data, _AS_TEXT, prepared.reading).text if data else ""
    restored = restore(text, _mapping_for(text, source, mapping, prepared.mapping_key, file_id), inflect)
    return restored, restored.text.encode("utf-8", "replace")
