"""Names, filed by their parts, so that a mention finds those that it fits."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..russian.declension import Part
from ..russian.latin import CyrillicWords, cyrillic_first_name
from ..russian.lexicon import full_names
from ..russian.morphology import CACHED_WORDS
from ..russian.names import Name, parse_name
from .namesakes import MOST_NAMESAKES

# What each part of a name may be in the nominative. An initial is its one letter.
Parts = dict[Part, tuple[str, ...]]
_PARTS = tuple(Part)


@dataclass(slots=True, eq=False)
class Bearer:
    """Whoever bears a name. Full namesakes are one bearer, until their facts tell them apart."""

    name: Name  # the best mention
    parts: Parts = field(default_factory=dict)  # from all the mentions


def quality(name: Name) -> tuple[int, ...]:
    """The best mention stands for the person: the fullest, Cyrillic, of a sure gender, nominative."""
    return name.fullness, not name.text.isascii(), -len(name.genders), name.case == 0, not name.text.isupper()


def best_of(names: list[Name]) -> Name:
    """With the gender that any of the mentions shows: Шульц Е.А. is a man if he is also Шульцу."""
    best = max(names, key=quality) if len(names) > 1 else names[0]
    if len(best.genders) == 1 or best.hers_or_his:
        return best
    shown = {name.genders for name in names if len(name.genders) == 1}
    return replace(best, genders=shown.pop()) if len(shown) == 1 else best


@lru_cache(CACHED_WORDS)
def _with_full_names(first_names: tuple[str, ...]) -> tuple[str, ...]:
    """Катя may be Екатерина."""
    return (*first_names, *(full for name in first_names for full in sorted(full_names().get(name, ()))))


def is_initial(spellings: tuple[str, ...]) -> bool:
    return len(spellings[0]) == 1


def _agree(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    if is_initial(ours) or is_initial(theirs):
        return not {word[0] for word in ours}.isdisjoint(word[0] for word in theirs)
    return any(map(theirs.__contains__, ours))


def _drawers(parts: Parts) -> list[list[str]]:
    """Where such a name is filed, from the most particular kind of drawer to the least."""
    surnames, firsts, fathers = (parts.get(part, ()) for part in _PARTS)
    whole = [(part, words) for part in _PARTS if (words := parts.get(part)) and not is_initial(words)]
    drawers = [
        [f"{surname}/{first[0]}" for surname in surnames if len(surname) > 1 for first in firsts],
        *([part + word for word in words] for part, words in whole),
        [f"{first[0]}.{father[0]}." for first in firsts for father in fathers],
    ]
    return list(filter(None, drawers))


class Register:
    def __init__(self) -> None:
        # By a whole name's key, and by the drawers of its parts.
        self._filed: dict[str, tuple[Bearer, ...]] = {}
        self._words = CyrillicWords()

    def note_spelling(self, name: Name) -> None:
        """Lets a Latin spelling of these words, met earlier or later, be read as them."""
        for piece in name.pieces:
            for word in piece.nominatives[:2]:
                self._words.add(word)

    def parts_of(self, name: Name) -> Parts:
        parts: Parts = {}
        for piece in name.pieces:
            words = piece.nominatives
            if words[0].isascii() and not piece.initial:
                words += (self._words.in_cyrillic(words[0]) or cyrillic_first_name(words[0]) or words[0],)
            if piece.part is Part.FIRST:
                words = _with_full_names(words)
            if piece.part in parts:  # a maiden name, or a long foreign one
                if piece.initial or is_initial(parts[piece.part]):
                    continue
                words += parts[piece.part]
            parts[piece.part] = words
        return parts

    def file(self, bearer: Bearer, name: Name) -> None:
        """Files one more mention, which may tell more of the name."""
        if bearer.name is not name and quality(name) > quality(bearer.name):
            bearer.name = name
        for part, words in self.parts_of(name).items():
            if part not in bearer.parts or (is_initial(bearer.parts[part]) and not is_initial(words)):
                bearer.parts[part] = words
        for drawer in ([name.key], *_drawers(bearer.parts)):
            for key in drawer:
                filed = self._filed.get(key, ())
                if len(filed) <= MOST_NAMESAKES and bearer not in filed:
                    self._filed[key] = (*filed, bearer)

    def _fits(self, name: Name, parts: Parts, bearer: Bearer) -> bool:
        if set(name.genders).isdisjoint(bearer.name.genders):
            return False
        if not all(
            _agree(words, bearer.parts[part]) for part, words in parts.items() if part in bearer.parts
        ):
            return False
        # A fuller name fits a shorter one only if that has a surname and more.
        return (
            len(bearer.parts) > 1 and Part.SURNAME in bearer.parts
        ) or name.fullness <= bearer.name.fullness

    def _by_parts(self, name: Name) -> list[Bearer]:
        parts = self.parts_of(name)
        drawers = _drawers(parts)
        # Антон Юрьевич may be Кривошеин А.Ю., whom only the drawer of initials holds.
        by_initials = drawers[-1:] if Part.SURNAME not in parts and len(drawers) == 3 else []
        for drawer in drawers[:1] + by_initials:
            filed = dict.fromkeys(bearer for key in drawer for bearer in self._filed.get(key, ()))
            if len(filed) > MOST_NAMESAKES:
                return []
            if fits := [bearer for bearer in filed if self._fits(name, parts, bearer)]:
                # One that has every part of the mention beats one that merely does not contradict it.
                return [bearer for bearer in fits if parts.keys() <= bearer.parts.keys()] or fits
        return []

    def fitting(self, name: Name) -> list[Bearer]:
        """Those whom the mention may mean."""
        same = [one for one in self._filed.get(name.key, ()) if set(name.genders) & set(one.name.genders)]
        if (
            fits := [one for one in same if one.name.genders == name.genders][:1]
            or same
            or self._by_parts(name)
        ):
            return fits
        # A lone word may be a surname that looks like a first name, or the other way round.
        other_parts = [part for part in Part if part not in name.order] if len(name.pieces) == 1 else []
        readings = (parse_name(name.text, genders=name.genders, order=(part,)) for part in other_parts)
        return next(filter(None, map(self._by_parts, readings)), [])

    def bearer_of(self, name: Name) -> Bearer:
        """The only one who fits, or a new one."""
        fits = self.fitting(name)
        bearer = fits[0] if len(fits) == 1 else Bearer(name)
        tells_more = len(name.pieces) > 1 and any(piece.part not in bearer.parts for piece in name.pieces)
        if not bearer.parts or tells_more or quality(name) > quality(bearer.name):
            self.file(bearer, name)
        return bearer


def _is_plain(name: Name) -> bool:
    """Three words that each read one way. Two such names are one only if their keys are."""
    if name.order != _PARTS or len(name.genders) > 1 or name.text.isascii():
        return False
    surname, first, patronymic = (piece.nominatives for piece in name.pieces)
    are_single = len(surname) == len(first) == len(patronymic) == 1
    return are_single and len(first[0]) > 1 and len(patronymic[0]) > 1 and first[0] not in full_names()


def _needing_register(names: list[Name]) -> list[Name]:
    """The names that are not plain, and the plain ones that those may mean. In a long list they are few."""
    others = {name for name in names if not _is_plain(name)}
    wanted: set[str] = set()
    for name in others:
        spelt_out = [piece for piece in name.pieces if not piece.initial]
        if not spelt_out or any(piece.nominatives[0].isascii() for piece in spelt_out):
            return names
        surnames = [piece for piece in spelt_out if piece.part is Part.SURNAME]
        wanted.update(*(_with_full_names(piece.nominatives) for piece in surnames or spelt_out))
    return [name for name in names if name in others or not wanted.isdisjoint(name.key.split(" "))]


def by_bearer(names: dict[int, Name]) -> list[list[int]]:
    """The mentions of one text, as indexes, in groups that each mean one name."""
    register = Register()
    # The fullest names go first, so that shorter ones have something to join.
    filed = sorted(_needing_register(list(dict.fromkeys(names.values()))), key=quality, reverse=True)
    for name in filed:
        register.note_spelling(name)
    bearers = {name: register.bearer_of(name) for name in filed}
    groups: dict[Bearer | str, list[int]] = {bearer: [] for bearer in bearers.values()}
    for index, name in names.items():
        groups.setdefault(bearers.get(name) or name.key, []).append(index)
    return list(groups.values())
