"""People. A name is grown from its surest word: a patronymic, initials or a first name.

What is left is judged a word at a time, with the help of NER and of the words around it.
"""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.people_fields import find_in_fields
from pii_ingest.mask.find.surnames import could_be_name, surname_score
from pii_ingest.mask.lexicon import words
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.tokens import Token
from pii_ingest.mask.vocabulary import listed_as_surname

_JOINED = re.compile(r" {0,3}|_| ?[\n\v] {0,8}")
_AFTER_INITIAL = re.compile(r"\.? {0,2}[\n\v]?|\.?_|\.-")
_NOT_INITIALS = frozenset("тд тп те тк тч гр нэ ио рс кс лс пп мп бу вт вг".split())
_GOODS = re.compile(r"товар|номенклатур|материал|продукци|издели|модель|марка|бренд|навык|технолог|стек|skills|тмц")
_INTRODUCED = re.compile(
    r"(?:зовут|звать|фамили[яию]|по имени|на имя|от имени|в лице|с уважением,?|уважаем(?:ый|ая)|привет,?|здравствуйте,?|спасибо,?"
    r"|подписал|согласовал|утвердил|принял|сдал|выдал|получил|составил|проверил|отпустил|исп\.|отв\.|regards,|dear|mr\.?|mrs\.?|ms\.?|name is)а?:?\s{1,2}$"
)
_NAMED_AFTER = re.compile(r"(?:\bим\. ?|(?<!от )\bимени )(?:\w\. ?){0,2}$")
_AT_PLACE = re.compile(r"\b(?:г\.?|город\w{0,2}|пос\.|с\.|ст\.|м\.|метро|в|во|из|под|до) ?$")
_SPEAKER = re.compile(r"(?: \([^)\n]{1,40}\))?:|, \[\d")


