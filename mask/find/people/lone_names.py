"""Names with no other part beside them, where one fact makes them likely. The tagger judges the rest."""

import re
from collections.abc import Iterator

from ...records import Finding, Strength
from ...russian.idioms import AT_PLACE
from ...russian.lexicon import words
from ...text.passage import Passage
from ..goods import among_goods, is_eponym, is_measured
from .name_reader import NameReader
from .surnames import could_be_name

_LONG_REGISTER = 20
_INTRODUCES_A_SURNAME = re.compile(r"(?:урожд(?:\.|енн\w\w)|в девичестве|девичья фамилия|по фамилии) (?=\w)")


def from_dictionary(reader: NameReader, index: int) -> Finding | None:
    """A word that can only be a name: Ветрова, Сашей."""
    passage, token = reader.passage, reader.tokens[index]
    word = token.word
    if not token.capital or not word.name or word.common or word.latin or word.company or token.is_acronym:
        return None
    is_guessed = not word.lemmas and passage.entity_kinds.get(index) != "PER"
    is_place = word.place and (not word.first or AT_PLACE.search(passage.before(token.start, 12)))
    is_a_thing = among_goods(passage, token.start) or (is_measured(passage, token.end) and not word.surname)
    if is_guessed or is_place or is_a_thing or is_eponym(passage, token.start):
        return None
    return reader.take(*reader.with_the_rest(index, index), "name-dictionary", Strength.GUESS)


def as_sender(reader: NameReader, index: int) -> Finding | None:
    """A first name that is an ordinary word too, and does what only people do: Надежда прислала."""
    token, verb = reader.tokens[index], reader.following(index)
    if not token.text.istitle() or not verb or not {"VERB", "past", "sing"} <= verb.word.tags:
        return None
    is_sender = not verb.word.lemmas.isdisjoint(words("dative")) and not token.word.place
    return reader.take(index, index, "name-of-sender", Strength.SURE) if is_sender else None


def find_introduced(passage: Passage) -> Iterator[Finding]:
    for cue in passage.word_matches(_INTRODUCES_A_SURNAME):
        for token in passage.tokens_in(cue.end(), cue.end() + 1):
            if token.capital:
                yield Finding(token.start, token.end, "PERSON", "introduced-surname", Strength.SURE)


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
