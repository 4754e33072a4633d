"""People. A name is grown from its surest word: a patronymic, initials or a first name.

What is left is judged a word at a time, with the help of NER and of the words around it.
"""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.goods import among_goods, is_measured
from pii_ingest.mask.find.lone_names import IDIOM, Lone
from pii_ingest.mask.find.mailboxes import find_mailbox_owners
from pii_ingest.mask.find.people_fields import find_in_fields
from pii_ingest.mask.find.surnames import could_be_name, surname_score
from pii_ingest.mask.lexicon import full_names, words
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.tables import FIELD_NAME
from pii_ingest.mask.tokens import Token

_JOINED = re.compile(r" {0,3}|_| ?[\n\v][ >]{0,8}")
_AFTER_INITIAL = re.compile(r"\.? {0,2}[\n\v]?|\.?_|\.-")
_NOT_INITIALS = frozenset("тд тп те тк тч гр нэ ио рс кс лс пп мп бу вт вг".split())
_NAMED_AFTER = re.compile(r"(?:\bим\. ?|(?<!от )\bимени )(?:(?:адм|акад|ак|проф)\. ?)?(?:\w\. ?){0,2}$")
_UNIT = re.compile(r"\b[ДКС]\. ?\d|\d [ВАГТ]\.[\n\v]|[А-Е],[А-Е]\.")  # a house, volts, a licence's classes
_CITY = re.compile(r"[нв]\. ?(?:новгород|тагил|челн|уренго|лук)|с\.[ -]{0,2}петербург")
_WITH_PARTICLE = re.compile(r"\b[A-Z][a-z]{1,30} v[ao]n(?: de[rn]?)? [A-Z][a-z]{1,30}")
_FULL_NAME = re.compile(r"ф\. ?и\. ?о")
_FUNCTION_WORDS = frozenset({"PREP", "CONJ", "PRCL", "NPRO"})