class _Reader:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.tokens = passage.tokens
        self.taken: set[int] = set()
        self.by_ner = {
            index: kind for start, end, kind in passage.entities for index in passage.token_range(start, end)
        }

    def free(self, index: int) -> bool:
        return 0 <= index < len(self.tokens) and index not in self.taken

    def joined(self, index: int) -> bool:
        """Whether the token may be in one name with the one before it."""
        pattern = _AFTER_INITIAL if index and len(self.tokens[index - 1].text) == 1 else _JOINED
        return bool(pattern.fullmatch(self.passage.gap(index)))

    def following(self, index: int) -> Token | None:
        return self.tokens[index + 1] if self.free(index + 1) and self.joined(index + 1) else None

    def preceding(self, index: int) -> Token | None:
        return self.tokens[index - 1] if self.free(index - 1) and self.joined(index) else None

    def dotted(self, index: int) -> bool:
        token = self.tokens[index]
        return len(token.text) == 1 and self.passage.text.startswith(".", token.end)

    def take(self, first: int, last: int, rule: str, strength: Strength = Strength.CUED) -> Finding:
        self.taken.update(range(first, last + 1))
        return Finding(self.tokens[first].start, self.tokens[last].end + self.dotted(last), "PERSON", rule, strength)

    def with_surname(self, first: int, last: int, least: float) -> tuple[int, int] | None:
        """Widens given names or initials to the likelier surname beside them."""
        right = last + 1
        while self.following(right - 1) and self.tokens[right].word.text in words("name_particles") and self.following(right):
            right += 1
        sides = [(first - 1, first)] * bool(self.preceding(first)) + [(right, right)] * bool(self.following(right - 1))
        scored = [
            (
                surname_score(self.passage, index, self.tokens[first : last + 1])
                + (self.by_ner.get(index) == "PER" and could_be_name(self.tokens[index]))
                - 1.5 * ("\n" in self.passage.gap(gap) or "\v" in self.passage.gap(gap)),
                -index,
            )
            for index, gap in sides
        ]
        score, index = max(scored, default=(0, 0))
        return (min(first, -index), max(last, -index)) if score >= least else None

    def with_initial(self, first: int, last: int) -> tuple[int, int]:
        """Banks shorten the surname: Фёдор Алексеевич Ш."""
        after, before = self.following(last), self.preceding(first)
        if after and len(after.text) == 1 and after.capital and self.passage.gap(last + 1) == " ":
            if self.dotted(last + 1) or not self.following(last + 1):
                return first, last + 1
        if before and before.capital and self.dotted(first - 1) and self.passage.gap(first - 1) != ".":
            return first - 1, last
        return first, last

    def from_patronymic(self, index: int) -> Finding | None:
        token, first = self.tokens[index], index - 1
        if token.word.text in words("patronymic_particles") and self.preceding(index):
            first -= bool(self.preceding(first) and could_be_name(self.tokens[first - 1]))
        elif not token.word.patronymic or not (given := self.preceding(index)):
            return None
        elif not given.word.first:
            after = self.following(index)
            misread = len(given.text) < 2 or not could_be_name(given) or (after and after.word.first)
            if misread or given.capital != token.capital or (given.word.common and not self.with_surname(first, index, 4)):
                return None
        elif (after := self.following(index)) and after.word.text in words("patronymic_particles"):
            return None
        span = self.with_surname(first, index, 1) or self.with_initial(first, index)
        return self.take(*span, "name-patronymic", Strength.SURE)

    def from_initials(self, index: int) -> Finding | None:
        token, last = self.tokens[index], index
        glued = len(token.text) == 2 and token.text.isupper() and not token.word.term
        if len(token.text) > 1 and not glued:
            return None
        if not glued and (after := self.following(index)) and len(after.text) == 1 and after.capital == token.capital:
            last += 1
        letters = "".join(t.word.text for t in self.tokens[index : last + 1])
        if letters in ("фи", "ио") and "ф.и.о" in self.passage.folded[max(0, token.start - 3) : token.start + 8].replace(" ", ""):
            return None
        before = self.preceding(index)
        if token.capital and self.dotted(index):
            least = 1 if last > index and letters not in ("мп", "ио") else 3
        elif len(letters) == 2 and (token.capital or (self.dotted(index) and letters not in _NOT_INITIALS)):
            # Bare capitals follow the surname, and are often a word or an abbreviation.
            if not before or (glued and token.word.tags & {"PREP", "PRCL", "CONJ", "NPRO"} and before.text.isupper()):
                return None
            after_role = index > 1 and self.tokens[index - 2].word.role
            if surname_score(self.passage, index - 1, [token]) < (1 if after_role else 4):
                return None
            return self.take(index - 1, last, "name-initials")
        else:
            return None
        span = self.with_surname(index, last, least)
        if not span or (last == index and span[1] == last and self.passage.text[token.end + 1 : token.end + 3].strip().isdigit() and letters in "дкс"):
            return None
        if last == index and any(t.word.first and not t.word.surname for t in self.tokens[span[0] : span[1] + 1]):
            return None
        return self.take(*span, "name-initials")

    def from_first_name(self, index: int) -> Finding | None:
        token, last = self.tokens[index], index
        if not token.word.first or len(token.text) < 2 or (token.word.common and not token.capital and token.word.tags - {"NOUN"} & {"PREP", "CONJ", "ADJF", "VERB", "NPRO", "PRCL", "ADVB"}):
            return None
        after = self.following(index)
        if after and after.word.first and after.capital and not after.word.common and self.passage.gap(index + 1) == " ":
            third = self.following(index + 1)
            last += bool(third and third.capital and not third.word.common and self.passage.gap(index + 2) == " ")
        elif after and after.capital and self.dotted(index + 1) and self.following(index + 1) and token.word.latin:
            last += 1
        doubtful = token.word.common and not self.passage.capital_is_telling(index)
        least = (5 if token.word.common else 2) if not token.capital else 2 if doubtful else 1
        if span := self.with_surname(index, last, least):
            return self.take(*span, "name-first-and-last")
        if token.capital and not doubtful and (span := self.with_initial(index, index)) != (index, index):
            return self.take(*span, "name-first-and-initial")
        return None

    def introduced(self, index: int) -> bool:
        """After a role or a phrase that a name follows, or before the colon of a speaker's line."""
        token, passage = self.tokens[index], self.passage
        if index and self.tokens[index - 1].word.role and passage.gap(index) in (" ", ". ", " — ", " - "):
            return True
        return bool(_INTRODUCED.search(passage.before(token.start, 20)))

    def speaks(self, index: int) -> bool:
        gap = self.passage.gap(index)
        return ("\n" in gap or "]" in gap) and bool(_SPEAKER.match(self.passage.text, self.tokens[index].end))

    def names_goods(self, index: int) -> bool:
        """Чай Ахмад, диван Милана: a thing's name, in a goods column or straight after the thing."""
        passage = self.passage
        if _GOODS.search(passage.header_at(self.tokens[index].start)) and not self.introduced(index):
            return not self.tokens[index].word.surname or "gent" not in self.tokens[index - 1].word.tags | {""} and passage.gap(index) != " "
        thing = self.tokens[index - 1].word
        return (
            index > 1
            and passage.gap(index).strip() in ("", "«", '"')
            and {"inan", "nomn"} <= thing.tags
            and bool(_GOODS.search(self.tokens[index - 2].word.text))
        )

    def alone(self, index: int) -> str:
        """The rule by which a word is a name with no other part beside it, if any."""
        token, passage = self.tokens[index], self.passage
        word, ner = token.word, self.by_ner.get(index)
        if len(token.text) < 2 or word.role or word.term or word.company:
            return ""
        if not token.capital:
            typed_small = word.name and bool(word.lemmas) and not word.common and not word.place and len(token.text) > 2
            return "name-lower-case" if typed_small else ""
        telling = passage.capital_is_telling(index)
        if word.place and (word.common or not word.name or _AT_PLACE.search(passage.before(token.start, 10))):
            return "ner" if ner == "PER" and telling and not _AT_PLACE.search(passage.before(token.start, 10)) else ""
        if word.name and not word.common:
            after = self.following(index)
            adjective = word.surname and "ск" in word.text[-5:] and after and "NOUN" in after.word.tags and ner in ("LOC", "ORG")
            guessed = not word.lemmas and not word.patronymic and not word.first
            weak = word.place or (word.latin and not word.first) or (guessed and not listed_as_surname(word.text) and word.text.endswith(("ин", "ина", "ко", "ых", "ман", "ук", "ич")))
            if not adjective and not (weak and ner != "PER" and not self.introduced(index) and not self.speaks(index)):
                return "name-dictionary"
            return ""
        if word.name:
            after = self.following(index)
            acts = bool(after and not after.capital and "VERB" in after.word.tags)
            addressed = word.first and passage.text[token.end : token.end + 1] in (",", "!")
            only_plural = word.surname and "sing" not in word.tags
            closes = word.first and "\n" in passage.gap(index) and "\n" in passage.gap(index + 1)
            if (telling and ner not in ("ORG", "LOC")) or ner == "PER" or only_plural or addressed or closes or self.speaks(index) or self.introduced(index) or (acts and word.first):
                return "name-in-context"
            return ""
        if not could_be_name(token) or (token.text.isupper() and len(token.text) < 5):
            return ""
        if ner == "PER" and (not word.common or (telling and listed_as_surname(word.text))):
            return "ner"
        if word.latin:
            return "name-in-context" if _INTRODUCED.search(passage.before(token.start, 20)) and word.unknown else ""
        if word.unknown and (self.speaks(index) or (ner != "LOC" and listed_as_surname(word.text))):
            return "name-in-context"
        if self.introduced(index) and (word.unknown or (telling and "nomn" in word.tags and listed_as_surname(word.text))):
            return "name-in-context"
        return ""

    def leftovers(self, candidates: list[int]) -> Iterator[Finding]:
        for index in candidates:
            if self.free(index) and (rule := self.alone(index)) and not self.names_goods(index):
                first = last = index
                while last - first < 2 and self._continues(last, last + 1):
                    last += 1
                if last - first < 2 and self._continues(first, first - 1):
                    first -= 1
                yield self.take(first, last, rule, Strength.GUESS)

    def _continues(self, index: int, other: int) -> bool:
        """Whether a neighbour that is no word of the language is the rest of a foreign name."""
        if not self.free(other) or self.passage.gap(max(index, other)) != " ":
            return False
        token = self.tokens[other]
        alike = token.capital and token.text.isupper() == self.tokens[index].text.isupper() and could_be_name(token)
        both_ner = self.by_ner.get(index) == self.by_ner.get(other) == "PER"
        plain = not token.word.common and not token.word.place and token.word.latin == self.tokens[index].word.latin
        return alike and len(token.text) > 1 and (plain or (both_ner and self.passage.capital_is_telling(other)))


def find_people(passage: Passage) -> Iterator[Finding]:
    reader = _Reader(passage)
    particles = words("patronymic_particles")
    candidates = [
        index
        for index, token in enumerate(passage.tokens)
        if token.capital or token.word.name or len(token.text) == 1 or token.word.text in particles
    ]
    found = []
    for grow in (reader.from_patronymic, reader.from_initials, reader.from_first_name):
        found += [name for index in candidates if index not in reader.taken and (name := grow(index))]
    found += reader.leftovers(candidates)
    for name in found:
        if not _NAMED_AFTER.search(passage.before(name.start, 16)):
            yield name
    yield from find_in_fields(passage)
