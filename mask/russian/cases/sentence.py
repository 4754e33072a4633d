"""The words around a name, with the little grammar that choosing its case takes."""

import re
from collections.abc import Collection
from functools import lru_cache

from ..letters import fold
from ..lexicon import words
from ..morphology import Parse, likely_parses

PERSON, COMPANY, NUMBER = "<person>", "<company>", "<number>"
_TOKEN = re.compile(
    r"(?P<person>[{\[]* ?person\\?_\w+ ?[}\]]*)|(?P<company>(?:(?:ооо|[зоп]?ао) )?(?:«[^»]*»|\{\{[^}]*\}\}))"
    r"|(?P<number>№? ?\d(?:[\d ,./-]*\d)?%?)|[^\W\d_]+(?:-[^\W\d_]+)*|[^\s*_`\"«»]"
)


class Word(str):
    """A folded word or a punctuation mark. People, companies and numbers are the three constants above."""

    @property
    def _parses(self) -> tuple[Parse, ...]:
        return likely_parses(self) or likely_parses(self.rpartition("-")[2])  # продавец-консультант

    def can_be(self, *tags: str) -> bool:
        """Whether some likely reading has all these tags."""
        return any(parse.tags.issuperset(tags) for parse in self._parses)

    def mostly(self, *tags: str) -> bool:
        """Whether the likeliest reading has one of these tags."""
        return any(not parse.tags.isdisjoint(tags) for parse in self._parses[:1])

    def form_of(self, lemmas: Collection[str]) -> bool:
        return any(parse.lemma in lemmas for parse in self._parses)

    @property
    def verbal(self) -> bool:
        return self.mostly("VERB", "INFN", "GRND", "PRTS", "PRTF") and not self.personal

    @property
    def personal(self) -> bool:
        """Директор, гражданка, управляющий."""
        return (
            self.can_be("NOUN", "anim")
            and self != "лице"
            and (self.mostly("anim") or self.form_of(words("roles")))
        )

    @property
    def punctuation(self) -> bool:
        return len(self) == 1 and not self.isalpha()

    def agrees_with(self, verb: "Word") -> bool:
        """Whether this noun can be the verb's subject."""
        gendered = verb.can_be("sing") and (verb.can_be("past") or verb.mostly("ADJS"))
        kinds = {"sing", "plur", *(("masc", "femn", "neut") if gendered else ())}
        return any(
            {"NOUN", "nomn"} <= parse.tags and verb.can_be(*parse.tags & kinds) for parse in self._parses
        )


NOTHING = Word()


@lru_cache(1024)
def split(text: str) -> tuple[Word, ...]:
    tokens = _TOKEN.finditer(fold(text))
    return tuple(Word(f"<{token.lastgroup}>" if token.lastgroup else token[0]) for token in tokens)


def last_clause(sentence: list[Word]) -> list[Word]:
    start = max((index + 1 for index, word in enumerate(sentence) if word.punctuation), default=0)
    return sentence[start:]


def first_clause(sentence: list[Word]) -> list[Word]:
    return last_clause(sentence[::-1])[::-1]


def first_noun(phrase: list[Word]) -> Word:
    """The word that a phrase starts with, less the adjectives before it."""
    return next((word for word in phrase[:4] if not word.mostly("ADJF", "PRTF")), NOTHING)


def last_verb(clause: list[Word]) -> int | None:
    return max((index for index, word in enumerate(clause) if word.verbal), default=None)
