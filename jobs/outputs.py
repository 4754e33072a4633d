"""The last step for a file: its outputs are written or printed, once the journal has recorded them."""

from dataclasses import dataclass, replace
from pathlib import Path

from pii_ingest.mask.masker import Masked
from pii_ingest.mask.settings import Settings

from .records import FileOutcome, Task
from .storage.files import write_whole
from .storage.journal import FILE, OUTBOX, PRINTED, Journal
from .storage.keeping import set_aside_if_edited, set_mapping_aside


def destination_of(task: Task) -> str:
    if task.is_printed:
        return PRINTED
    return OUTBOX if task.outbox_names else FILE


@dataclass(frozen=True, repr=False)
class MaskedFile:
    """Masked, and waiting for its mapping to be saved."""

    task: Task
    outcome: FileOutcome
    masked: Masked
    contents: dict[Path, bytes]
    settings: Settings
    journal: Journal
    # The digests of copies as they were written. Any other that is in the way has been edited.
    copies: set[str]
    # Another mapping, which lies where the masked text goes and would restore it wrongly.
    misleading: Path | None

    def _record(self) -> None:
        result = self.outcome.result
        for content in self.contents.values():
            self.journal.given(
                content,
                destination_of(self.task),
                counts=result.counts,
                doubts=result.doubts.count,
                input_id=result.id,
                settings=self.settings,
            )

    def text_to_print(self) -> str:
        self._record()
        return self.contents[self.task.output].decode()

    def write(self) -> FileOutcome:
        self._record()
        earlier = set_mapping_aside(self.misleading) if self.misleading else None
        edited = []
        for path, content in self.contents.items():
            if not path.parent.is_dir():
                path.parent.mkdir(parents=True, exist_ok=True)
            if path not in self.task.untouched and (kept := set_aside_if_edited(path, self.copies)):
                edited.append(kept)
            write_whole(path, content)
        result = replace(self.outcome.result, edited_copies=tuple(edited), earlier_mapping=earlier)
        return replace(self.outcome, result=result)