class _Reader:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.tokens = passage.tokens
        self.taken: set[int] = set()
        self.by_ner = passage.entity_kinds

    def free(self, index: int) -> bool:
        return 0 <= index < len(self.tokens) and index not in self.taken

    def joined(self, index: int) -> bool:
        """Whether the token may be in one name with the one before it."""
        pattern = _AFTER_INITIAL if index and len(self.tokens[index - 1].text) == 1 else _JOINED
        gap = self.passage.gap(index)
        if gap.strip(" >") in ("\n", "\v", ".\n") and self._starts_afresh(index):
            return False
        # Tickets and cards print IVANOV/IVAN.
        return bool(pattern.fullmatch(gap)) or (
            gap == "/" and self.tokens[index].word.latin and self.tokens[index].text.isupper()
        )

    def _starts_afresh(self, index: int) -> bool:
        """Whether a line opens with a field's name, or drops the capitals of the name above it."""
        token, above = self.tokens[index], self.tokens[index - 1]
        is_field = self.passage.text.startswith((":", "="), token.end) and not token.word.name
        return is_field or (
            len(above.text) > 2 and above.text.isupper() and not token.text.isupper() and not token.word.name
        )

    def following(self, index: int) -> Token | None:
        return self.tokens[index + 1] if self.free(index + 1) and self.joined(index + 1) else None

    def preceding(self, index: int) -> Token | None:
        return self.tokens[index - 1] if self.free(index - 1) and self.joined(index) else None

    def dotted(self, index: int) -> bool:
        token = self.tokens[index]
        return len(token.text) == 1 and self.passage.text.startswith(".", token.end)

    def take(self, first: int, last: int, rule: str, strength: Strength = Strength.CUED) -> Finding:
        self.taken.update(range(first, last + 1))
        return Finding(
            self.tokens[first].start, self.tokens[last].end + self.dotted(last), "PERSON", rule, strength
        )

    def with_surname(self, first: int, last: int, least: float) -> tuple[int, int] | None:
        """Widens given names or initials to the likelier surname beside them."""
        right = last + 1
        while (
            self.following(right - 1)
            and self.tokens[right].word.text in words("name_particles")
            and self.following(right)
        ):
            right += 1
        sides = [(first - 1, first)] * bool(self.preceding(first)) + [(right, right)] * bool(
            self.following(right - 1)
        )
        scored = [
            (
                surname_score(self.passage, index, self.tokens[first : last + 1])
                + (self.by_ner.get(index) == "PER" and could_be_name(self.tokens[index]))
                - ("\n" in self.passage.gap(gap) or "\v" in self.passage.gap(gap)),
                -index,
            )
            for index, gap in sides
        ]
        score, index = max(scored, default=(0, 0))
        return (min(first, -index), max(last, -index)) if score >= least else None

    def _with_word_above(self, first: int, last: int) -> tuple[int, int] | None:
        """A narrow column puts the surname on a line of its own, and it may be any word."""
        word, given = self.preceding(first), self.tokens[first]
        wraps = self.passage.gap(first).strip(" ") in ("\n", "\v")
        if (
            not word
            or not wraps
            or not word.capital
            or word.text.isupper() != given.text.isupper()
            or not could_be_name(word)
        ):
            return None
        opens_line = any(edge in self.passage.gap(first - 1) for edge in "\n\v|")
        return (first - 1, last) if opens_line or self.passage.gap(first - 1).strip()[-1:].isdigit() else None

    def with_initial(self, first: int, last: int) -> tuple[int, int]:
        """Banks shorten the surname: Фёдор Алексеевич Ш."""
        after, before = self.following(last), self.preceding(first)
        letter_follows = (
            after and len(after.text) == 1 and after.capital and self.passage.gap(last + 1) == " "
        )
        if letter_follows and (self.dotted(last + 1) or not self.following(last + 1)):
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
            if (
                misread
                or given.capital != token.capital
                or (given.word.common and not self.with_surname(first, index, 4))
            ):
                return None
        elif (after := self.following(index)) and after.word.text in words("patronymic_particles"):
            return None
        if (
            first > 1
            and (self.passage.gap(first - 1), self.passage.gap(first)) == (" (", ") ")
            and self.tokens[first - 2].capital
            and self.free(first - 2)
        ):
            return self.take(first - 2, index, "name-patronymic", Strength.SURE)  # with a maiden name
        span = self.with_surname(first, index, 1) or self._with_word_above(first, index)
        span = span or self.with_initial(first, index)
        return self.take(*span, "name-patronymic", Strength.SURE)

    def _bare_initials(self, index: int, last: int) -> Finding | None:
        """Тюрин АВ, ЗАЯЦ О И. They follow the surname, and are often a word or an abbreviation instead."""
        token, before = self.tokens[index], self.preceding(index)
        is_word = last == index and not token.word.tags.isdisjoint(_FUNCTION_WORDS)
        if (
            not before
            or (before.text.isupper() and len(before.text) < 3)
            or (is_word and before.text.isupper())
            or self.passage.text.startswith("-", token.end)
        ):
            return None
        after_role = index > 1 and self.tokens[index - 2].word.role
        if surname_score(self.passage, index - 1, [token]) < (1 if after_role or self.dotted(index) else 4):
            return None
        return self.take(index - 1, last, "name-initials")

    def from_initials(self, index: int) -> Finding | None:
        token, text = self.tokens[index], self.passage.text
        if (
            len(token.text) == 2
            and token.text.isupper()
            and (not token.word.term or not self.passage.gap(index))
        ):
            return self._bare_initials(index, index)
        if not token.capital and not self.dotted(index):
            return None
        if len(token.text) > 1 or _FULL_NAME.search(
            self.passage.folded, max(0, token.start - 6), token.start + 7
        ):
            return None
        after = self.following(index)
        last = index + bool(after and len(after.text) == 1 and after.capital == token.capital)
        last += (
            last > index
            and self.passage.gap(last) == ".-"
            and bool((third := self.following(last)) and len(third.text) == 1)
        )
        letters = "".join(t.word.text for t in self.tokens[index : last + 1])
        if not (token.capital and self.dotted(index)):
            spaced_out = (third := self.following(last)) and len(third.text) == 1 and third.capital
            plausible = (token.capital and not spaced_out) or (
                self.dotted(index) and letters not in _NOT_INITIALS
            )
            return self._bare_initials(index, last) if last > index and plausible else None
        if last == index and _CITY.match(self.passage.folded, token.start):
            return None
        if last == index and _UNIT.search(text, max(0, token.start - 2), token.end + 3):
            return None
        fills_cell = all(
            re.search(r"[|\n]|\d\. | —", self.passage.gap(edge)) for edge in (index - 1, last + 1)
        )
        ends_line = self.passage.gap(last + 1).startswith(".\n") and self.passage.gap(index - 1) == ": "
        span = self.with_surname(
            index, last, 1 if fills_cell or ends_line or (last > index and letters not in ("мп", "ио")) else 3
        )
        names = [t.word for t in self.tokens[span[0] : span[1] + 1]] if span else []
        if not span or (last == index and any(word.first and not word.surname for word in names)):
            return None
        return self.take(*span, "name-initials")

    def from_first_name(self, index: int) -> Finding | None:
        token, last = self.tokens[index], index
        word = token.word
        if (
            len(token.text) < 2
            or (token.text.isupper() and (word.term or len(token.text) < 3))
            or (word.common and not token.capital and "NOUN" not in word.tags)
        ):
            return None
        if any(IDIOM.match(self.passage.folded, one.start) for one in (token, self.preceding(index)) if one):
            return None
        after = self.following(index)
        if (
            after
            and after.word.first
            and after.capital
            and not after.word.common
            and self.passage.gap(index + 1) == " "
        ):
            third = self.following(index + 1)
            last += bool(
                third and third.capital and not third.word.common and self.passage.gap(index + 2) == " "
            )
        elif after and after.capital and word.latin and self.dotted(index + 1) and self.following(index + 1):
            last += 1
        doubtful = word.common and not self.passage.capital_is_telling(index)
        if token.capital:
            least = 2 if doubtful else 1
        elif word.common and word.lemmas.isdisjoint(full_names()):
            return None
        else:
            least = 5 if word.common else 2
        if among_goods(self.passage, token.start) or is_measured(self.passage, token.end):
            least = 4
        if span := self.with_surname(index, last, least):
            first, last = self._with_the_rest(*span)
            if last == index:
                last = self.with_initial(first, last)[1]
            return self.take(first, last, "name-first-and-last")
        first, last = self.with_initial(index, index)
        if token.capital and not doubtful and first != last:
            return self.take(first, last, "name-first-and-initial")
        return None

    def alone(self, index: int) -> Finding | None:
        if rule := Lone(self.passage, index, self.by_ner.get(index)).rule():
            first, last = self._with_the_rest(index, index)
            return self.take(first, last, rule, Strength.GUESS)
        return None

    def _with_the_rest(self, first: int, last: int) -> tuple[int, int]:
        """Widens a foreign name over its other words: Нгуен Ван Тхань."""
        while last - first < 3 and self._continues(last, last + 1):
            last += 1
        while last - first < 3 and self._continues(first, first - 1):
            first -= 1
        before = self.preceding(first)
        return first - bool(before and before.word.text in ("ибн", "бен", "фон", "ван", "де")), last

    def _continues(self, index: int, other: int) -> bool:
        if not self.free(other) or self.passage.gap(max(index, other)) != " ":
            return False
        token, named = self.tokens[other], self.tokens[index]
        if (
            not token.capital
            or len(token.text) < 2
            or token.text.isupper() != named.text.isupper()
            or (token.word.role and not token.word.unknown)
        ):
            return False
        if not token.word.tags.isdisjoint(_FUNCTION_WORDS) and not self.passage.capital_is_telling(other):
            return False
        if self.by_ner.get(index) == self.by_ner.get(other) == "PER":
            telling = self.passage.capital_is_telling(other) and not FIELD_NAME.fullmatch(token.word.text)
            return could_be_name(token) or telling
        foreign = (
            not token.word.common
            and not token.word.place
            and not (token.word.surname and (named.word.surname or not named.word.latin))
        )
        return (
            could_be_name(token)
            and token.word.latin == named.word.latin
            and (
                foreign
                or (
                    len(token.text) < 5
                    and not named.word.kinds & {"Patr"}
                    and self.passage.capital_is_telling(other)
                )
            )
        )


