"""Gives entities their labels, and records how each mention was spelt."""

import hmac
import re

from ..link.entity import Entity
from ..link.normal_forms import NORMAL_FORM
from ..records import Finding, Replacement
from ..russian.declension import Part
from ..russian.legal_forms import FORM_BEFORE, without_legal_form
from .mapping import Mapping, Spellings, digest
from .syntax import KEYED_DIGITS, numbered, sightings

# Every label has a digit after one of these, which rules out most lines at once.
_MAYBE_LABEL = re.compile(r"_[*`]*[\da-fA-F]|\{|000\D{0,3}\d{3}\D{0,3}\d\d\D{0,3}\d\d|@[Ee]")


def _is_partial_name(entity: Entity) -> bool:
    full = {piece.part for piece in entity.name.pieces if not piece.initial} if entity.name else set(Part)
    return not {Part.SURNAME, Part.FIRST} <= full


class Labeller:
    def __init__(self, mapping: Mapping, key: bytes | None) -> None:
        self._mapping = mapping
        self._key = key

    def reserve(self, text: str) -> None:
        """Sets aside whatever in a source looks like a label."""
        for line in text.split("\n"):
            if _MAYBE_LABEL.search(line):
                seen = {sighting.label for sighting in sightings(line)}
                self._mapping.verbatim |= seen - self._mapping.labels.keys()

    def _give_label(self, entity: Entity, text_digest: str) -> None:
        entry, mapping = entity.entry, self._mapping
        entry.n = mapping.counters.get(entry.type, 0) + 1
        if self._key:
            # A lone Иванов is somebody else in the next document.
            salt = text_digest if _is_partial_name(entity) else ""
            message = "\0".join((NORMAL_FORM, entry.type, entry.key, salt)).encode("utf-8", "surrogatepass")
            entity.label = (
                f"{{{{{entry.type}_{hmac.digest(self._key, message, 'sha256').hex()[:KEYED_DIGITS]}}}}}"
            )
        else:
            while (label := numbered(entry.type, entry.n)) in mapping.verbatim or label in mapping.labels:
                entry.n += 1
            entity.label = label
        mapping.counters[entry.type] = entry.n
        mapping.labels.setdefault(entity.label, entry)

    def replacements(self, text: str, findings: list[Finding], entities: list[Entity]) -> list[Replacement]:
        replacements: list[Replacement] = []
        text_digest = digest(text)
        for (start, end, *_), entity in zip(findings, entities, strict=True):
            if not entity.label:
                self._give_label(entity, text_digest)
            if (
                entity.entry.type == "ORG"
                and without_legal_form(entity.entry.original) != entity.entry.original
            ):
                floor = max(start - 60, replacements[-1].end if replacements else 0)
                if form := FORM_BEFORE.search(text, floor, start):
                    start, end = form.start(), end + (bool(form[1]) and text.startswith(("»", '"'), end))
            replacements.append(Replacement(start, end, entity.label))
        return replacements

    def _shared(self, spelling: str, label: str) -> str:
        """Most spellings are the original itself, and a long register then keeps one string for both."""
        original = self._mapping.labels[label].original
        return original if spelling == original else spelling

    def record_spellings(self, source: str, masked: str, replacements: list[Replacement]) -> None:
        lines: dict[str, list[Spellings]] = {}
        index = line_start = shift = 0
        for line in masked.split("\n"):
            spellings: Spellings = []
            while index < len(replacements) and replacements[index].start + shift < line_start + len(line):
                start, end, label = replacements[index]
                at = start + shift - line_start
                spellings.append((at, at + len(label), self._shared(source[start:end], label)))
                index, shift = index + 1, shift + len(label) - (end - start)
            if spellings or (_MAYBE_LABEL.search(line) and any(sightings(line))):
                lines.setdefault(digest(line.rstrip("\r")), []).append(spellings)
            line_start += len(line) + 1
        if lines:
            # The newest goes last, where restoring looks first.
            self._mapping.texts.pop(digest(masked), None)
            self._mapping.texts[digest(masked)] = lines
