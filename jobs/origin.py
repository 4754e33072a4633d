"""Which mapping made a text. Each has a {{PERSON_1}}, so the wrong one brings back the wrong person."""

import filecmp
import re
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from pii_ingest.extract.messages import Notice
from pii_ingest.mask.errors import MappingError
from pii_ingest.mask.labels.legend import without_legend
from pii_ingest.mask.labels.mapping import Mapping, digest
from pii_ingest.mask.labels.syntax import LABEL

from .folder.ledgers_above import LedgersAbove
from .storage import mappings, naming
from .storage.numbers import highest, numbered_labels

# A browser or a file manager adds " (2)" to a name, before any of its dots.
_COPY_NUMBER = re.compile(r" ?\(\d+\)(?=\.|$)")
_MASKED_NAME = re.compile(rf"(?is)(.+?)(?:\.{naming.EDITED}-\d+)?\.masked\b.*")
# Nobody rewrites every line of a longer masked text, though a new column does that to a workbook.
_MOST_REWRITTEN_LINES = 2
_MOST_NAMED = 5


class Origin(NamedTuple):
    mapping: Mapping
    warning: Notice | None  # the mapping plainly did not make the text
    note: Notice | None  # for a free answer: the documents that the mapping came from


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", _COPY_NUMBER.sub("", name)).casefold()


class _TextToRestore:
    """A text to restore, and what its file's name tells."""

    def __init__(self, text: str, name: str) -> None:
        text = without_legend(text)
        self.text, self.name, self.digest = text, name, digest(text)
        self.labels = numbered_labels(text)
        masked_name = _MASKED_NAME.fullmatch(name)
        # `act.docx` for act.docx.masked.md, `act` for act.masked.docx, and empty for a free answer.
        self.stem = masked_name[1] if masked_name else ""
        self.id = naming.id_in(f"{self.stem}.masked")
        self.is_copy = not name.lower().endswith((".md", ".txt"))

    @cached_property
    def lines(self) -> set[str]:
        return {digest(line.rstrip("\r")) for line in self.text.split("\n") if LABEL.search(line)}

    def is_named_after(self, document: str) -> bool:
        path = PureWindowsPath(document)  # which takes either slash
        stem = path.stem if self.is_copy else naming.stem_of(path.name)
        return _plain(stem) == _plain(self.stem)

    def is_named_in(self, mapping: Mapping) -> bool:
        if self.id:
            return self.id in mapping.inputs
        return any(map(self.is_named_after, mapping.inputs.values()))

    def is_foreign_to(self, mapping: Mapping) -> bool:
        if not self.labels:  # a keyed label is right or unknown under any mapping
            return False
        if self.id and mapping.inputs and self.id not in mapping.inputs:
            return True
        if self.digest in mapping.texts:
            return False
        if not self.stem or not mapping.texts:  # a free answer, or another tool's mapping
            given = self.labels.keys() - mapping.verbatim
            return len(given) > 1 and given.isdisjoint(mapping.labels)
        known = len(self.lines & mapping.texts.recall(self.digest, self.lines).keys())
        if self.is_named_in(mapping):
            return not known and not self.is_copy and len(self.lines) > _MOST_REWRITTEN_LINES
        return 2 * known < len(self.lines)


class _StoredMapping:
    """A mapping on disk, and how well it fits a text on disk."""

    def __init__(self, path: Path, key: bytes | None, text: _TextToRestore, source: Path) -> None:
        self.mapping = mappings.load(path, key)
        self._documents = mappings.inputs_of(path.resolve(), self.mapping)
        self._text, self._folder = text, source.parent.resolve()
        self.is_exact = text.digest in self.mapping.texts
        self.is_named = bool(text.stem) and text.is_named_in(self.mapping)
        # The text lies beside the very document that this mapping came from.
        self.is_beside = self.is_named and any(
            document.parent == self._folder and text.is_named_after(document.name)
            for document in self._documents
        )

    def _is_of_another_document(self) -> bool:
        """Two letters from one template may have the same masked text, and only its place tells whose."""
        text = self._text
        if not (text.stem and text.labels) or self.is_beside or (self.is_exact and len(self._documents) > 1):
            return False
        names = [text.stem + Path(text.name).suffix] + ([] if text.is_copy else [text.stem])
        beside = [self._folder / name for name in names if (self._folder / name).is_file()]
        own = list(filter(Path.is_file, self._documents))
        # In a copy of the whole folder, the other document is the same one.
        is_same = any(filecmp.cmp(one, other, shallow=False) for one in beside for other in own)
        return bool(beside and own) and not is_same

    def may_have_made(self) -> bool:
        """Stricter than not being foreign, since here nobody has chosen this mapping."""
        needs_name = self._text.labels and self._documents and not (self.is_exact or self._text.is_copy)
        return (self.is_named or not needs_name) and not self.is_foreign()

    def may_stand_in_for(self, lost: Path) -> bool:
        """Whether the text could be from a mapping that is gone, though this one fits it."""
        text = self._text
        if not text.stem:
            return not self.is_exact
        fits_well = (self.is_named and self.is_exact) or (self.is_beside and text.is_copy)
        if not fits_well:
            return True
        # Only a document of the same name could have had a text that fits as well.
        is_namesake = text.is_named_after(lost.name.removesuffix(naming.MAPPING))
        return is_namesake and (lost.parent == self._folder or not self.is_beside)

    def is_foreign(self) -> bool:
        return self._text.is_foreign_to(self.mapping) or self._is_of_another_document()


