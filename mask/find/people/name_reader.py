"""Steps over a passage's words to grow a name, and remembers which of them are in one already."""

import re

from ...records import Finding, Strength
from ...russian.lexicon import words
from ...text.passage import Passage
from ...text.tables import FIELD_NAME
from ...text.tokens import Token
from .surnames import could_be_name, surname_score

# The indexes of a name's first and last token.
Extent = tuple[int, int]
FUNCTION_WORDS = frozenset({"PREP", "CONJ", "PRCL", "NPRO"})
_JOINED = re.compile(r" {0,3}|_| ?[\n\v][ >]{0,8}")
_MAIL_HEADER = re.compile(r"(?:^|\n)[> ]*(?:от|кому|копия|from|to|cc): \S+ [^\n]+$")
_AFTER_INITIAL = re.compile(r"\.? {0,2}[\n\v]?|\.?_|\.-")


class NameReader:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.tokens = passage.tokens
        self.by_ner = passage.entity_kinds
        self._taken: set[int] = set()

    def free(self, index: int) -> bool:
        return 0 <= index < len(self.tokens) and index not in self._taken

    def following(self, index: int) -> Token | None:
        return self.tokens[index + 1] if self.free(index + 1) and self._joined(index + 1) else None

    def preceding(self, index: int) -> Token | None:
        return self.tokens[index - 1] if self.free(index - 1) and self._joined(index) else None

    def letter_after(self, index: int) -> Token | None:
        after = self.following(index)
        return after if after and len(after.text) == 1 else None

    def dotted(self, index: int) -> bool:
        token = self.tokens[index]
        return len(token.text) == 1 and self.passage.text.startswith(".", token.end)

    def take(self, first: int, last: int, rule: str, strength: Strength = Strength.CUED) -> Finding:
        self._taken.update(range(first, last + 1))
        end = self.tokens[last].end + self.dotted(last)
        return Finding(self.tokens[first].start, end, "PERSON", rule, strength)

    def _joined(self, index: int) -> bool:
        """Whether the token may be in one name with the one before it."""
        token, gap = self.tokens[index], self.passage.gap(index)
        if gap == "/":  # tickets and cards print IVANOV/IVAN
            return token.word.latin and token.text.isupper()
        if gap.strip(" >") in ("\n", "\v", ".\n") and (
            self._starts_afresh(index) or self._ends_header(index - 1)
        ):
            return False
        pattern = _AFTER_INITIAL if index and len(self.tokens[index - 1].text) == 1 else _JOINED
        return bool(pattern.fullmatch(gap))

    def _ends_header(self, index: int) -> bool:
        """Whether the word is the last of a mail's header line, which nothing continues."""
        return bool(_MAIL_HEADER.search(self.passage.before(self.tokens[index].end, 60)))

    def _starts_afresh(self, index: int) -> bool:
        """Whether a line opens with a field's name, or drops the capitals of the name above it."""
        token, above = self.tokens[index], self.tokens[index - 1]
        is_field = self.passage.text.startswith((":", "="), token.end)
        drops_capitals = len(above.text) > 2 and above.text.isupper() and not token.text.isupper()
        return (is_field or drops_capitals) and not token.word.name

    def with_surname(self, first: int, last: int, least: int) -> Extent | None:
        """Widens given names or initials to the likelier surname beside them, if it scores `least`."""
        right = last + 1
        while self.following(right - 1) and self._is_particle(right) and self.following(right):
            right += 1
        given, sides = self.tokens[first : last + 1], []
        if self.preceding(first):
            sides.append((self._score(first - 1, given, self.passage.gap(first)), (first - 1, last)))
        if self.following(right - 1):
            sides.append((self._score(right, given, self.passage.gap(right)), (first, right)))
        score, extent = max(sides, key=lambda side: side[0], default=(0, None))
        return extent if score >= least else None

    def _is_particle(self, index: int) -> bool:
        return self.tokens[index].word.text in words("name_particles")

    def _score(self, index: int, given: list[Token], gap: str) -> int:
        by_ner = self.by_ner.get(index) == "PER" and could_be_name(self.tokens[index])
        return surname_score(self.passage, index, given) + by_ner - ("\n" in gap or "\v" in gap)

    def with_initial(self, first: int, last: int) -> Extent:
        """Banks shorten the surname: Фёдор Алексеевич Ш."""
        letter, before = self.letter_after(last), self.preceding(first)
        letter_follows = letter and letter.capital and self.passage.gap(last + 1) == " "
        after = self.following(last + 1)
        if letter_follows and (self.dotted(last + 1) or not after or after.text.islower()):
            return first, last + 1
        if before and before.capital and self.dotted(first - 1) and self.passage.gap(first - 1) != ".":
            return first - 1, last
        return first, last

    def with_the_rest(self, first: int, last: int) -> Extent:
        """Widens a foreign name over its other words: Нгуен Ван Тхань."""
        while last - first < 3 and self._continues(last, last + 1):
            last += 1
        while last - first < 3 and self._continues(first, first - 1):
            first -= 1
        before = self.preceding(first)
        return first - bool(before and before.word.text in ("ибн", "бен", "фон", "ван", "де")), last

    def _continues(self, index: int, other: int) -> bool:
        """Whether the name that holds `index` takes in the word beside it."""
        if not self.free(other) or self.passage.gap(max(index, other)) != " ":
            return False
        token, named = self.tokens[other], self.tokens[index]
        word = token.word
        typed_alike = token.capital and len(token.text) > 1 and token.text.isupper() == named.text.isupper()
        if not typed_alike or word.latin != named.word.latin or (word.role and not word.unknown):
            return False
        telling = self.passage.capital_is_telling(other)
        if word.tags & FUNCTION_WORDS and not telling:
            return False
        if self.by_ner.get(index) == self.by_ner.get(other) == "PER":
            return could_be_name(token) or (telling and not FIELD_NAME.fullmatch(word.text))
        another_person = word.surname and (named.word.surname or not named.word.latin)
        foreign = not (word.common or word.place or another_person)
        a_syllable = len(token.text) < 5 and telling and "Patr" not in named.word.kinds
        return could_be_name(token) and (foreign or a_syllable)
