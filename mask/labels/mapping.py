"""The way back: labels with their originals, and each mention's spelling. See docs/mappings.md."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from ..errors import MappingError
from ..records import Entry
from .syntax import LABEL

VERSION = 1
# The start, end and spelling of each label in one masked line.
Spellings = list[tuple[int, int, str]]


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


@dataclass(repr=False)
class Mapping:
    """Holds the personal data that was masked. Keep it as secret as the documents."""

    labels: dict[str, Entry] = field(default_factory=dict)
    # A masked text's digest -> a masked line's digest -> the spellings at each occurrence of the line.
    texts: dict[str, dict[str, list[Spellings]]] = field(default_factory=dict)
    # What looked like a label in a source. It is never given out, and never restored.
    verbatim: set[str] = field(default_factory=set)
    # The highest number given for each type, which outlives the entries after a purge.
    counters: dict[str, int] = field(default_factory=dict)
    # An opaque id -> the input that was masked, relative to the mapping's own folder.
    inputs: dict[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Mapping of {len(self.labels)} labels>"

    def to_dict(self) -> dict[str, Any]:
        labels = {
            label: {
                "type": entry.type,
                "original": entry.original,
                "key": entry.key,
                "n": entry.n,
                **entry.extra,
            }
            for label, entry in self.labels.items()
        }
        own = {
            "texts": self.texts,
            "verbatim": sorted(self.verbatim),
            "counters": self.counters,
            "inputs": self.inputs,
        }
        return {"version": VERSION, "labels": labels, **{name: value for name, value in own.items() if value}}

    @classmethod
    def from_dict(cls, data: object) -> "Mapping":
        if not isinstance(data, dict) or "labels" not in data:
            raise MappingError("not a mapping: it has no labels", code="not-a-mapping")
        if data.get("version") != VERSION:
            raise MappingError(
                "not a version {version} mapping; a newer pii-ingest may have written it",
                code="newer-mapping",
                version=VERSION,
            )
        try:
            mapping = cls(
                {_label(label): _entry(**entry) for label, entry in data["labels"].items()},
                {text: _lines(lines) for text, lines in data.get("texts", {}).items()},
                set(map(_label, data.get("verbatim", []))),
                {type_: _typed(number, int) for type_, number in data.get("counters", {}).items()},
                {key: _typed(path, str) for key, path in data.get("inputs", {}).items()},
            )
        except (AttributeError, TypeError, ValueError):
            raise MappingError(
                "the mapping is damaged: a field is missing or of the wrong kind", code="damaged-mapping"
            ) from None
        for entry in mapping.labels.values():
            mapping.counters[entry.type] = max(entry.n, mapping.counters.get(entry.type, 0))
        return mapping

    def absorb(self, other: "Mapping") -> None:
        """Adds another mapping's labels, provided that none means two things."""
        for label, entry in other.labels.items():
            mine = self.labels.setdefault(label, entry)
            if mine.key != entry.key:
                raise MappingError(
                    "the mappings disagree about {label}; name one mapping, or mask with "
                    "Options.label_key or RunOptions.mapping",
                    code="mappings-disagree",
                    label=label,
                )
        self.texts.update(other.texts)
        self.verbatim |= other.verbatim


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 10**9):
        raise TypeError
    return value


def _label(label: Any) -> str:
    if not LABEL.fullmatch(label):
        raise ValueError
    return str(label)


def _entry(type: Any, original: Any, key: Any, n: Any, **extra: Any) -> Entry:
    if extra.get("gender", "m") not in ("m", "f", "mf", "fm") or extra.get("case", 0) not in range(6):
        raise ValueError
    return Entry(_typed(type, str), _typed(original, str), _typed(key, str), _typed(n, int), extra)


def _lines(lines: Any) -> dict[str, list[Spellings]]:
    return {
        line: [
            [(_typed(a, int), _typed(b, int), _typed(text, str)) for a, b, text in one] for one in occurrences
        ]
        for line, occurrences in lines.items()
    }
