"""Names with no other part beside them, where one fact makes them likely. The tagger judges the rest."""

from collections.abc import Iterator

from ...records import Finding, Strength
from ...russian.idioms import AT_PLACE
from ...text.passage import Passage
from ..goods import among_goods, is_eponym
from .name_reader import NameReader
from .surnames import could_be_name

_LONG_REGISTER = 20


def from_dictionary(reader: NameReader, index: int) -> Finding | None:
    """A word that can only be a name: Ветрова, Сашей."""
    passage, token = reader.passage, reader.tokens[index]
    word = token.word
    if not token.capital or not word.name or word.common or word.latin or word.company or token.is_acronym:
        return None
    is_guessed = not word.lemmas and passage.entity_kinds.get(index) != "PER"
    is_place = word.place and (not word.first or AT_PLACE.search(passage.before(token.start, 12)))
    if is_guessed or is_place or among_goods(passage, token.start) or is_eponym(passage, token.start):
        return None
    return reader.take(*reader.with_the_rest(index, index), "name-dictionary", Strength.GUESS)


def find_among_capitals(passage: Passage, people: list[Finding]) -> Iterator[Finding]:
    """A register that lost its rows scatters the parts of names, but they are its only words in capitals."""
    if len(people) < _LONG_REGISTER:
        return
    named = {index for finding in people for index in passage.token_range(finding.start, finding.end)}
    capitals = [i for i, token in enumerate(passage.tokens) if len(token.text) > 2 and token.text.isupper()]
    rest = [passage.tokens[index] for index in capitals if index not in named]
    if len(capitals) > _LONG_REGISTER and len(rest) < 0.5 * len(capitals):
        for token in rest:
            if not token.word.latin and could_be_name(token):
                yield Finding(token.start, token.end, "PERSON", "like-other-capitals", Strength.LIKELY)
