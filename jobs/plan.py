"""From the paths and options of a run to a task for each file."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pii_ingest.jobs import naming
from pii_ingest.jobs.inbox import Inbox
from pii_ingest.jobs.options import Options
from pii_ingest.jobs.records import FAILED, SKIPPED, FileResult, Task
from pii_ingest.mask.errors import SettingsError


@dataclass(frozen=True)
class Places:
    """Where outputs go, if not beside their inputs. All paths are resolved."""

    out: Path | None = None
    mapping_dir: Path | None = None
    mapping: Path | None = None

    def check(self, roots: Sequence[Path], options: Options) -> None:
        if options.irreversible and (self.mapping or self.mapping_dir):
            raise SettingsError("--irreversible makes no mapping, so it takes no --mapping or --mapping-dir")
        if self.mapping and self.mapping_dir:
            raise SettingsError("give --mapping or --mapping-dir, not both")
        for path in (*roots, self.mapping_dir, self.mapping):
            if path and self.out and path.is_relative_to(self.out):
                raise SettingsError(
                    "--out is for what is safe to upload, so inputs and mappings must lie outside it"
                )

    def ledger_folder(self, root: Path) -> Path:
        """With the mappings, which are as private and always writable."""
        return self.mapping_dir or (
            self.mapping.parent if self.mapping else root if root.is_dir() else root.parent
        )


def _task(source: Path, root: Path, several: bool, options: Options, places: Places) -> Task:
    stem = naming.stem_of(source.name)
    mapping = source.with_name(stem + naming.MAPPING)
    top = root if root != source else root.parent
    if places.mapping_dir:
        # Two folders may hold files of the same name.
        branch = (
            f"{naming.shortened(top.name, 200)}-{hashlib.sha256(os.fsencode(top)).hexdigest()[:6]}"
            if several
            else ""
        )
        mapping = places.mapping_dir / branch / mapping.relative_to(top)
    where = None if options.irreversible else places.mapping or mapping
    if places.out:
        return Task(source, options, where, places.out, source.relative_to(top).parts)
    return Task(source, options, where, source.with_name(stem + naming.MASKED))


def plan(roots: Sequence[Path], inbox: Inbox, options: Options, places: Places) -> dict[Path, list[Task]]:
    """Tasks by their ledger's folder. What cannot be taken is noted in the inbox."""
    tasks: dict[Path, tuple[Path, Task]] = {}
    several = len({root if root.is_dir() else root.parent for root in roots}) > 1
    for root in roots:
        if root.is_file() and naming.is_output(root.name):
            inbox.not_taken.append(FileResult(root, SKIPPED, "an output of an earlier run"))
            continue
        folder = places.ledger_folder(root)
        for source in inbox.files(root) if root.is_dir() else [root]:
            tasks.setdefault(source, (folder, _task(source, root, several, options, places)))
    stems = {source: (source.parent, os.path.normcase(naming.stem_of(source.name))) for source in tasks}
    sharing = Counter(stems.values())
    planned: dict[Path, list[Task]] = {places.ledger_folder(root): [] for root in roots}
    for source in sorted(tasks, key=str):
        if sharing[stems[source]] > 1:
            inbox.not_taken.append(
                FileResult(source, FAILED, "another input would have the same output name; rename one")
            )
        else:
            folder, task = tasks[source]
            planned[folder].append(task)
    return planned
