"""Whether a name after a noun is the subject: «Отчёт _ составил в мае», but «Отчёт _ вызвал вопросы»."""

from ..lexicon import words
from . import valency
from .places import PRONOUNS, has_thing, outside_phrases
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    PERSON,
    SentenceWord,
    Words,
    first_clause,
    first_noun,
    starts_with_thing,
)
from .valency import PREPOSITIONS


def _starts_with_object(phrase: Words) -> bool:
    """After «не», an object is in the genitive."""
    return starts_with_thing(phrase, "accs") or starts_with_thing(phrase, "gent")


def _may_be_said_of_person(verb: SentenceWord) -> bool:
    return verb in valency.OBLIGED or (
        verb.mostly("VERB", "PRTS", "ADJS")
        and verb.can_be("sing")
        and not verb.mostly("neut", "1per", "2per", "impr")
        and verb not in valency.IMPERSONAL
        and not verb.form_of(valency.OF_THINGS | valency.BEFALLING)
    )


def _lacks_object(predicate: Words) -> bool:
    """«Получил в мае» and «может получить», but not «получил оценку» or «не вызывает сомнений»."""
    while predicate[1:] and predicate[1].mostly("INFN"):
        predicate = predicate[1:]
    verb, *rest = predicate
    following = first_noun(rest)
    is_figure = following in (NUMBER, "около", "более", "менее") or following.mostly("NUMR")
    has_object = (
        (_starts_with_object(rest) and not following.form_of(valency.TIMES))
        or following in (PERSON, COMPANY)
        or (is_figure and verb.form_of(valency.AMOUNTING))
    )
    needs_object = verb.can_be("tran") and not verb.form_of(words("verbs_of_things"))
    return verb.mostly("VERB", "INFN") and needs_object and not has_object


def _subject_follows(opening: Words, verb: SentenceWord, rest: Words) -> bool:
    """«Иск _ отклонил суд» and «Из резюме _ виден опыт», but not «В письме _ называет срок»."""
    infinitive = rest[:1] if rest and rest[0].mostly("INFN") else []
    noun = first_noun(rest[len(infinitive) :])
    is_duration = noun.form_of(valency.TIMES) and verb.mostly("VERB")
    if noun in PREPOSITIONS or is_duration or not noun.agrees_with(verb):
        return False
    takes_object = any(word.can_be("tran") and word.mostly("VERB", "INFN") for word in (verb, *infinitive))
    return noun.mostly("anim") or noun.form_of(valency.BODIES) or not takes_object or has_thing(opening)


def _possible_subjects(opening: Words, verb: SentenceWord) -> Words:
    free = outside_phrases(opening)
    if len(free) == 1 and free[0].form_of(valency.PAPERS):
        return free  # «Больничный _ закрыт»
    if verb.mostly("VERB") and len(opening) > 1:
        free = [word for word in free if not word.form_of(valency.TIMES)]  # «Весь год _ работал»
    return [
        word
        for word in free
        if word in (*PRONOUNS, PERSON, COMPANY)
        or word.agrees_with(verb)
        or (verb == "вправе" and word.can_be("NOUN", "anim", "nomn"))  # it agrees with any noun
    ]


def is_subject(opening: Words, after: Words) -> bool:
    """Whether the predicate after the name has no other subject, before it or after it."""
    verb, *rest = first_clause(after) or [NOTHING]
    # «В заседании _ иск не признал»: the verb may come after its object.
    if rest and _starts_with_object([verb]) and rest[0].can_be("VERB", "tran"):
        if opening[-1].form_of(valency.BELONGINGS) or verb.form_of(valency.BODIES) or has_thing(rest[1:]):
            return False
        verb, *rest = rest
    if not _may_be_said_of_person(verb) or _subject_follows(opening, verb, rest):
        return False
    rivals = _possible_subjects(opening, verb)
    if not rivals or opening[0].mostly("INFN"):
        return True
    # The thing is no subject if it is the object that the verb would otherwise lack.
    are_things = all(word.can_be("inan", "accs") and not word.form_of(valency.BODIES) for word in rivals)
    return are_things and _lacks_object([verb, *rest])
