"""What became of a file in earlier runs, under its present mapping or another."""

from dataclasses import replace
from pathlib import Path

from pii_ingest.mask.labels.mapping import Mapping

from ..records import Task
from ..storage import mappings, naming
from ..storage.files import stamp
from ..storage.numbers import highest, numbers_in
from .ledger import Ledger
from .ledgers_above import LedgersAbove
from .stale import StaleOutputs


class FileHistory:
    def __init__(self, outputs: StaleOutputs, label_types: set[str]) -> None:
        self._outputs, self._label_types = outputs, label_types
        self._above = LedgersAbove()

    def _masked_texts(self, task: Task, ledger: Ledger) -> set[Path]:
        # A run that was killed, or kept another ledger, gave the file the id that it would get now.
        in_outbox = self._outputs.with_id(mappings.input_id(task, stamp(task.source), Mapping()))
        paths = (naming.masked_beside(task.source), *ledger.outputs_of(task.source), *in_outbox)
        return {path for path in paths if path.name.endswith(naming.MASKED)}

    def added_to(self, task: Task, ledger: Ledger) -> Task:
        """The task, with the numbers that it may not give and the copies that nobody has edited."""
        source = task.source
        task = replace(task, untouched=ledger.untouched_outputs(source))
        if not task.mapping:
            return task
        earlier = (task.mapping, ledger.mapping_of(source), naming.mapping_beside(source))
        recorded = self._above.numbers_given(*earlier)
        shown = numbers_in(self._masked_texts(task, ledger) - task.untouched, self._label_types)
        counters = highest(recorded, shown)
        if counters != recorded:  # the text that shows them is about to go
            ledger.record_numbers(task.mapping, counters)
        return replace(task, counters=counters)
