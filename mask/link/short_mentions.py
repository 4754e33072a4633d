"""A mention of one word is read as a form of a fuller name in its text, where it can be.

By itself Аветисяну may be a woman's accusative. Beside Аветисян Гарик Самвелович it is his dative.
"""

from collections.abc import Callable, Iterator

from ..russian.declension import POSSESSIVE, Part, readings
from ..russian.letters import fold
from ..russian.names import Name, Piece, parse_name

# A nominative, the part that it is, and its bearer's gender.
_Borne = set[tuple[str, Part, str]]


def _only_word(name: Name) -> Piece | None:
    """Of a name that has one word, with or without initials."""
    spelt_out = [piece for piece in name.pieces if not piece.initial]
    return spelt_out[0] if len(spelt_out) == 1 else None


def _other_readings(name: Name, word: Piece, borne: _Borne) -> Iterator[Name]:
    # A gender that the sentence has told is not doubted.
    genders = "mf" if parse_name(name.text).genders == name.genders else name.genders
    for part in (Part.SURNAME, Part.FIRST) if len(name.pieces) == 1 else (word.part,):
        for nominative, gender, case, rank in readings(fold(name.text[word.start : word.end]), part):
            # Орлова is a woman's name of her own, however many men are called Орлов.
            if rank >= POSSESSIVE and gender in genders and (nominative, part, gender) in borne:
                read = word._replace(part=part, nominatives=(nominative,))
                pieces = tuple(read if piece is word else piece for piece in name.pieces)
                yield Name(name.text, pieces, gender, case, name.key.replace(word.nominatives[0], nominative))


def like_fuller_names(names: list[Name], case_needed: Callable[[int], int]) -> list[Name]:
    """`case_needed` takes the index of a name."""
    short = {index: word for index, name in enumerate(names) if (word := _only_word(name))}
    if not short:
        return names
    borne: _Borne = {
        (piece.nominatives[0], piece.part, name.genders)
        for name in set(names)
        for piece in name.pieces
        if len(name.pieces) > 1
    }
    reread = list(names)
    for index, word in short.items():
        name = names[index]
        if any((one, word.part, gender) in borne for one in word.nominatives for gender in name.genders):
            continue
        # What reads well as a nominative, such as Ярослава, is another's form only if the sentence says so.
        fitting = [
            other
            for other in _other_readings(name, word, borne)
            if name.case or not other.case or other.case == case_needed(index)
        ]
        if len({(other.key, other.genders) for other in fitting}) == 1:
            reread[index] = fitting[0]
    return reread
