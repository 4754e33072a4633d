"""From the paths and options of a run to a task for each file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pii_ingest.extract import system
from pii_ingest.extract.messages import Notice
from pii_ingest.mask.errors import SettingsError

from ..options import Options, RunOptions, StrPath
from ..records import FAILED, FileResult, Task
from ..storage import naming
from ..storage.paths import is_inside
from .inbox import Inbox
from .ledger import Ledger


def folder_of(root: Path) -> Path:
    return root if root.is_dir() else root.parent


def _resolved(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path).resolve()


@dataclass(frozen=True)
class OutputPlaces:
    """Where outputs go, if not beside their inputs. All paths are resolved."""

    out: Path | None
    mapping_dir: Path | None
    mapping: Path | None

    @classmethod
    def of(cls, run_options: RunOptions) -> "OutputPlaces":
        return cls(
            _resolved(run_options.out), _resolved(run_options.mapping_dir), _resolved(run_options.mapping)
        )

    def check(self, roots: Sequence[Path], options: Options) -> None:
        if options.irreversible and (self.mapping or self.mapping_dir):
            raise SettingsError(
                "Options.irreversible makes no mapping, so it takes no RunOptions.mapping or "
                "RunOptions.mapping_dir",
                code="irreversible-run-mapping",
            )
        if self.mapping and self.mapping_dir:
            raise SettingsError(
                "give RunOptions.mapping or RunOptions.mapping_dir, not both", code="two-mapping-places"
            )
        for path in (*roots, self.mapping_dir, self.mapping):
            if path and self.out and is_inside(path, self.out):
                raise SettingsError(
                    "RunOptions.out is for what is safe to upload, so inputs and mappings must lie "
                    "outside it",
                    code="inside-outbox",
                )
        if self.out and options.journal and is_inside(Path(options.journal), self.out):
            raise SettingsError(
                "RunOptions.out is for what is safe to upload, so Options.journal must lie outside it",
                code="journal-in-outbox",
            )

    def ledger_folder(self, root: Path) -> Path:
        """With the mappings, which are as private and always writable."""
        if self.mapping:
            return self.mapping.parent
        return self.mapping_dir or folder_of(root)

    def folders_to_hold(self, roots: Sequence[Path]) -> list[Path]:
        """Those with a ledger, and those that get masked texts beside their inputs."""
        folders = {self.ledger_folder(root) for root in roots}
        if not self.out:
            folders.update(map(folder_of, roots))
        return sorted(folders)


def _task(source: Path, top: Path, several_tops: bool, options: Options, places: OutputPlaces) -> Task:
    stem, folder = naming.stem_of(source.name), source.parent
    if options.irreversible or places.mapping:
        mapping = places.mapping
    elif places.mapping_dir:
        # Two folders may hold files of the same name.
        branch = naming.kept_apart(top.name, str(top)) if several_tops else ""
        mapping = places.mapping_dir / branch / folder.relative_to(top) / (stem + naming.MAPPING)
    else:
        mapping = folder / (stem + naming.MAPPING)
    if places.out:
        return Task(source, options, mapping, places.out, source.relative_to(top).parts)
    return Task(source, options, mapping, folder / (stem + naming.MASKED))


def with_lasting_mappings(tasks: list[Task], ledger: Ledger, mapping_dir: Path) -> list[Task]:
    """A file keeps its place under `mapping_dir`, however later runs name it, and takes no other file's."""
    owners, placed = ledger.inputs_by_mapping(), []
    for task in tasks:
        assert task.mapping
        source, mapping = task.source, ledger.mapping_of(task.source)
        if not mapping or mapping.name != task.mapping.name:  # it is new, or had the mapping of a whole run
            mapping = task.mapping
        owner = owners.get(mapping, source)
        if owner != source and owner.exists():
            mapping = mapping_dir / naming.kept_apart(source.parent.name, str(source.parent)) / mapping.name
        owners[mapping] = source
        placed.append(task if mapping == task.mapping else replace(task, mapping=mapping))
    return placed


def _names_claimed(source: Path, keep_format: bool) -> set[str]:
    """The outputs that a file would have beside it. Mappings clash whenever these do."""
    masked = naming.masked_beside(source)
    outputs = naming.outputs_beside(masked, source) if keep_format else [masked]
    return set(map(system.name_key, outputs))


def plan(
    roots: Sequence[Path], inbox: Inbox, options: Options, places: OutputPlaces
) -> dict[Path, list[Task]]:
    """Tasks by their ledger's folder. What cannot be taken is noted in the inbox."""
    several_tops = len(set(map(folder_of, roots))) > 1
    found: dict[Path, tuple[Path, Task]] = {}
    for root in roots:
        top, folder = folder_of(root), places.ledger_folder(root)
        for source in inbox.files(root):
            found.setdefault(source, (folder, _task(source, top, several_tops, options, places)))
    claims = {source: _names_claimed(source, options.keep_format) for source in found}
    claimants = Counter(name for names in claims.values() for name in names)
    planned: dict[Path, list[Task]] = {}
    for source in sorted(found, key=str):
        if any(claimants[name] > 1 for name in claims[source]):
            cause = Notice(
                "another input would have the same output name; rename one", code="output-name-clash"
            )
            inbox.not_taken.append(FileResult(source, FAILED, cause))
        else:
            folder, task = found[source]
            planned.setdefault(folder, []).append(task)
    return planned