def find_people(passage: Passage) -> Iterator[Finding]:
    reader = _Reader(passage)
    particles = words("patronymic_particles")
    tokens = passage.tokens
    candidates = [
        index
        for index, token in enumerate(tokens)
        if token.capital
        or token.word.name
        or len(token.text) == 1
        or token.word.text in particles
        or tokens[index - 1].text == "ип"
    ]
    passes = (
        (
            reader.from_patronymic,
            [i for i in candidates if tokens[i].word.patronymic or tokens[i].word.text in particles],
        ),
        (reader.from_initials, [i for i in candidates if len(tokens[i].text) < 3]),
        (reader.from_first_name, [i for i in candidates if tokens[i].word.first]),
        (reader.alone, [i for i in candidates if len(tokens[i].text) > 1]),
    )
    found = []
    for grow, indexes in passes:
        found += [name for index in indexes if index not in reader.taken and (name := grow(index))]
    for name in found:
        if not _NAMED_AFTER.search(passage.before(name.start, 22)):
            yield name
    for foreign in (
        _WITH_PARTICLE.finditer(passage.text) if " van " in passage.text or " von " in passage.text else ()
    ):
        yield Finding(*foreign.span(), "PERSON", "name-first-and-last")
    yield from find_in_fields(passage)
    yield from find_mailbox_owners(passage)
