"""Mapping files, plain and encrypted. docs/mappings.md has both formats."""

import base64
import gc
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pii_ingest.mask.errors import MappingError
from pii_ingest.mask.labels.mapping import Mapping

from ..records import Task
from .files import write_whole
from .naming import ID_DIGITS, MAPPING, MASKED, stem_of

_CIPHER = "AES-256-GCM"
_PURPOSE = b"pii-ingest encrypted mapping 1"
_SALT_BYTES, _NONCE_BYTES = 16, 12


class LockedMappingError(MappingError):
    """The mapping is encrypted, and no key was given or the wrong one."""


def _cipher(key: bytes, salt: bytes) -> Any:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF

    return AESGCM(HKDF(SHA256(), 32, salt, _PURPOSE).derive(key))


def _envelope(sealed: bytes) -> dict[str, Any]:
    return {"version": 1, "encrypted": _CIPHER, "data": base64.b64encode(sealed).decode()}


def _encrypt(plain: bytes, key: bytes) -> bytes:
    salt, nonce = os.urandom(_SALT_BYTES), os.urandom(_NONCE_BYTES)
    sealed = salt + nonce + _cipher(key, salt).encrypt(nonce, plain, _PURPOSE)
    return json.dumps(_envelope(sealed)).encode()


def _decrypt(envelope: dict[str, Any], key: bytes | None) -> bytes:
    from cryptography.exceptions import InvalidTag

    if key is None:
        raise LockedMappingError(
            "it is encrypted; give its key with Options.mapping_key", code="encrypted-mapping"
        )
    try:
        sealed = base64.b64decode(envelope["data"], validate=True)
        if envelope != _envelope(sealed):
            raise ValueError
        salt, rest = sealed[:_SALT_BYTES], sealed[_SALT_BYTES:]
        nonce, ciphertext = rest[:_NONCE_BYTES], rest[_NONCE_BYTES:]
        return bytes(_cipher(key, salt).decrypt(nonce, ciphertext, _PURPOSE))
    except (InvalidTag, KeyError, TypeError, ValueError):
        raise LockedMappingError("the key is wrong, or the file was changed", code="wrong-key") from None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A large mapping is a million small objects with no cycle, and searching them doubles the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _text_of(path: Path) -> str:
    """The file's bytes are let go before it is parsed."""
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), "surrogatepass")


@_collector_paused()
def load(path: Path, key: bytes | None) -> Mapping:
    try:
        data = json.loads(_text_of(path))
        if isinstance(data, dict) and "encrypted" in data:
            data = json.loads(_decrypt(data, key))
        return Mapping.from_dict(data)
    except OSError as error:
        raise MappingError(
            "mapping {path}: {reason}", code="unreadable-mapping", path=path, reason=error.strerror
        ) from None
    except (ValueError, RecursionError):
        own = path.with_name(stem_of(path.name.removesuffix(MASKED)) + MAPPING)
        hint = f"; did you mean {own}?" if own.is_file() else ""
        raise MappingError(
            "mapping {path}: not valid JSON{hint}", code="mapping-not-json", path=path, hint=hint
        ) from None
    except MappingError as error:
        raise type(error)("mapping {path}: {cause}", code="in-mapping", path=path, cause=error) from None


def load_if_readable(path: Path | None, key: bytes | None) -> Mapping:
    """An empty mapping otherwise. It is for clearing up after a failure, whose own cause is told."""
    with suppress(MappingError):
        return load(path, key) if path else Mapping()
    return Mapping()


def _as_json(mapping: Mapping) -> Iterator[bytes]:
    # A file name that is not UTF-8 has lone surrogates, which this writes as JSON escapes.
    yield from (piece.encode("utf-8", "backslashreplace") for piece in mapping.json_pieces())
    yield b"\n"


def save(path: Path, mapping: Mapping, key: bytes | None) -> None:
    plain = _as_json(mapping)
    write_whole(path, _encrypt(b"".join(plain), key) if key else plain, secret=True)


def find_all(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob(f"*{MAPPING}") if path.is_file() and not path.is_symlink())


def inputs_of(path: Path, mapping: Mapping) -> list[Path]:
    """The documents that the mapping at `path` came from."""
    return [Path(os.path.normpath(path.parent / name)) for name in mapping.inputs.values()]


def input_name(source: Path, mapping: Path) -> str:
    """How a mapping refers to its input: by a relative path, so that both can be moved to any system."""
    if source.parent == mapping.parent:
        return source.name
    try:
        return Path(os.path.relpath(source, mapping.parent)).as_posix()
    except ValueError:  # Windows has no relative path to another drive
        return str(source)


def input_id(task: Task, stamp: str, mapping: Mapping) -> str:
    """An input keeps its id for as long as its mapping lives.

    A new id is the same after a crash. The stamp's nanoseconds keep it from confirming a guess at the name.
    """
    name = input_name(task.source, task.mapping) if task.mapping else ""
    known = next((file_id for file_id, other in mapping.inputs.items() if other == name), "")
    outbox = task.output if task.outbox_names else ""
    return known or hashlib.sha256(os.fsencode(f"{task.source} {stamp} {outbox}")).hexdigest()[:ID_DIGITS]
