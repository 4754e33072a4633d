"""Which of a verb's places a clause has filled already: its subject, its object, its recipient."""

from ..lexicon import words
from . import valency
from .sentence import COMPANY, NOTHING, NUMBER, PERSON, TITLE, SentenceWord, Words
from .valency import PREPOSITIONS

_BODIES_BY_ADJECTIVE = ("налоговая", "страховая", "скорая", "управляющая")
PRONOUNS = frozenset("я мы вы он она они ты кто который которая которые это ничто никто".split())


def has_recipient(word: SentenceWord) -> bool:
    """Выплатить, and so also выплачивается."""
    return word.form_of(words("dative")) or any(
        lemma.removesuffix("ся") in words("dative") for lemma in word.lemmas if word.can_be("impf")
    )


def outside_phrases(clause: Words) -> Words:
    """The words that neither a preposition nor a noun governs."""
    free, is_governed = [], False
    for previous, word in zip([NOTHING, *clause], clause, strict=False):
        is_governed = previous in PREPOSITIONS or (
            is_governed and previous.mostly("ADJF", "PRTF", "NUMR") and not previous.startswith("котор")
        )
        belongs_to_noun = (
            previous.mostly("NOUN") and not previous.mostly("ablt") and previous not in PREPOSITIONS
        )
        if word in PRONOUNS and previous not in PREPOSITIONS:
            free.append(word)
        elif not is_governed and word not in PREPOSITIONS:
            free += [word] * (
                not belongs_to_noun or not (word.can_be("gent") or word in (PERSON, COMPANY, NUMBER))
            )
    return free


def has_subject(clause: Words, verb: SentenceWord) -> bool:
    for word in outside_phrases(clause):
        if word == "это" and verb.mostly("masc", "femn"):
            continue  # «Это сделал _»
        if word in PRONOUNS or word in (PERSON, COMPANY, TITLE, *_BODIES_BY_ADJECTIVE):
            return True
        # Встречу ведёт, договор подписал: a thing before an active verb is its object.
        acts = word.personal or word.form_of(valency.BODIES)
        is_object = word.can_be("inan", "accs") and verb.can_be("VERB", "tran") and not acts
        if word.agrees_with(verb) and not word.form_of(valency.TIMES) and not is_object:
            return True
    return False


def has_thing(clause: Words) -> bool:
    """Whether it has what may be a verb's object."""
    nouns = [word for word in outside_phrases(clause) if not word.form_of(valency.TIMES | valency.BODIES)]
    # A word that the dictionary lacks is a thing: оффер.
    return any(word.can_be("NOUN", "inan", "accs") or (word.isalpha() and not word.lemmas) for word in nouns)


def has_someone_served(clause: Words) -> bool:
    """Whether a recipient is named already."""
    return any(word.mostly("NPRO", "anim") and word.can_be("datv") for word in outside_phrases(clause))
