"""Companies whose name stands beside a noun such as завод, банк or клиника."""

import re
from collections.abc import Iterator

from ...records import Finding, Span, Strength
from ...text.passage import Passage
from ...text.tokens import Token
from .names import (
    heads_quoted_name,
    is_adjective,
    is_business_noun,
    is_company_name,
    is_plain_phrase,
    is_quoted,
    name_at,
    name_before,
    opens_line,
    small_name_at,
)

_OF_A_PLACE = re.compile(r"(?<!иче)(?<!ерче)(?<!ицин)(?<!сель)(?<!тель)(?<!город)(?<!дет)[сц]к\w{2,3}$")
_NOT_A_BUSINESS = re.compile(r"\b(?:на базе|по сети|в сети)$")
# How a caller says who is calling.
_SELF = re.compile(r"(?:: |алло |день |здравствуйте |это )(?:\w+(?:ая|ий|ое) )?$")
_NAME_LINE = re.compile(r"\n([А-ЯЁA-Z][\w-]+(?: [\w-]+){0,2}), $")
_COMMA = re.compile(r"[»\"]?(?:,| и)(?= )")
_GENERIC = re.compile(r"супермаркет|компани|фирм|организаци|магазин|банк|групп|команд")
_ALWAYS_NAMED = ("банк", "завод", "фабрик")


def _phrase_start(passage: Passage, index: int) -> int:
    """The capitalised adjective before a noun, or else the noun."""
    tokens, first = passage.tokens, index
    while first > index - 3 and passage.gap(first) in (" ", "\n") and is_adjective(tokens[first - 1]):
        first -= 1
    while first < index and not tokens[first].capital:
        first += 1
    return first


def _phrase_end(passage: Passage, index: int) -> int:
    """The last of the genitives after a noun, or else the noun."""
    tokens, last = passage.tokens, index
    while last < index + 3 and passage.gap(last + 1) in (" ", "\n") and not tokens[last + 1].capital:
        tags = tokens[last + 1].word.tags
        a_person = "anim" in tags and "inan" not in tags
        if "gent" not in tags or a_person or not tags.isdisjoint(("PREP", "CONJ", "Apro", "VERB")):
            break
        last += 1
    return last


def _name_after(passage: Passage, index: int) -> Iterator[Span]:
    noun = passage.tokens[index]
    span = name_at(passage, noun.end) if passage.text[noun.end : noun.end + 1].isspace() else None
    if not span or _NOT_A_BUSINESS.search(passage.before(noun.end, 12)):
        return
    # With a capital of its own the noun is part of the name: Клиника Аврора.
    stands_out = passage.capital_is_telling(index) or (noun.capital and opens_line(passage, index))
    in_name = stands_out and not is_quoted(passage, span) and not _GENERIC.match(noun.word.text)
    if in_name and is_company_name(passage, span, ordinary_words=True):
        yield noun.start, span[1]
    yield span


def _small_name_after(passage: Passage, index: int) -> Iterator[Span]:
    """A transcript has no capitals: «в салоне енисей автотрейд», «компания тёплый дом»."""
    noun = passage.tokens[index]
    if passage.gap(index + 1) != " " or passage.tokens[index + 1].capital:
        return
    if passage.is_typed_small(noun.start) and (span := small_name_at(passage, noun.end + 1)):
        name = passage.tokens_in(*span)
        strange = any(token.word.unknown and len(token.text) > 5 for token in name)
        a_title = "nomn" in noun.word.tags and len(name) > 1 and {"ADJF", "nomn"} <= name[0].word.tags
        if strange or (a_title and _SELF.search(passage.before(noun.start))):
            yield span


def _name_after_phrase(passage: Passage, index: int) -> Iterator[Span]:
    """Магазин детской одежды Умка, but not «компания перевела Иванову»."""
    last = _phrase_end(passage, index)
    if last > index and (span := name_at(passage, passage.tokens[last].end)):
        no_person = all(not token.word.name or token.word.common for token in passage.tokens_in(*span))
        if is_quoted(passage, span) or (no_person and passage.gap(last + 1) == " "):
            yield span


def _name_before_comma(passage: Passage, index: int) -> Iterator[Span]:
    """Будьте бодры, сеть аптек."""
    noun = passage.tokens[index]
    describes = passage.gap(index) == ", " and not noun.capital and "nomn" in noun.word.tags
    if describes and (line := _NAME_LINE.search(passage.text, max(0, noun.start - 50), noun.start)):
        yield line.span(1)


def _whole_phrase(passage: Passage, index: int) -> Iterator[Span]:
    """Орский завод резервуаров."""
    tokens, first = passage.tokens, _phrase_start(passage, index)
    if first == index:
        return
    fills_field = passage.gap(first) == ": " and tokens[first + 1].word.text.startswith(_ALWAYS_NAMED)
    if fills_field or passage.capital_is_telling(first) or _OF_A_PLACE.search(tokens[first].word.text):
        yield tokens[first].start, tokens[_phrase_end(passage, index)].end


def _name_of_bank(passage: Passage, index: int) -> Iterator[Span]:
    """Модуль Банк."""
    noun, before = passage.tokens[index], passage.tokens[index - 1]
    if noun.capital and noun.word.text.startswith("банк") and passage.gap(index) == " " and before.capital:
        stands_out = not before.word.common or passage.capital_is_telling(index - 1)
        if stands_out and (span := name_before(passage, noun.start - 1)):
            yield span[0], noun.end


# The first that gives a company's name wins.
_PLACES = (
    _name_after,
    _small_name_after,
    _name_after_phrase,
    _name_before_comma,
    _whole_phrase,
    _name_of_bank,
)


def _named_after_a_place(passage: Passage, index: int) -> Span | None:
    """«В банке Катунь»: a mere place would be in the genitive, or have a preposition."""
    if (
        passage.gap(index + 1) != " "
        or passage.tokens[index].capital
        or "nomn" in passage.tokens[index].word.tags
    ):
        return None
    name = passage.tokens[index + 1]
    is_nominative = name.text.istitle() and name.word.place and name.word.text in name.word.lemmas
    return (name.start, name.end) if is_nominative and passage.gap(index + 2)[:1] in ",.\n" else None


def _rest_of_list(passage: Passage, noun: Token, first: Span) -> Iterator[Span]:
    """Сети Станичник, Погребок и ЮгМаркет."""
    span: Span | None = first
    while (
        span
        and "plur" in noun.word.tags
        and "nomn" in noun.word.tags
        and (comma := _COMMA.match(passage.text, span[1]))
    ):
        span = name_at(passage, comma.end())
        if (
            not span
            or not is_company_name(passage, span, ordinary_words=True)
            or passage.tokens_in(*span)[0].word.name
        ):
            return
        yield span


def _beside_business_noun(passage: Passage, index: int) -> Iterator[Finding]:
    if river := _named_after_a_place(passage, index):
        yield Finding(*river, "ORG", "business-noun", Strength.GUESS)
    for span in (span for place in _PLACES for span in place(passage, index)):
        if not is_plain_phrase(passage, span) and is_company_name(passage, span, ordinary_words=True):
            for listed in (span, *_rest_of_list(passage, passage.tokens[index], span)):
                yield Finding(*listed, "ORG", "business-noun", Strength.CUED)
            return


def find_by_business_nouns(passage: Passage) -> Iterator[Finding]:
    for index, token in enumerate(passage.tokens):
        if is_business_noun(token) or (token.word.unknown and heads_quoted_name(passage, token)):
            yield from _beside_business_noun(passage, index)
