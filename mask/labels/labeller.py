"""Gives entities their labels, and records how each mention was spelt."""

import hmac
import re
from collections import Counter

from ..link.entity import POSTCODE, Entity, name_of
from ..link.facts import facts_of
from ..link.normal_forms import NORMAL_FORM
from ..records import Entry, Finding, Replacement
from ..russian.declension import Part
from ..russian.legal_forms import FORM_BEFORE, without_legal_form
from .mapping import Mapping, Spellings, digest
from .merging import current_label
from .surroundings import Line, lines_of, remember_mention
from .syntax import KEYED_DIGITS, numbered, sightings

# Every label has a digit after one of these, which rules out most lines at once.
_MAYBE_LABEL = re.compile(r"_[*`]*[\da-fA-F]|\{|000\D{0,3}\d{3}\D{0,3}\d\d\D{0,3}\d\d|@[Ee]")
_POSTCODE = re.compile(r"\d{3} ?\d{3}")


def _is_partial_name(entry: Entry) -> bool:
    pieces = name_of(entry).pieces if entry.type == "PERSON" else ()
    return bool(pieces) and not {Part.SURNAME, Part.FIRST} <= {one.part for one in pieces if not one.initial}


def _keyed(key: bytes, entry: Entry, *more: str) -> str:
    message = "\0".join((NORMAL_FORM, entry.type, entry.key, *more)).encode("utf-8", "surrogatepass")
    return f"{{{{{entry.type}_{hmac.digest(key, message, 'sha256').hex()[:KEYED_DIGITS]}}}}}"


class Labeller:
    def __init__(self, mapping: Mapping, key: bytes | None) -> None:
        self._mapping = mapping
        self._key = key

    def reserve(self, text: str) -> None:
        """Sets aside whatever in a source looks like a label."""
        for line in text.split("\n"):
            if _MAYBE_LABEL.search(line):
                seen = {sighting.label for sighting in sightings(line)}
                self._mapping.verbatim |= {label for label in seen if label not in self._mapping.labels}

    def _keyed_label(self, key: bytes, entry: Entry, salt: str) -> str:
        # A lone Иванов is somebody else in the next document.
        message = [salt if _is_partial_name(entry) else ""]
        # A namesake's label follows from its facts too.
        while (label := _keyed(key, entry, *message)) in self._mapping.labels:
            message.append(" ".join(facts_of(entry).values()))
        return label

    def _give_label(self, entity: Entity, salt: str) -> None:
        """`salt` stands for the document."""
        entry, mapping = entity.entry, self._mapping
        if not self._key and entry.type == "ADDRESS" and _POSTCODE.fullmatch(entry.original):
            entry.type = POSTCODE  # or a model would take {{ADDRESS_1}} for the address
        entry.n = mapping.counters.get(entry.type, 0) + 1
        if self._key:
            entity.label = self._keyed_label(self._key, entry, salt)
        else:
            while (label := numbered(entry.type, entry.n)) in mapping.verbatim or label in mapping.labels:
                entry.n += 1
            entity.label = label
        mapping.counters[entry.type] = entry.n
        mapping.labels[entity.label] = entry

    def replacements(self, text: str, findings: list[Finding], entities: list[Entity]) -> list[Replacement]:
        replacements: list[Replacement] = []
        text_digest = digest(text)
        for (start, end, *_), entity in zip(findings, entities, strict=True):
            entry = entity.entry
            if not entity.label:
                self._give_label(entity, text_digest)
            # Another tool's label stands for the legal form as well.
            if entry.type == "ORG" and without_legal_form(entry.original) != entry.original:
                floor = max(start - 60, replacements[-1].end if replacements else 0)
                if form := FORM_BEFORE.search(text, floor, start):
                    start, end = form.start(), end + (bool(form[1]) and text.startswith(("»", '"'), end))
            label = current_label(self._mapping, entity.label) if "same_as" in entry.extra else entity.label
            replacements.append(Replacement(start, end, label))
        return replacements

    def _entry(self, written: str) -> Entry:
        """In JSON or XML a label may be written in quotes, or without its braces."""
        return self._mapping.labels.get(written) or self._mapping.labels[next(sightings(written)).label]

    def _remember(self, line: Line, spellings: Spellings) -> Spellings:
        """Notes what stands around each mention that grammar might write otherwise, in case of an edit."""
        repeats: Counter[str] = Counter()
        shared: Spellings = []
        for start, end, spelling in spellings:
            entry = self._entry(label := line.text[start:end])
            is_named = entry.type in ("PERSON", "ORG")
            if spelling == entry.original:
                spelling = entry.original  # a long register then keeps one string for both
                is_plain = not is_named or (line.is_whole_cell(start, end) and spelling.istitle())
            else:
                is_plain = False
            if (not is_plain or "mentions" in entry.extra) and label in self._mapping.labels:
                remember_mention(entry, line.marks(start, end, repeats[label]), spelling)
            repeats[label] += 1
            shared.append((start, end, spelling))
        return shared

    def record_spellings(self, source: str, masked: str, replacements: list[Replacement]) -> None:
        lines: dict[str, list[Spellings]] = {}
        index = line_start = shift = 0
        for line in lines_of(masked):
            spellings: Spellings = []
            line_end = line_start + len(line.text)
            while index < len(replacements) and replacements[index].start + shift < line_end:
                start, end, label = replacements[index]
                at = start + shift - line_start
                spellings.append((at, at + len(label), source[start:end]))
                index, shift = index + 1, shift + len(label) - (end - start)
            if spellings or (_MAYBE_LABEL.search(line.text) and any(sightings(line.text))):
                lines.setdefault(digest(line.text.rstrip("\r")), []).append(self._remember(line, spellings))
            line_start = line_end + 1
        if lines:
            self._mapping.texts.remember(digest(masked), lines)
