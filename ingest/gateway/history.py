"""Finds the conversation that a request continues. A client names none: it sends all the turns again."""

from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, chain

from pii_ingest.extract.records import MEGABYTE
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.records import Finding

from .conversation import Conversation, Turn
from .memory import Memory, digest_of
from .model_words import ModelWords, Written
from .together import MaskedPieces, Piece

_HOUR = 3600
# Rough sizes in memory: of an empty conversation, and of each character and label in it.
_CONVERSATION_BYTES, _CHARACTER_BYTES, _LABEL_BYTES = 20_000, 8, 4000


@dataclass(frozen=True)
class Memories:
    # These three hold personal data.
    conversations: Memory[Conversation] = field(default_factory=partial(Memory, 256 * MEGABYTE, _HOUR))
    findings: Memory[list[Finding]] = field(default_factory=partial(Memory, 32 * MEGABYTE, _HOUR))
    file_texts: Memory[str] = field(default_factory=partial(Memory, 64 * MEGABYTE, _HOUR))
    # These hold only digests, and what the upstream wrote.
    sent_requests: Memory[bool] = field(default_factory=partial(Memory, 16 * MEGABYTE, 24 * _HOUR))
    model_words: Memory[Written] = field(default_factory=partial(Memory, 64 * MEGABYTE, 24 * _HOUR))

    def forget_old(self) -> None:
        for memory in vars(self).values():
            memory.forget_old()


class History:
    """One request's turns. Only a request with this caller and all these turns can reach their mapping."""

    def __init__(self, turns: list[Turn], memories: Memories, caller: str) -> None:
        """`caller` stands for the client's credentials."""
        self._memories, self._caller = memories, caller
        digests = [digest_of(str(turn.is_from_model), *chain.from_iterable(turn.pieces)) for turn in turns]
        # The key at N stands for the first N turns.
        self._keys = list(accumulate(digests, digest_of, initial=caller))
        self._turns: list[Turn] = []
        # The model's words are kept under the client's turn that they answer. The preamble counts as one.
        for turn, digest in zip(turns, digests, strict=True):
            if not turn.is_from_model:
                self.reply_words = ModelWords(memories.model_words, caller + digest)
            self._turns.append(turn._replace(words=self.reply_words) if turn.is_from_model else turn)

    def _take_earlier(self, settings: list[Piece]) -> Conversation | None:
        for key in reversed(self._keys):
            earlier = self._memories.conversations.take(key)
            # With other personal settings it may be another user's, who happened to write the same.
            if earlier and earlier.personal_settings.issubset(settings):
                return earlier
        return None

    def mask(self, settings: list[Piece], prepared: Prepared) -> tuple[Conversation, MaskedPieces]:
        """Gives the conversation with all its turns masked, and the settings masked."""
        conversation = self._take_earlier(settings)
        conversation = conversation or Conversation(prepared, self._memories.findings, self._caller)
        # After an edit or a long pause, the earlier requests are masked again one by one, to the same result.
        for end in range(len(conversation.turns) + 1, len(self._turns)):
            if self._memories.sent_requests.get(self._keys[end]):
                conversation.extend(self._turns[len(conversation.turns) : end], settings)
        return conversation, conversation.extend(self._turns[len(conversation.turns) :], settings)

    def keep(self, conversation: Conversation) -> None:
        """Call it once the upstream has the request, and the reply needs the mapping no more."""
        characters = sum(len(piece.text) for turn in self._turns for piece in turn.pieces)
        size = _CHARACTER_BYTES * characters + _LABEL_BYTES * len(conversation.mapping.labels)
        self._memories.sent_requests.put(self._keys[-1], True)
        self._memories.conversations.put(self._keys[-1], conversation, _CONVERSATION_BYTES + size)