def _documents_of(mapping: Mapping) -> list[str]:
    """The names of the files that it masked, or of the page's matter."""
    matter = mapping.extra.get("matter")
    title = matter.get("name") if isinstance(matter, dict) else None
    names = [PureWindowsPath(name).name for name in mapping.inputs.values()]
    return [title, *names] if title and isinstance(title, str) else names


def _origin(text: _TextToRestore, mapping: Mapping, is_foreign: bool) -> Origin:
    warning = note = None
    if is_foreign:
        warning = Notice(
            "this mapping did not make this text, so the names may be other people's",
            code="foreign-mapping",
        )
    if (is_foreign or text.digest not in mapping.texts) and (names := _documents_of(mapping)):
        listed = ", ".join(names[:_MOST_NAMED]) + (", …" if len(names) > _MOST_NAMED else "")
        note = Notice("the values come from {documents}", code="mapping-documents", documents=listed)
    return Origin(mapping, warning, note)


def check(text: str, mapping: Mapping, name: str = "") -> Origin:
    """For a mapping in memory. `name` is that of the text's file, if it has one."""
    seen = _TextToRestore(text, name)
    return _origin(seen, mapping, seen.is_foreign_to(mapping))


def _narrowed(stored: list[_StoredMapping], fits: Callable[[_StoredMapping], bool]) -> list[_StoredMapping]:
    return list(filter(fits, stored)) or stored


def _refuse_lost_labels(text: _TextToRestore, merged: Mapping, folder: Path, chosen: _StoredMapping) -> None:
    """The mapping that gave a label may be gone, while its neighbour has the same label."""
    gone = LedgersAbove().lost_numbers_under(folder.resolve())
    lost = highest(*(counters for path, counters in gone if chosen.may_stand_in_for(path)))
    for label, (type_, number) in sorted(text.labels.items()):
        if label in merged.labels and number <= lost.get(type_, 0):
            raise MappingError(
                "{label} may be from a mapping that was purged or lost; name one mapping",
                code="label-of-lost-mapping",
                label=label,
            )


def _from_folder(
    text: _TextToRestore, source: Path, folder: Path, key: bytes | None, file_id: str
) -> Mapping:
    stored = [_StoredMapping(path, key, text, source) for path in mappings.find_all(folder)]
    if not stored:
        raise MappingError("no mappings in {folder}", code="no-mappings", folder=folder)
    if file_id and not (stored := [one for one in stored if file_id in one.mapping.inputs]):
        raise MappingError(
            "no mapping in {folder} has the id {file_id}", code="unknown-id", folder=folder, file_id=file_id
        )
    if text.stem and not file_id and not (stored := list(filter(_StoredMapping.may_have_made, stored))):
        raise MappingError(
            "no mapping in {folder} made this text; its own may have been purged",
            code="no-own-mapping",
            folder=folder,
        )
    stored = _narrowed(stored, lambda one: one.is_beside)
    stored = _narrowed(stored, lambda one: one.is_exact)
    merged = Mapping()
    for one in stored:
        merged.absorb(one.mapping)
        merged.inputs |= one.mapping.inputs
    if not file_id:
        _refuse_lost_labels(text, merged, folder, stored[0])
    return merged


def find(text: str, source: Path, where: Path, key: bytes | None, file_id: str | None = None) -> Origin:
    """`source` is the text's file, and `where` a mapping or a folder of them."""
    seen = _TextToRestore(text, source.name)
    if where.is_dir():
        mapping = _from_folder(seen, source, where, key, file_id or seen.id)
        return _origin(seen, mapping, seen.is_foreign_to(mapping))
    stored = _StoredMapping(where, key, seen, source)
    return _origin(seen, stored.mapping, stored.is_foreign())
