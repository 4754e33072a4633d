"""Whether a word is a name with no other part of one beside it."""

import re

from ...russian.idioms import AT_PLACE, IDIOM
from ...russian.vocabulary import Word, analyse, is_first_name, listed_as_surname
from ...text.passage import Passage
from ...text.tables import FIELD_NAME
from ..companies.names import is_defined_term, is_title
from ..goods import among_goods, is_eponym, is_measured
from .surnames import built_like_surname, could_be_name, ends_like_surname

_BEFORE_SURNAME = re.compile(
    r"(?:\(бывш\.|\bурожд(?:\.|енная)|в девичестве|до брака|\bг-(?:н[ауе]?|ном|ж[аиеу]|жой)|\(дев\.) $"
)
_SIGNING_OFF = re.compile(r"[а-я]{3}[.!] (?:[—-] )?$")
_STRANDED = re.compile(r" [а-я|]|:")
_SURE_IN_LATIN = re.compile(r"...(?:[oe]va?|enko|chuk|skaya|shvili|dze)$")
_IN_VILLAGE = re.compile(r", ?(?:с|д|дер|пос)\. ?$")
_INTRODUCTION = re.compile(
    r"(?:зовут|звать|фамили[яию]|\bимя|отчество|по имени|на имя|от имени|в лице|с уважением,?|уважаем(?:ый"
    r"|ая)|привет,?|здравствуйте,?|спасибо,?"
    r"|подписал|согласовал|утвердил|принял|сдал|выдал|получил|составил|проверил|отпустил|ознакомлены?|исп\."
    r"|с/з|отв\.|regards,|dear|mr\.?|mrs\.?|ms\.?|name is|call me)а?:?\s{1,2}$"
)
_QUOTED_TITLE = re.compile(r"([а-я]+) [«\"](?:[а-я]+ )?$")
_IN_FILE_NAME = re.compile(r"[\w-]{0,30}\.(?:pdf|docx?|xlsx?|jpe?g|png)\b")
_SIGNATURE_LINE = re.compile(r"__ ?[(/] ?$")
_SPEAKER = re.compile(r"(?: \([^)\n]{1,40}\))?:|, \[\d")
_ABBREVIATED = re.compile(r"\. ?(?:[а-яё№]|[А-Я]{2})")
# With other endings an unknown word is as likely slang: апрувов, аутсорсовой.
_POSSESSIVE = re.compile(r".{4}[ое]в[ау]$")
_SURE_ENDING = re.compile(
    r"(?:[ое]в(?:а|у|е|ым|ой)?|ин(?:ой|ым)|[сц]к(?:ий|ая|ого|ому|им|ой|ую)|енко|дзе|швили|ян)$"
)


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
        passage, gap, word = self._passage, self._passage.gap(self._index), self._token.word
        after_role = gap in (" ", ". ", " — ", " - ") and passage.tokens[self._index - 1].word.role
        speaks = (
            ("\n" in gap or "]" in gap)
            and not self._token.word.latin
            and _SPEAKER.match(passage.text, self._token.end)
        )
        return bool(
            after_role
            or (word.surname and _IN_FILE_NAME.match(passage.text, self._token.end))
            or _INTRODUCTION.search(self._before)
            or (
                speaks
                and (
                    word.name
                    or (word.unknown and (self._before.endswith("] ") or listed_as_surname(word.text)))
                )
            )
        )

    def _names_a_thing(self) -> bool:
        """Чай Ахмад, платье «Алиса», болезнь Паркинсона."""
        passage, token, word = self._passage, self._token, self._token.word
        if word.surname and _IN_FILE_NAME.match(passage.text, token.end):
            return False
        if among_goods(passage, token.start):
            a_surname = word.surname and word.text.endswith(("ова", "ева", "ина", "ову", "еву", "ой"))
            return not a_surname and not self._introduced()
        if passage.text.startswith(("»", '"'), token.end):
            title = _QUOTED_TITLE.search(passage.before(token.start, 50))
            if title and "inan" in analyse(title[1]).tags and not title[1].startswith(("бейдж", "подпис")):
                return True
        before, after = passage.tokens[self._index - 1].word, passage.gap(self._index + 1)
        in_item = passage.header_at(token.start) == "наименование" and after == " "
        if in_item and not word.surname and not passage.tokens[self._index + 1].capital:
            return True
        if word.unknown and passage.gap(self._index) == ", " and before.latin and not before.name:
            return True  # in a list of brands
        after_thing = self._neighbour(-1) and {"inan", "nomn"} <= before.tags and "anim" not in before.tags
        if after_thing and not word.name and self._ner != "PER":
            return True
        return is_eponym(passage, token.start) or (
            (word.first or not word.surname) and is_measured(passage, token.end)
        )

    def _lower_case(self) -> bool:
        word = self._token.word
        usual = any(map(is_first_name, (word.text, *word.lemmas)))
        in_dictionary = (
            usual
            or (word.patronymic and len(word.text) > 6)
            or (len(word.text) > 4 and not word.kinds.isdisjoint(("Name", "Surn", "Patr")))
        )
        surname_like = (
            word.surname or built_like_surname(word) or (word.unknown and listed_as_surname(word.text))
        )
        if surname_like and self._before.endswith((" ип ", "(ип ", "\nип ")):
            return True
        if word.common:
            # «света не возьмёт»: in a line with no capitals, a usual name that acts.
            subject = self._acts() or self._passage.folded.startswith(" не ", self._token.end)
            return (
                is_first_name(word.text)
                and subject
                and self._passage.is_typed_small(self._token.start)
                and not IDIOM.match(self._passage.folded, self._token.start)
            )
        if word.unknown and _POSSESSIVE.search(word.text):
            in_dictionary = in_dictionary or self._passage.is_typed_small(self._token.start)
        return in_dictionary and (usual or not word.place) and len(word.text) > 2 - usual

    def _only_a_name(self) -> bool:
        word, after = self._token.word, self._neighbour(1)
        if (
            word.surname
            and "ск" in word.text[-5:]
            and after
            and "NOUN" in after.tags
            and self._ner in ("LOC", "ORG")
        ):
            return False
        guessed = (
            word.surname
            and not word.lemmas
            and not _SURE_ENDING.search(word.text)
            and not listed_as_surname(word.text)
        )
        if (
            self._token.is_acronym
            and not is_first_name(word.text)
            and not word.patronymic
            and "Surn" not in word.kinds
        ):
            return False
        return (
            not (word.place or word.latin or guessed)
            or self._ner == "PER"
            or self._introduced()
            or self._is_addressed()
            or (
                word.latin
                and word.surname
                and (self._is_spoken_of() or bool(_SURE_IN_LATIN.search(word.text)))
            )
        )

    def _acts(self) -> bool:
        return (after := self._neighbour(1)) is not None and "VERB" in after.tags

    def _is_spoken_of(self) -> bool:
        """After a verb or a preposition that takes a person; brands follow nouns and commas."""
        before = self._neighbour(-1)
        return (
            before is not None
            and (before.text in ("у", "к", "от", "с", "для") or not before.tags.isdisjoint(("VERB", "INFN")))
            and not self._token.word.text.endswith(("он", "ол", "ин", "ид"))
        )

    def _is_addressed(self) -> bool:
        """Called by name, or signing off with it."""
        passage = self._passage
        opens = "\n" in passage.gap(self._index) or not self._token.word.latin
        closes = "\n" in passage.gap(self._index) and "\n" in passage.gap(self._index + 1)
        return (
            self._token.word.first
            and not self._token.word.place
            and (closes or (opens and passage.gap(self._index + 1)[:1] in (",", "!")))
        )

    def _name_or_word(self) -> bool:
        word = self._token.word
        if (
            IDIOM.match(self._passage.folded, self._token.start)
            or FIELD_NAME.fullmatch(word.text)
            or (self._token.is_acronym and len(word.text) < 4)
        ):
            return False
        acts = (word.first or "anim" in word.tags) and self._acts()
        only_plural = word.surname and "sing" not in word.tags
        return (
            (self._telling and self._ner not in ("ORG", "LOC"))
            or self._ner == "PER"
            or only_plural
            or acts
            or self._is_addressed()
            or self._introduced()
        )

    def _signs_off(self) -> bool:
        """Alone after a note's last sentence, with no full stop of its own."""
        after = self._passage.text[self._token.end : self._token.end + 1]
        return after in ("", "\n", "]") and bool(_SIGNING_OFF.search(self._before))

    def _strange_word(self) -> bool:
        listed = listed_as_surname(self._token.word.text)
        if self._introduced() or self._signs_off():
            return True
        if self._ner == "PER":
            # With no sentence around it, NER takes any strange word for a name.
            stranded = not self._telling and _STRANDED.match(self._passage.text, self._token.end)
            return not stranded or self._acts() or listed
        return listed and self._ner != "LOC" and (self._acts() or self._is_spoken_of())

    def _ordinary_word(self) -> bool:
        word, after = self._token.word, self._neighbour(1)
        marked = self._ner == "PER" or self._introduced()
        describes = "ADJF" in word.tags and after and "NOUN" in after.tags and "PREP" not in after.tags
        if built_like_surname(word) and not describes and self._ner not in ("ORG", "LOC"):
            return self._telling or marked
        if ends_like_surname(word) and marked:
            return True
        if "anim" in word.tags and "nomn" in word.tags and self._signs_off():
            return True
        if not listed_as_surname(word.text):
            return False
        signs = self._passage.gap(self._index + 1).lstrip().startswith("__")
        if "anim" in word.tags and (signs or _SIGNATURE_LINE.search(self._before)):
            return True  # beside the line for a signature
        person_like = (
            "anim" in word.tags
            or built_like_surname(word)
            or ("nomn" in word.tags and "plur" not in word.tags)
        )
        ends_phrase = "sing" in word.tags and (after is None or self._acts())
        return self._telling and (marked if person_like else ends_phrase and self._introduced())

    def _no_known_name(self) -> bool:
        token = self._token
        if not could_be_name(token) or token.is_acronym or is_defined_term(token):
            return False
        if token.word.latin:
            return token.word.unknown and (self._ner == "PER" or bool(_INTRODUCTION.search(self._before)))
        if token.word.unknown:
            return self._strange_word()
        return not self._passage.is_also_in_lower_case(token) and self._ordinary_word()

    def _place_or_name(self) -> bool:
        text = self._token.word.text
        surname_like = text.endswith(("ов", "ев", "ин", "ова", "ева", "ина"))
        introduced = surname_like and self._introduced()
        person_like = self._ner == "PER" and (surname_like or self._acts() or self._is_spoken_of())
        return (introduced or (person_like and listed_as_surname(text))) and not AT_PLACE.search(self._before)

    def rule(self) -> str:
        """Why it is a name; empty if it is not."""
        token, word = self._token, self._token.word
        abbreviated = (
            len(token.text) < 5 and not self._telling and _ABBREVIATED.match(self._passage.text, token.end)
        )
        is_key = self._passage.text.startswith("=", token.end)
        renamed = self._passage.folded.startswith((" (урожд", " (дев."), token.end)
        if token.text.istitle() and (renamed or _BEFORE_SURNAME.search(self._before)) and not is_title(token):
            return "name-in-context"
        if is_key or word.role or word.term or word.company or abbreviated:
            return ""
        if _IN_VILLAGE.search(self._passage.text, max(0, token.start - 8), token.start):
            return ""
        if not token.capital:
            rule, is_name = "name-lower-case", self._lower_case()
        elif word.place and (not word.name or AT_PLACE.search(self._before)):
            rule, is_name = "name-in-context", self._place_or_name()
        elif word.name and not word.common:
            rule, is_name = "name-dictionary", self._only_a_name()
        else:
            rule, is_name = "name-in-context", self._name_or_word() if word.name else self._no_known_name()
        return rule if is_name and not self._names_a_thing() else ""
