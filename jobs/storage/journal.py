"""The journal: one JSON line for each text that was given out or refused. See docs/journal.md."""

import getpass
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.settings import Settings

from ..errors import JobError, describe
from ..prepared import Prepared
from ..version import VERSION
from .files import make_writable_folder, touch_secret
from .locks import file_lock
from .naming import is_output
from .paths import is_same

# A file's path may hold a person's name, so a destination on this machine is only its kind.
FILE, OUTBOX, PRINTED, PYTHON = "file", "outbox", "stdout", "python"
_LINE_START = b'{"journal": 1, '


def _user() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # a container may run under a number that has no name
        return ""


def _append(path: Path, line: bytes) -> None:
    touch_secret(path)
    with file_lock(path), path.open("a+b") as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            # A full disk may have cut the last line short.
            if file.read(1) != b"\n":
                line = b"\n" + line
        file.write(line)
        file.flush()
        os.fsync(file.fileno())


class Journal:
    """Safe in any number of threads and processes. Without `Options.journal` it does nothing."""

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self._path = Path(prepared.options.journal).resolve() if prepared.options.journal else None

    def check(self, mapping: Path | None = None) -> None:
        """Finds out before any work that the journal cannot be written, or is some other file."""
        if not (path := self._path):
            return
        if is_output(path.name) or (mapping and is_same(path, mapping)):
            raise SettingsError(
                "Options.journal may not be named like a mapping or a masked text", code="journal-as-output"
            )
        make_writable_folder(path.parent, secret=True)
        try:
            touch_secret(path)
            if path.is_file():
                with path.open("a+b") as file:
                    file.seek(0)
                    if _LINE_START.startswith(file.read(len(_LINE_START))):
                        return
        except OSError as error:
            raise SettingsError(
                "Options.journal: {cause}", code="bad-journal", cause=describe(error)
            ) from None
        raise SettingsError(
            "Options.journal {path} exists and is not a journal; choose another name",
            code="not-a-journal",
            path=path,
        )

    def given(
        self,
        output: bytes,
        destination: str,
        *,
        counts: Mapping[str, int],
        doubts: int,
        input_id: str = "",
        settings: Settings | None = None,
    ) -> None:
        """Call it before `output` leaves: if it raises JobError, nothing may go out.

        `settings` are those that masked this text, where they are not simply the options' own.
        """
        if self._path:
            facts = {"sha256": hashlib.sha256(output).hexdigest(), "counts": dict(counts), "doubts": doubts}
            self._record(self._path, "given", destination, input_id, settings, facts)

    def refused(self, code: str, destination: str, *, input_id: str = "") -> None:
        """`code` is that of the cause, whose words may name a file."""
        if self._path:
            # The refusal stands whether or not it is recorded, and its own cause is the one to tell.
            with suppress(JobError):
                self._record(self._path, "refused", destination, input_id, None, {"cause": code})

    @contextmanager
    def recording_refusal(self, destination: str, *, input_id: str = "") -> Iterator[None]:
        """Records any error raised inside as a refusal, and lets it pass."""
        try:
            yield
        except Exception as error:
            self.refused(describe(error).code, destination, input_id=input_id)
            raise

    def _settings_digest(self, settings: Settings | None) -> str:
        """Keys and passwords are left out, so that the digest cannot confirm a guess at one."""
        prepared = self._prepared
        used = [settings] if settings else list(prepared.presets.values())
        shaping = (used, prepared.case_entries, bool(prepared.label_key), prepared.output_options)
        return hashlib.sha256(ascii(shaping).encode()).hexdigest()[:16]

    def _record(
        self,
        path: Path,
        event: str,
        destination: str,
        input_id: str,
        settings: Settings | None,
        facts: Mapping[str, object],
    ) -> None:
        record = {
            "journal": 1,
            "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
            "event": event,
            "user": _user(),
            "version": VERSION,
            "settings": self._settings_digest(settings),
            "destination": destination,
            "input": input_id,
            **facts,
        }
        try:
            _append(path, json.dumps(record).encode() + b"\n")
        except (JobError, OSError) as error:
            raise JobError(
                "the journal cannot be written, so nothing goes out: {cause}",
                code="unwritable-journal",
                cause=describe(error),
            ) from None
