"""How likely a word is to be the surname of the given names beside it."""

import re

from ...russian.declension import Part
from ...russian.endings import RUSSIAN_SURNAME
from ...russian.lexicon import words
from ...russian.name_readings import likely_readings
from ...russian.parties import PARTY
from ...russian.vocabulary import Word, listed_as_surname
from ...text.name_headers import NAME_COLUMN
from ...text.passage import Passage
from ...text.tables import FIELD_NAME
from ...text.tokens import Token

_ABSTRACT = re.compile(r"(?:[нт]ие|ция|ство|ость)$")
_PARTY = re.compile(f"{PARTY}|сторон|работник")
_ADDRESSING = re.compile(
    r"уважаем|дорог|мил|добр|любим|нов|бывш|главн|старш|младш|маленьк|юн|свят|бедн|перв|втор|трет"
)
_FUNCTION_WORDS = frozenset({"PREP", "CONJ", "NPRO", "Apro", "PRCL", "Abbr"})


def built_like_surname(word: Word) -> bool:
    """Лыков and Крутых are words of the dictionary, but people bear them."""
    if not RUSSIAN_SURNAME.search(word.text) or "Apro" in word.tags or {"NOUN", "inan", "sing"} <= word.tags:
        return False
    return word.text.endswith(("ых", "их")) or listed_as_surname(word.text)


def ends_like_surname(word: Word) -> bool:
    """Сапожков is in no list of surnames, and as a word it is only "of the little boots"."""
    return (
        word.text.endswith(("ов", "ев"))
        and {"gent", "plur"} <= word.tags
        and word.lemmas.isdisjoint(words("defined_terms"))
    )


def could_be_name(token: Token) -> bool:
    """False for roles, terms, verbs and abstract nouns."""
    word = token.word
    if word.name or word.text in words("name_particles"):
        return not word.role and not (word.term and (word.latin or token.text.isupper()))
    if word.role or word.term or word.company or FIELD_NAME.fullmatch(word.text):
        return False
    if not word.common or built_like_surname(word):
        return True
    nominal = "NOUN" in word.tags or "ADJF" in word.tags
    return nominal and word.tags.isdisjoint(_FUNCTION_WORDS) and not any(map(_ABSTRACT.search, word.lemmas))


def _agrees(token: Token, given: list[Token]) -> bool:
    """In «Договор Ольги Петровны» the noun is nominative and the name is not."""
    names = [t.word.text for t in given if len(t.text) > 2]
    parts = zip(names, (Part.FIRST, Part.PATRONYMIC), strict=False)
    if all(any(reading.case == 0 for reading in likely_readings(*part)) for part in parts):
        return "nomn" in token.word.tags or not names
    return "anim" in token.word.tags or ("ADJF" in token.word.tags and "nomn" not in token.word.tags)


def _in_lower_case(word: Word, given: list[Token]) -> int:
    if word.surname and not word.common and (word.kinds or not given[0].capital):
        return 5
    if given[0].capital or word.latin or word.role or word.term:
        return 0
    if (word.unknown and len(word.text) > 3 and not word.text.endswith(("сь", "ся", "ть"))) or (
        word.surname and word.tags.isdisjoint(("ADJF", "ADVB", "VERB", *_FUNCTION_WORDS))
    ):
        return 2
    if not word.tags.isdisjoint(("ADVB", *_FUNCTION_WORDS)):
        return 0
    person_like = built_like_surname(word) or ({"anim", "NOUN"} <= word.tags and listed_as_surname(word.text))
    return 2 * person_like or int(
        len(given[0].text) == 1 and {"NOUN", "nomn"} <= word.tags and listed_as_surname(word.text)
    )


def _unlikely_word(passage: Passage, index: int, given: list[Token]) -> int:
    """ИП Нам Артур, Раиса Плотник: a capital that nothing else explains, or initials that need a surname."""
    token = passage.tokens[index]
    word, left = token.word, token.start < given[0].start
    if word.term or FIELD_NAME.fullmatch(word.text) or passage.gap(index + left) not in (" ", ". ", "."):
        return 0
    a_title = not word.lemmas.isdisjoint(words("roles"))
    if len(given) > 1 and len(given[0].text) == 1:
        if left and a_title and passage.gap(index + 3) in (". ", ".") and passage.tokens[index + 3].capital:
            return 0  # Директор С.В. Заречная
        return int(not token.text.isupper() and (left or passage.gap(index + 1) != " "))
    # Колесник ends like a trade, and so does a surname before a first name and a patronymic.
    in_name_column = NAME_COLUMN.search(passage.header_at(token.start))
    if (
        left
        and len(given) > 1
        and (in_name_column or (word.role and not a_title and listed_as_surname(word.text)))
    ):
        return 1
    if not passage.capital_is_telling(index) or token.text.isupper():
        return 0
    if left:
        return int(
            (passage.tokens[index - 1].word.role or len(given) > 1)
            and not word.role
            and "Apro" not in word.tags
        )
    ends_phrase = passage.gap(index + 1) != " " or not passage.tokens[index + 1].capital
    is_polite = "Apro" in word.tags or word.text in ("вы", "вас", "вам")
    return int(
        ends_phrase
        and not is_polite
        and not (len(given) > 1 and (_PARTY.match(word.text) or ":" in passage.gap(index + 1)))
    )


def _ordinary_word(passage: Passage, index: int, given: list[Token]) -> int:
    token = passage.tokens[index]
    word, listed = token.word, listed_as_surname(token.word.text)
    if passage.capital_is_telling(index):
        return 1 + listed
    if word.place and not word.common:
        return int(listed)
    if {"ADJF", "sing"} <= word.tags and token.start < given[0].start and given[0].word.first:
        listed = listed or not _ADDRESSING.match(word.text)  # Тихая Вера
    by_initials = (
        len(given) > 1
        and len(given[0].text) == 1
        and (token.start < given[0].start or passage.gap(index + 1) != " ")
    )
    return (listed + ("anim" in word.tags) + by_initials) * _agrees(token, given)


def surname_score(passage: Passage, index: int, given: list[Token]) -> int:
    """From 0, surely not, to 5, a surname and nothing else."""
    token = passage.tokens[index]
    word = token.word
    if len(token.text) < 2:
        return 0
    if not token.capital:
        return _in_lower_case(word, given)
    if word.text in ("по", "на", "от", "для", "при", "из", "за") and not passage.capital_is_telling(index):
        return 0
    if not could_be_name(token):
        return _unlikely_word(passage, index, given)
    if word.latin != given[0].word.latin:
        return 4 if word.surname and not word.common else int(not word.common and len(given[0].text) > 1)
    if word.surname and word.tags.isdisjoint(("PREP", "CONJ", "PRCL")):
        return 4 if word.common or word.place else 5
    if word.patronymic or (built_like_surname(word) and not word.place and not word.first):
        return 4
    if token.text.isupper() and len(token.text) < 4 and not given[0].text.isupper():
        return 0
    if word.unknown or ends_like_surname(word):
        return 3 + listed_as_surname(word.text)
    return 2 if word.first else _ordinary_word(passage, index, given)
