"""A masked text must not outlive the version of the input that it was made from."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from pii_ingest.extract.messages import Notice

from ..errors import describe
from ..records import FileResult, Task
from ..storage import mappings, naming
from ..storage.files import remove_output
from ..storage.keeping import set_aside_if_edited


def remove_outputs(paths: Iterable[Path], task: Task, mapping_key: bytes | None) -> tuple[Path, ...]:
    """A copy that someone has edited is renamed instead. Gives the new names of those."""
    kept = []
    for path in sorted(filter(Path.exists, paths)):
        if naming.copy_ending(path.name) and path not in task.untouched:
            as_written = mappings.load_if_readable(task.mapping, mapping_key).copies
            if renamed := set_aside_if_edited(path, as_written):
                kept.append(renamed)
        remove_output(path)
    return tuple(kept)


def stale_stays(cause: str, error: OSError) -> Notice:
    """The cause of a file's failure, when its earlier outputs could not be removed either."""
    return Notice(
        "{cause}; its earlier masked text stays: {reason}",
        code="stale-stays",
        cause=cause,
        reason=describe(error),
    )


class StaleOutputs:
    def __init__(self, outbox: Path | None, mapping_key: bytes | None) -> None:
        self._outbox, self._mapping_key = outbox, mapping_key

    def remove(self, task: Task, result: FileResult, recorded: Iterable[Path]) -> tuple[Path, ...]:
        """Removes all outputs of a file but those in `result`. `recorded` is what the ledger knows."""
        # Outputs of a run with other places are that run's to keep.
        if self._outbox:
            earlier = {path for path in recorded if path.is_relative_to(self._outbox)}
            earlier.update(self.with_id(result.id))
        else:
            earlier = {path for path in recorded if path.parent == task.output.parent}
            earlier.update(naming.outputs_beside(task.output, task.source))
        return remove_outputs(earlier.difference(result.outputs), task, self._mapping_key)

    def with_id(self, file_id: str) -> list[Path]:
        """The outputs that were in the outbox under this id."""
        return self._in_outbox.get(file_id, []) if self._outbox else []

    @cached_property
    def _in_outbox(self) -> dict[str, list[Path]]:
        """By id, which finds a file's outputs under any masked name, and without the ledger."""
        assert self._outbox
        by_id: dict[str, list[Path]] = {}
        for path in self._outbox.rglob("*.masked.*"):
            if naming.is_output(path.name) and (file_id := naming.id_in(path.name)):
                by_id.setdefault(file_id, []).append(path)
        return by_id
