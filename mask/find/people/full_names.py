"""People. A name is grown from its surest word: a patronymic, initials or a first name."""

from collections.abc import Iterator

from ...records import Finding, Strength
from ...russian.idioms import IDIOM
from ...russian.lexicon import full_names, words
from ...text.passage import Passage
from ...text.tokens import Token
from ..goods import among_goods, is_measured, is_named_after
from .fields import find_in_fields
from .initials import from_initials
from .lone_names import as_sender, find_among_capitals, find_introduced, from_dictionary
from .name_reader import Extent, NameReader
from .surnames import could_be_name


def _is_particle(token: Token | None) -> bool:
    """Оглы, кызы."""
    return token is not None and token.word.text in words("patronymic_particles")


def _first_name_before(reader: NameReader, patronymic: int) -> int | None:
    token, given = reader.tokens[patronymic], reader.preceding(patronymic)
    if not given:
        return None
    first, after = patronymic - 1, reader.following(patronymic)
    if _is_particle(token):  # the word before it is the father's name
        earlier = reader.preceding(first)
        return first - 1 if earlier and could_be_name(earlier) else first
    if given.word.first:
        return None if _is_particle(after) else first
    # No list has this first name. With one after it, the "patronymic" is a surname: Бабич Ольга.
    if len(given.text) < 2 or not could_be_name(given) or (after and after.word.first):
        return None
    unconvincing = given.word.common and not reader.with_surname(first, patronymic, 4)
    return None if given.capital != token.capital or unconvincing else first


def _with_maiden_name(reader: NameReader, first: int, last: int) -> Extent | None:
    """Зотова (Лобова) Инна Павловна."""
    bracketed = first > 1 and (reader.passage.gap(first - 1), reader.passage.gap(first)) == (" (", ") ")
    return (
        (first - 2, last)
        if bracketed and reader.tokens[first - 2].capital and reader.free(first - 2)
        else None
    )


def _with_word_above(reader: NameReader, first: int, last: int) -> Extent | None:
    """A narrow column puts the surname on a line of its own, and it may be any word."""
    above = reader.preceding(first)
    if not above or reader.passage.gap(first).strip(" ") not in ("\n", "\v"):
        return None
    typed_alike = above.capital and above.text.isupper() == reader.tokens[first].text.isupper()
    lead = reader.passage.gap(first - 1)
    opens_line = any(edge in lead for edge in "\n\v|") or lead.strip()[-1:].isdigit()
    return (first - 1, last) if typed_alike and opens_line and could_be_name(above) else None


def _from_patronymic(reader: NameReader, index: int) -> Finding | None:
    if (first := _first_name_before(reader, index)) is None:
        return None
    extent = (
        _with_maiden_name(reader, first, index)
        or reader.with_surname(first, index, 1)
        or _with_word_above(reader, first, index)
        or reader.with_initial(first, index)
    )
    return reader.take(*extent, "name-patronymic", Strength.SURE)


def _is_used_otherwise(reader: NameReader, index: int) -> bool:
    """Whether a word that can be a first name is an abbreviation or an ordinary word here."""
    token, word = reader.tokens[index], reader.tokens[index].word
    if len(token.text) < 2 or (token.text.isupper() and (word.term or len(token.text) < 3)):
        return True
    if (
        word.common
        and not token.capital
        and ("NOUN" not in word.tags or word.lemmas.isdisjoint(full_names()))
    ):
        return True
    return any(
        IDIOM.match(reader.passage.folded, one.start) for one in (token, reader.preceding(index)) if one
    )


def _strange_word_after(reader: NameReader, index: int) -> bool:
    after = reader.following(index)
    return bool(after and after.capital and not after.word.common and reader.passage.gap(index + 1) == " ")


def _has_middle_name(reader: NameReader, index: int) -> bool:
    """Анна Мария Ковач, John F. Smith."""
    if _strange_word_after(reader, index) and reader.tokens[index + 1].word.first:
        return _strange_word_after(reader, index + 1)
    letter = reader.letter_after(index)
    is_initial = letter and letter.capital and reader.dotted(index + 1)
    return bool(is_initial and reader.tokens[index].word.latin and reader.following(index + 1))


def _as_heading(reader: NameReader, index: int) -> Finding | None:
    """Large letters put the first name and the surname on a line each, and the surname may be any word."""
    token, below = reader.tokens[index], reader.following(index)
    is_alone = all(reader.passage.gap(index + step).startswith("\n") for step in (1, 2))
    if not below or not is_alone or not reader.passage.gap(index).endswith("\n"):
        return None
    typed_alike = token.capital and below.capital and token.text.isupper() == below.text.isupper()
    is_name = typed_alike and could_be_name(below) and not below.word.place
    return reader.take(index, index + 1, "name-heading", Strength.LIKELY) if is_name else None


def _from_first_name(reader: NameReader, index: int) -> Finding | None:
    if _is_used_otherwise(reader, index):
        return None
    passage, token = reader.passage, reader.tokens[index]
    doubtful = token.word.common and not passage.capital_is_telling(index)
    if among_goods(passage, token.start) or is_measured(passage, token.end):
        least = 4
    elif token.capital:
        least = 2 if doubtful else 1
    else:
        least = 5 if token.word.common else 2
    if extent := reader.with_surname(index, index + _has_middle_name(reader, index), least):
        first, last = reader.with_the_rest(*extent)
        if last == index:
            last = reader.with_initial(first, last)[1]
        return reader.take(first, last, "name-first-and-last")
    first, last = reader.with_initial(index, index)
    if token.capital and not doubtful and first != last:
        return reader.take(first, last, "name-first-and-initial")
    return _as_heading(reader, index)


def _grown(passage: Passage) -> Iterator[Finding | None]:
    reader, tokens, particles = NameReader(passage), passage.tokens, words("patronymic_particles")
    candidates = [
        index
        for index, token in enumerate(tokens)
        if token.capital or token.word.name or len(token.text) == 1 or token.word.text in particles
    ]
    first_names = [i for i in candidates if tokens[i].word.first]
    for grow, indexes in (
        (_from_patronymic, [i for i in candidates if tokens[i].word.patronymic or _is_particle(tokens[i])]),
        (from_initials, [i for i in candidates if len(tokens[i].text) < 3]),
        (_from_first_name, first_names),
        (from_dictionary, [i for i in candidates if tokens[i].word.name]),
        (as_sender, first_names),
    ):
        yield from (grow(reader, index) for index in indexes if reader.free(index))


def find_people(passage: Passage) -> Iterator[Finding]:
    people = [name for name in _grown(passage) if name and not is_named_after(passage, name.start)]
    people += [*find_in_fields(passage), *find_introduced(passage)]
    yield from people
    yield from find_among_capitals(passage, people)
