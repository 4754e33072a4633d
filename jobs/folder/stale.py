"""A masked text must not outlive the version of the input that it was made from."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from pathlib import Path

from pii_ingest.mask.errors import MappingError

from ..records import FileResult, Task
from ..storage import mappings, naming


def set_aside(changed: Iterable[Path]) -> tuple[Path, ...]:
    """People work in a masked Word or Excel copy, so an edited one is renamed and not replaced."""
    kept = []
    for path in changed:
        if ending := next(filter(path.name.endswith, naming.COPIES.values()), None):
            stem = path.name.removesuffix(ending)
            names = (path.with_name(f"{stem}.edited-{number}{ending}") for number in count(1))
            kept.append(path.rename(next(name for name in names if not name.exists())))
    return tuple(kept)


class StaleOutputs:
    def __init__(self, outbox: Path | None, mapping_key: bytes | None) -> None:
        self._outbox, self._mapping_key = outbox, mapping_key

    def remove(self, task: Task, result: FileResult, recorded: Iterable[Path]) -> None:
        """Removes all outputs of a file but those in `result`. `recorded` is what the ledger knows."""
        # Outputs of a run with other places are that run's to keep.
        if self._outbox:
            earlier = {path for path in recorded if path.is_relative_to(self._outbox)}
            for file_id in self._ids(task, result):
                earlier.update(self._in_outbox.get(file_id, ()))
        else:
            earlier = {path for path in recorded if path.parent == task.output.parent}
            earlier.update(naming.outputs_beside(task.output, task.source))
        for path in earlier.difference(result.outputs):
            path.unlink(missing_ok=True)

    @cached_property
    def _in_outbox(self) -> dict[str, list[Path]]:
        """By id, which finds a file's outputs under any masked name, and without the ledger."""
        assert self._outbox
        by_id: dict[str, list[Path]] = {}
        for path in self._outbox.rglob("*.masked.*"):
            if naming.is_output(path.name):
                by_id.setdefault(naming.id_in(path.name), []).append(path)
        return by_id

    def _ids(self, task: Task, result: FileResult) -> list[str]:
        if result.outputs:
            return [naming.id_in(result.outputs[0].name)]
        if not task.mapping:
            return []
        try:
            inputs = mappings.load(task.mapping, self._mapping_key).inputs
        except MappingError:
            return []
        source = mappings.input_name(task.source, task.mapping)
        return [file_id for file_id, name in inputs.items() if name == source]
