"""Whether a word is a name with no other part of one beside it."""

import re

from pii_ingest.mask.find.surnames import built_like_surname, could_be_name
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.vocabulary import Word, listed_as_surname

GOODS = re.compile(r"товар|номенклатур|материал|продукци|издели|модель|марка|бренд|навык|технолог|стек|skills|тмц")
IDIOM = re.compile(r"надежд\w{1,2} (?:на|нет|есть|умира|\w+ть\b)|вер\w{1,2} в (?:то|себя|успех|лучш)|любов\w{1,2} к\b|слава богу|\w+ и [а-я]+ость")
AT_PLACE = re.compile(r"\b(?:г\.?|город\w{0,2}|пос\.|с\.|ст\.|м\.|метро|в|во|из|под|до) ?$")
_INTRODUCTION = re.compile(
    r"(?:зовут|звать|фамили[яию]|по имени|на имя|от имени|в лице|с уважением,?|уважаем(?:ый|ая)|привет,?|здравствуйте,?|спасибо,?"
    r"|подписал|согласовал|утвердил|принял|сдал|выдал|получил|составил|проверил|отпустил|ознакомлены?|исп\.|отв\.|regards,|dear|mr\.?|mrs\.?|ms\.?|name is)а?:?\s{1,2}$"
)
_EPONYM = re.compile(r"\b(?:болезн|синдром|симптом|метод|алгоритм|теорем|раствор|шкал|диаграмм|катетер|критери|преми[яию] им|систем)\w{0,3} $")
_SPEAKER = re.compile(r"(?: \([^)\n]{1,40}\))?:|, \[\d")
_ABBREVIATED = re.compile(r"\. ?(?:[а-яё№]|[А-Я]{2})")
_SURE_ENDING = re.compile(r"(?:[ое]в(?:а|у|е|ым|ой)?|[сц]к(?:ий|ая|ого|ому|им|ой|ую)|енко|дзе|швили|ян)$")


class Lone:
    """One word in its place. `ner` is the kind of entity that NER puts it in, if any."""

    def __init__(self, passage: Passage, index: int, ner: str | None) -> None:
        self._passage, self._index, self._ner = passage, index, ner
        self._token = passage.tokens[index]
        self._before = passage.before(self._token.start, 24)
        self._telling = passage.capital_is_telling(index)

    def _neighbour(self, step: int) -> Word | None:
        beside = self._passage.gap(self._index + (step > 0)) == " "
        return self._passage.tokens[self._index + step].word if beside else None

    def _introduced(self) -> bool:
        """After a role or a phrase that a name follows, or before the colon of a speaker's line."""
        passage, gap = self._passage, self._passage.gap(self._index)
        after_role = gap in (" ", ". ", " — ", " - ") and passage.tokens[self._index - 1].word.role
        speaks = ("\n" in gap or "]" in gap) and not self._token.word.latin and _SPEAKER.match(passage.text, self._token.end)
        return bool(after_role or _INTRODUCTION.search(self._before) or (speaks and (self._token.word.name or self._token.word.unknown)))

    def _names_a_thing(self) -> bool:
        """Чай Ахмад, платье «Алиса», болезнь Паркинсона."""
        passage, token = self._passage, self._token
        if GOODS.search(passage.header_at(token.start)):
            return not self._introduced() and not (token.word.surname and self._neighbour(-1))
        thing = passage.tokens[self._index - 1].word
        quoted = passage.gap(self._index) in (" «", ' "') and passage.text[token.end : token.end + 1] in ("»", '"')
        return bool((quoted and "inan" in thing.tags) or _EPONYM.search(self._before) or re.search(r"товар: \w+ $", self._before))

    def _lower_case(self) -> bool:
        word = self._token.word
        return word.name and bool(word.lemmas) and not word.common and not word.place and len(word.text) > 2 and "Poss" not in word.kinds

    def _only_a_name(self) -> bool:
        word, after = self._token.word, self._neighbour(1)
        if word.surname and "ск" in word.text[-5:] and after and "NOUN" in after.tags and self._ner in ("LOC", "ORG"):
            return False
        guessed = word.surname and not word.lemmas and not _SURE_ENDING.search(word.text) and not listed_as_surname(word.text)
        return not (word.place or word.latin or guessed) or self._ner == "PER" or self._introduced() or self._is_addressed()

    def _is_addressed(self) -> bool:
        """Called by name, or signing off with it."""
        passage = self._passage
        opens = "\n" in passage.gap(self._index) or not self._token.word.latin
        closes = "\n" in passage.gap(self._index) and "\n" in passage.gap(self._index + 1)
        return self._token.word.first and not self._token.word.place and (closes or (opens and passage.gap(self._index + 1)[:1] in (",", "!")))

    def _name_or_word(self) -> bool:
        word, after = self._token.word, self._neighbour(1)
        if IDIOM.match(self._passage.folded, self._token.start):
            return False
        acts = word.first and after is not None and "VERB" in after.tags
        only_plural = word.surname and "sing" not in word.tags
        return (self._telling and self._ner not in ("ORG", "LOC")) or self._ner == "PER" or only_plural or acts or self._is_addressed() or self._introduced()

    def _no_known_name(self) -> bool:
        word = self._token.word
        if not could_be_name(self._token) or (self._token.text.isupper() and len(word.text) < 5):
            return False
        if word.latin:
            return word.unknown and (self._ner == "PER" or bool(_INTRODUCTION.search(self._before)))
        listed = listed_as_surname(word.text)
        if word.unknown:
            return self._ner == "PER" or self._introduced() or (listed and self._ner != "LOC")
        if built_like_surname(word) and "ADJF" not in word.tags | (self._neighbour(1) or word).tags - {"ADJF"} and self._ner not in ("ORG", "LOC"):
            return self._telling or self._ner == "PER" or self._introduced()
        person_like = "anim" in word.tags or "nomn" in word.tags or built_like_surname(word)
        signs = self._passage.gap(self._index + 1).lstrip().startswith("__") and "anim" in word.tags
        return listed and person_like and (signs or (self._telling and (self._ner == "PER" or self._introduced())))

    def rule(self) -> str:
        """Why it is a name; empty if it is not."""
        token, word = self._token, self._token.word
        abbreviated = len(token.text) < 5 and not self._telling and _ABBREVIATED.match(self._passage.text, token.end)
        if len(token.text) < 2 or word.role or word.term or word.company or abbreviated:
            return ""
        if not token.capital:
            rule = "name-lower-case" * self._lower_case()
        elif word.place and (not word.name or AT_PLACE.search(self._before)):
            rule = "ner" * (self._ner == "PER" and not AT_PLACE.search(self._before))
        elif word.name and not word.common:
            rule = "name-dictionary" * self._only_a_name()
        else:
            rule = "name-in-context" * (self._name_or_word() if word.name else self._no_known_name())
        return rule if rule and not self._names_a_thing() else ""
