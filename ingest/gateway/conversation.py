"""A conversation, masked in the order in which it grew, so that a new turn changes no earlier one."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.labels.legend import legend
from pii_ingest.mask.labels.syntax import sightings
from pii_ingest.mask.link.people import SAME_TEXT
from pii_ingest.mask.masker import Masked, recognize
from pii_ingest.mask.records import Finding

from .json_text import is_json
from .memory import Memory, digest_of
from .model_words import ModelWords
from .quotes import Quotes
from .together import MaskedPieces, Piece, mask_together

_CONTEXT_CHARACTERS = 120
_FINDING_BYTES = 300


class Turn(NamedTuple):
    pieces: list[Piece]
    is_from_model: bool = False
    words: ModelWords | None = None  # for a turn of the model's: what it really wrote


class MaskedTurn(NamedTuple):
    texts: dict[Piece, str]
    legend: str


@dataclass(repr=False)
class _Exchange:
    """A reply of the model's, and what the client added after it. It is masked as one document."""

    turns: list[Turn]
    pieces: list[Piece] = field(default_factory=list)  # those to mask
    recalled: dict[Piece, str] = field(default_factory=dict)  # the model's own words for the others
    context: str = ""  # the end of those words, since «Назовите ваш ИНН» explains the reply


def check_identifiers(identifiers: set[str], masking: Masking) -> None:
    """They go up unmasked, so one that holds a known value stops the request."""
    masking.check("\n\n".join(sorted(identifiers)), "the request, so nothing was sent")


def _grouped_by_exchange(turns: list[Turn]) -> list[list[Turn]]:
    starts = [
        at for at in range(1, len(turns)) if turns[at].is_from_model and not turns[at - 1].is_from_model
    ]
    return [turns[start:end] for start, end in pairwise([0, *starts, len(turns)])]


def _ending(text: str) -> str:
    line = text.rstrip().rpartition("\n")[2]
    return line if len(line) <= _CONTEXT_CHARACTERS else line[-_CONTEXT_CHARACTERS:].partition(" ")[2]


class Conversation:
    """Holds the mapping. Only one request at a time may use it."""

    def __init__(self, prepared: Prepared, findings: Memory[list[Finding]], caller: str) -> None:
        """`findings` spare the costly part of masking when a conversation is built again."""
        self._masking = Masking(prepared)
        self._findings, self._caller = findings, caller
        self._checked_identifiers: set[str] = set()
        self.mapping = self._masking.mapping
        self.quotes = Quotes()
        self.turns: list[MaskedTurn] = []
        self.counts: Counter[str] = Counter()
        self.doubts = 0
        # Settings, such as `user`, that had something hidden. The mapping holds their values too.
        self.personal_settings: set[Piece] = set()

    def _mask_document(self, document: str, start: int) -> Masked:
        """Nothing new is looked for before `start`."""
        key = digest_of(self._caller, document)
        if (found := self._findings.get(key)) is None:
            found = recognize(document, self._masking.prepared.settings_for(document).settings)
            self._findings.put(key, found, _FINDING_BYTES * len(found))
        found = [finding for finding in found if finding.end > start]
        masked = self._masking.mask(document, found, legend=False).masked
        for replacement in masked.replacements:
            # A conversation is one text, so a later «Грач Олег Ильич» may complete an earlier «Грач».
            if (entry := self.mapping.labels.get(replacement.text)) and entry.type == "PERSON":
                entry.extra[SAME_TEXT] = True
        return masked

    def _mask(self, exchange: _Exchange) -> MaskedPieces:
        pieces = [Piece("", exchange.context), *exchange.pieces] if exchange.context else exchange.pieces
        return mask_together(pieces, partial(self._mask_document, start=len(exchange.context)))

    def _with_recalled_words(self, turns: list[Turn]) -> _Exchange:
        exchange = _Exchange(turns)
        for turn in turns:
            for piece in turn.pieces:
                if turn.words and (written := turn.words.recall(piece.text, self.mapping)):
                    exchange.recalled[piece] = written
                else:
                    exchange.pieces.append(piece)
        for written in exchange.recalled.values():
            labels = [seen.label for seen in sightings(written)]
            # A label that the model made up must not be given to someone later.
            self.mapping.verbatim.update(label for label in labels if label not in self.mapping.labels)
            self.counts.update(entry.type for entry in map(self.mapping.labels.get, labels) if entry)
        prose = [text for text in exchange.recalled.values() if not is_json(text)]
        # A text of the client's that is the same as the context must not be taken for it.
        if prose and not is_json(ending := _ending(prose[-1])) and Piece("", ending) not in exchange.pieces:
            exchange.context = ending
        return exchange

    def _keep(self, exchange: _Exchange, masked: MaskedPieces) -> None:
        wants_legend = self._masking.prepared.options.legend
        for turn in exchange.turns:
            recalled = exchange.recalled if turn.is_from_model else {}
            texts = {piece: recalled.get(piece) or masked.texts[piece] for piece in turn.pieces}
            note = legend("\n".join(texts.values()), self.mapping) if wants_legend else ""
            self.turns.append(MaskedTurn(texts, note))
        self.quotes.add_sent(masked.edited)
        self.counts += masked.counts
        self.doubts += masked.doubts

    def extend(self, turns: list[Turn], settings: list[Piece]) -> MaskedPieces:
        """Masks the turns that one request adds, and gives that request's settings masked."""
        exchanges: list[_Exchange] = []
        results: list[MaskedPieces] = []
        first, *later = _grouped_by_exchange(turns)
        # The settings come second, as in the first request, so that their labels never shift.
        for group in (first, [Turn(settings)], *later):
            exchanges.append(self._with_recalled_words(group))
            results.append(self._mask(exchanges[-1]))
        # None of these turns has left yet, so what a later one revealed is hidden in the earlier ones too.
        last_with_values = max((at for at, result in enumerate(results) if result.counts), default=0)
        for at in range(last_with_values):
            again = self._mask(exchanges[at])
            results[at] = max(results[at], again, key=lambda result: result.hidden_characters)
        del exchanges[1]
        masked_settings = results.pop(1)
        self.personal_settings |= {one for one, text in masked_settings.texts.items() if text != one.text}
        for exchange, result in zip(exchanges, results, strict=True):
            self._keep(exchange, result)
        return masked_settings

    def check_new_identifiers(self, identifiers: set[str]) -> None:
        if new := identifiers - self._checked_identifiers:
            check_identifiers(new, self._masking)
            self._checked_identifiers |= new
