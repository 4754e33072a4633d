"""The words around a name, with the little grammar that choosing its case takes."""

import re
from collections.abc import Collection
from functools import lru_cache

from ..letters import fold
from ..lexicon import words
from ..morphology import Parse, likely_parses, parses
from .valency import FOR_WHOM, PREPOSITIONS

PERSON, COMPANY, NUMBER, TITLE = "<person>", "<company>", "<number>", "<title>"
_TOKEN = re.compile(
    r"(?P<person>[{\[]* ?person\\?_\w+ ?[}\]]*)|(?P<company>(?:(?:ооо|[зоп]?ао) )?(?:«[^»]*»|\{\{[^}]*\}\}))"
    r"|(?P<number>№? ?\d(?:[\d ,./-]*\d)?%?(?: ?(?:тыс|руб|коп|г)\.(?= [^\s{\[])){0,2})"
    r"|(?P<title>(?:гр|тов|зав|нач|зам|спец|рук|и\. ?о)\.|(?:ип|врио)\b)"
    r"|[^\W\d_]+(?:-[^\W\d_]+)*|[^\s*_`\"«»]"
)
# These interrupt a sentence, and change no case in it.
_ASIDES = re.compile(
    r" \([^()]{0,80}\)|, (?:пожалуйста|например|однако|конечно|вероятно|возможно|видимо"
    r"|скорее всего|к сожалению|в частности|по-видимому|на мой взгляд),| так и(?= не )"
    r"|\b(?:каждый раз|в (?:дальнейшем|последующем|основном|остальном)"
    r"|(?:с учетом|на основании) (?:выше)?изложенного)(?= ?$)"
)
# Their participles are posts: управляющий.
_POSTS = frozenset({"управлять", "заведовать", "обвинять", "подозревать", "потерпеть"})
_STATUS = re.compile(r"(?:самозанят|уполномоченн|подозреваем|обвиняем|застрахованн)(?:ый|ая|ого|ому|ую)")
_PREFIX = re.compile(r"^(?:.*-|недо|не|пере|до|само)(?=...)")
# In documents these are not what the dictionary's counts make them.
_READ_AS = {
    "судим": "PRTS",
    "сравним": "VERB",
    "забрал": "VERB",
    "начал": "VERB",
    "заем": "NOUN",
    "данные": "NOUN",
    "данных": "NOUN",
} | dict.fromkeys(("расторгнут", "достигнут"), "PRTS")


# The dictionary lacks these, or reads ИНН as a form of Инна.
_THINGS = frozenset(
    "ндфл ндс инн снилс огрнип фио пол оффер фидбек дедлайн онбординг созвон тикет аккаунт грейд "
    "email e-mail id kpi cv".split()
)


class SentenceWord(str):
    """A folded word or a punctuation mark. People, firms, numbers and «гр.» are the constants above."""

    @property
    def _parses(self) -> tuple[Parse, ...]:
        if self in _READ_AS:
            return tuple(parse for parse in parses(self) if _READ_AS[self] in parse.tags)
        if self in _THINGS:
            return likely_parses("номер")
        likely = likely_parses(self)
        if (
            likely and "ADJS" in likely[0].tags and likely[0].lemma not in FOR_WHOM
        ):  # перечислен is first a participle
            return tuple(parse for parse in parses(self) if "PRTS" in parse.tags) or likely
        # The dictionary lacks продавец-консультант and недоначислен, but has their ends.
        return likely or likely_parses(_PREFIX.sub("", self))

    @property
    def lemmas(self) -> list[str]:
        return [parse.lemma for parse in self._parses]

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
        if (self.can_be("PRTF", "sing") and self.form_of(_POSTS)) or _STATUS.fullmatch(self):
            return True
        return (
            self.can_be("NOUN", "anim")
            and self != "лице"
            and (self.mostly("anim") or self.form_of(words("roles")))
        )

    @property
    def punctuation(self) -> bool:
        return len(self) == 1 and not self.isalpha()

    def agrees_with(self, verb: "SentenceWord") -> bool:
        """Whether this noun can be the verb's subject."""
        gendered = verb.can_be("sing") and (verb.can_be("past") or verb.mostly("ADJS"))
        kinds = {"sing", "plur", *(("masc", "femn", "neut") if gendered else ())}
        nouns = [parse.tags for parse in self._parses if "Surn" not in parse.tags]  # долгов is not Долгов
        return any({"NOUN", "nomn"} <= tags and verb.can_be(*tags & kinds) for tags in nouns)


Words = list[SentenceWord]
NOTHING = SentenceWord()


@lru_cache(1024)
def split(text: str) -> tuple[SentenceWord, ...]:
    tokens = _TOKEN.finditer(_ASIDES.sub("", fold(text)))
    return tuple(SentenceWord(f"<{token.lastgroup}>" if token.lastgroup else token[0]) for token in tokens)


def last_clause(sentence: Words) -> Words:
    start = max((index + 1 for index, word in enumerate(sentence) if word.punctuation), default=0)
    return sentence[start:]


def first_clause(sentence: Words) -> Words:
    return last_clause(sentence[::-1])[::-1]


def first_noun(phrase: Words) -> SentenceWord:
    """The word that a phrase starts with, less the adjectives before it."""
    return next((word for word in phrase[:4] if not word.mostly("ADJF", "PRTF")), NOTHING)


def starts_with_thing(phrase: Words, case: str) -> bool:
    noun = first_noun(phrase)
    agrees = not phrase or phrase[0].can_be(case)
    is_noun = noun not in PREPOSITIONS and noun.mostly("NOUN") and not noun.can_be("ADVB")  # not «дома»
    return agrees and is_noun and noun.can_be("inan", case)


def last_verb(clause: Words) -> int | None:
    return max((index for index, word in enumerate(clause) if word.verbal), default=None)
