"""Drops the words that change no case, so that the rules see a plainer sentence."""

from itertools import pairwise

from . import valency
from .sentence import NOTHING, SentenceWord, Words, first_clause, last_verb, starts_with_thing
from .valency import PREPOSITIONS

_FILLERS = frozenset(
    "ни ли также тоже уже еще было будет был была были будут бы именно только начиная судя исходя".split()
)
_EMPHATIC = ("сам", "сама", "самого", "самому", "самим", "самой", "скорее")


def is_filler(word: SentenceWord) -> bool:
    has_a_part = word in valency.IMPERSONAL or word in PREPOSITIONS or word in (*valency.OBLIGED, "это")
    return not has_a_part and (word in _FILLERS or word in _EMPHATIC or word.mostly("ADVB", "PRCL"))


def without_fillers(clause: Words) -> Words:
    return [word for word in clause if not is_filler(word) or (word.can_be("COMP") and word not in _FILLERS)]


def with_infinitive_last(after: Words) -> Words:
    """«_ платить отказался» reads as «_ отказался платить»."""
    first, second = [*after, NOTHING, NOTHING][:2]
    governs = (
        second.mostly("VERB") or second in valency.IMPERSONAL or second in valency.MODALS | valency.OBLIGED
    )
    return [second, first, *after[2:]] if first.mostly("INFN") and governs else after


def without_description(after: Words) -> Words:
    """«_, уволенный в мае, получил» reads as «_ получил»."""
    if after[:1] == [","] and len(after) > 1 and after[1].can_be("PRTF") and "," in after[2:]:
        return after[after.index(SentenceWord(","), 2) + 1 :]
    return after


def _with_absence(after: Words) -> Words:
    """«_ не было на месте» and «_ в тот день не было» read as «_ нет»."""
    clause = first_clause(after)
    for at, pair in enumerate(pairwise(clause)):
        if (
            pair in (("не", "было"), ("не", "будет"))
            and last_verb(clause[:at] + clause[at + 2 : at + 3]) is None
        ):
            is_bare = not at or (
                clause[0] in PREPOSITIONS and not starts_with_thing(clause[at + 2 :], "gent")
            )
            return [SentenceWord("нет"), *after[at + 2 :]] if is_bare else after
    return after


def simplified(after: Words) -> Words:
    """The words after a name, less what stands before the verb and would be taken for it."""
    after = _with_absence(after)
    rest = after[1:] if after[:1] == ["не"] else after
    first, second, third = [*rest, NOTHING, NOTHING, NOTHING][:3]
    if first == "будет" and second.mostly("INFN"):
        return [SentenceWord("сможет"), *rest[1:]]  # without «будет», the infinitive would read as an order
    if first in valency.MODALS and second == "быть" and third.mostly("PRTS"):
        return rest[2:]  # «_ может быть отказано»
    if first == "это" and (second in valency.IMPERSONAL or third in valency.IMPERSONAL):
        return rest[1:]  # «_ это неудобно»
    is_compared = second in ("всех", "других", "остальных", "всего") and third.mostly("VERB")
    is_adverb = first in valency.IMPERSONAL and (first.can_be("ADVB") or first.can_be("COMP"))
    if is_adverb and (second.mostly("VERB", "ADJS", "PRTS") or is_compared) and second not in _FILLERS:
        return rest[1 + is_compared :]  # «_ лучше подходит», «_ рано ушёл»
    return after
