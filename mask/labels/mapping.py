"""The way back: labels with their originals, and each mention's spelling. See docs/mappings.md."""

import copy
import hashlib
import json
import secrets
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from ..errors import MappingError
from ..records import Entry
from .syntax import LABEL
from .texts import Lines, Texts
from .texts import Spellings as Spellings

VERSION = 1
_OWN_FIELDS = ("version", "labels", "texts", "versions", "verbatim", "counters", "inputs", "copies")
# The optional fields of an entry that we read, by their kind. A mapping may come over HTTP.
_FIELD_KINDS = {"aliases": list, "mentions": dict} | dict.fromkeys(
    ("inn", "ogrn", "snils", "born", "legal_form", "same_as"), str
)
_ITEMS_IN_A_PIECE = 1000
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()


@dataclass(repr=False)
class Mapping:
    """Holds the personal data that was masked. Keep it as secret as the documents."""

    labels: dict[str, Entry] = field(default_factory=dict)
    texts: Texts = field(default_factory=Texts)
    # What looked like a label in a source. It is never given out, and never restored.
    verbatim: set[str] = field(default_factory=set)
    # The highest number given for each type, which outlives the entries after a purge.
    counters: dict[str, int] = field(default_factory=dict)
    # An opaque id -> the input that was masked, relative to the mapping's own folder.
    inputs: dict[str, str] = field(default_factory=dict)
    # The digests of masked copies as they were written. A copy with another one has been edited.
    copies: set[str] = field(default_factory=set)
    # Other fields of the file, such as the page's `matter`, kept as they came.
    extra: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if type(self.texts) is dict:
            self.texts = Texts(self.texts)

    def __repr__(self) -> str:
        return f"<Mapping of {len(self.labels)} labels>"

    @classmethod
    def with_random_base(cls, types: Iterable[str]) -> "Mapping":
        """Its labels start like {{PERSON_482011}}, so those of another mapping are unknown to it."""
        return cls(counters=dict.fromkeys(types, 10 * (10_000 + secrets.randbelow(80_000))))

    def copy(self) -> "Mapping":
        """One that can be continued while this one stays as it is."""
        labels = {
            label: Entry(entry.type, entry.original, entry.key, entry.n, _copied(entry.extra))
            for label, entry in self.labels.items()
        }
        texts = Texts(self.texts, self.texts.versions())
        others = (self.verbatim, self.counters, self.inputs, self.copies, self.extra)
        return Mapping(labels, texts, *copy.deepcopy(others))

    def _small_fields(self) -> dict[str, Any]:
        own = {
            "versions": list(map(list, self.texts.versions())),
            "verbatim": sorted(self.verbatim),
            "counters": self.counters,
            "inputs": self.inputs,
            "copies": sorted(self.copies),
        }
        return {name: value for name, value in own.items() if value} | self.extra

    def to_dict(self) -> dict[str, Any]:
        labels = {label: _fields_of(entry) for label, entry in self.labels.items()}
        texts = {"texts": dict(self.texts)} if self.texts else {}
        return {"version": VERSION, "labels": labels, **texts, **self._small_fields()}

    def json_pieces(self) -> Iterator[str]:
        """`to_dict` as JSON. Whole, a long register's would take a fifth of a worker's memory."""
        yield f'{{"version": {VERSION}, "labels": '
        yield from _object_in_pieces((label, _fields_of(entry)) for label, entry in self.labels.items())
        for index, (text, lines) in enumerate(self.texts.items()):
            yield (", " if index else ', "texts": {') + f"{_to_json(text)}: "
            yield from _object_in_pieces(iter(lines.items()))
        if self.texts:
            yield "}"
        for name, value in self._small_fields().items():
            yield f", {_to_json(name)}: {_to_json(value)}"
        yield "}"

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
            labels = {_label(label): _entry(**entry) for label, entry in data["labels"].items()}
            mapping = cls(
                labels,
                _texts(data.get("texts", {}), data.get("versions", []), labels.values()),
                set(map(_label, data.get("verbatim", []))),
                {type_: _typed(number, int) for type_, number in data.get("counters", {}).items()},
                {key: _typed(path, str) for key, path in data.get("inputs", {}).items()},
                {_typed(written, str) for written in data.get("copies", [])},
                {name: value for name, value in data.items() if name not in _OWN_FIELDS},
            )
        except (AttributeError, TypeError, ValueError):
            raise MappingError(
                "the mapping is damaged: a field is missing or of the wrong kind", code="damaged-mapping"
            ) from None
        for entry in mapping.labels.values():
            if entry.n > mapping.counters.get(entry.type, -1):
                mapping.counters[entry.type] = entry.n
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
        self.texts.absorb(other.texts)
        self.verbatim |= other.verbatim


def _copied(extra: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value if isinstance(value, str | int) else copy.deepcopy(value) for name, value in extra.items()
    }


def _fields_of(entry: Entry) -> dict[str, Any]:
    return {"type": entry.type, "original": entry.original, "key": entry.key, "n": entry.n, **entry.extra}


def _object_in_pieces(items: Iterator[tuple[str, Any]]) -> Iterator[str]:
    yield "{"
    separator = ""
    while piece := dict(islice(items, _ITEMS_IN_A_PIECE)):
        yield separator + _to_json(piece)[1:-1]
        separator = ", "
    yield "}"


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind or (type(value) is int and not 0 <= value < 10**9):
        raise TypeError
    return value


def _label(label: Any) -> str:
    if not LABEL.fullmatch(label):
        raise ValueError
    return str(label)


def _check_optional_fields(extra: dict[str, Any]) -> None:
    if extra.get("gender", "m") not in ("m", "f", "mf", "fm") or extra.get("case", 0) not in range(6):
        raise ValueError
    for name in extra.keys() & _FIELD_KINDS.keys():
        value = _typed(extra[name], _FIELD_KINDS[name])
        if not isinstance(value, str):
            for text in value.values() if isinstance(value, dict) else value:
                _typed(text, str)


def _entry(type: Any, original: Any, key: Any, n: Any, **extra: Any) -> Entry:
    if extra:
        _check_optional_fields(extra)
    key = original if key == _typed(original, str) else _typed(key, str)
    return Entry(sys.intern(type), original, key, _typed(n, int), extra)


def _texts(stored: Any, versions: Any, entries: Iterable[Entry]) -> Texts:
    listed = list(chain.from_iterable(versions))
    if len(set(listed) & stored.keys()) != len(listed):  # one is missing, or is listed twice
        raise ValueError
    # Most spellings are an original, and a long register then keeps one string for both.
    originals = {entry.original: entry.original for entry in entries}

    def spellings(one_line: Any) -> Spellings:
        return [
            (_typed(start, int), _typed(end, int), originals.get(text) or _typed(text, str))
            for start, end, text in one_line
        ]

    def lines(known: Any) -> Lines:
        return {line: list(map(spellings, occurrences)) for line, occurrences in known.items()}

    return Texts({text: lines(known) for text, known in stored.items()}, versions)
