"""A clause opens with a noun and then a name: «В мае _ уволился», but «В отчёте _ есть ошибка»."""

from . import valency
from .places import has_recipient, has_someone_served, has_subject, has_thing
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    SentenceWord,
    Words,
    first_clause,
    first_noun,
    last_verb,
    starts_with_thing,
)
from .valency import PREPOSITIONS


def is_circumstance(phrase: Words) -> bool:
    """«В мае», «в судебном заседании», «на втором месте»: a name after it owns nothing."""
    noun = phrase[-1]
    if phrase[0] in PREPOSITIONS and noun.form_of(valency.LAWS):
        return True
    if not any(word in PREPOSITIONS for word in phrase[-4:]) or phrase[-2:] == ["во", "время"]:
        return False
    is_rank = noun == "месте" and (phrase[-2].can_be("Anum") or phrase[-2] == NUMBER)
    return (
        is_rank
        or noun.form_of(valency.TIMES)
        or (noun.form_of(valency.PLACES) and noun.can_be("loct"))
        or " ".join(phrase[-2:]) in valency.CIRCUMSTANCES
    )


def _may_be_persons_verb(verb: SentenceWord, rest: Words) -> bool:
    """Not if only things do it, or if someone else is named after it."""
    is_verb = verb.mostly("VERB", "PRTS") or verb in valency.OBLIGED
    subject = first_noun(rest)
    is_anothers = (subject.mostly("anim") or subject.form_of(valency.BODIES)) and subject.agrees_with(verb)
    return is_verb and not is_anothers and not verb.form_of(valency.OF_THINGS)


def _tells_contents(noun: SentenceWord, verb: SentenceWord, rest: Words) -> bool:
    """«В письме _ сказано», «В отчёте _ не хватает даты»."""
    has_no_doer = verb.mostly("neut") or verb in ("говорится", "хватает", "следует", "стоит")
    return noun.form_of(valency.TEXTS) and has_no_doer and last_verb(rest) is None


def _is_subject_after_phrase(clause: Words, verb: SentenceWord, rest: Words) -> bool:
    noun, subject = clause[-1], first_noun(rest)
    if verb.mostly("ADJS") and verb not in valency.OBLIGED:  # «На уроках _ активен»
        is_of_person = verb.can_be("sing") and not verb.can_be("neut")
        return is_of_person and not noun.agrees_with(verb) and not subject.agrees_with(verb)
    if not _may_be_persons_verb(verb, rest):
        return False
    has_own_subject = subject not in PREPOSITIONS and subject.agrees_with(verb)
    if has_own_subject and (verb.mostly("PRTS") or verb.can_be("intr")):  # «Из резюме _ виден опыт»
        return False
    is_free = len(clause) > 2 and clause[-2].mostly("NOUN") and clause[-2] not in PREPOSITIONS
    if is_free and noun.agrees_with(verb) and not verb.can_be("VERB", "tran"):
        return False  # «До сего дня долг _ не погашен»
    return verb in valency.OBLIGED or (verb.can_be("sing") and not verb.mostly("neut"))


def _apart_from_phrase(clause: Words, verb: SentenceWord, rest: Words) -> bool:
    noun = clause[-1]
    is_owned = noun.form_of(valency.BELONGINGS)
    # «В заседании _ иск не признал»: the verb may come after its object.
    if rest and verb.can_be("inan", "accs") and rest[0].can_be("VERB", "tran"):
        verb, *rest = rest
        return verb.can_be("sing") and not (is_owned or has_subject(rest, verb) or has_thing(rest))
    if verb.form_of(valency.OF_THINGS) and first_noun(rest).personal and first_noun(rest).can_be("ablt"):
        return True  # «В акте _ значится директором»
    if _tells_contents(noun, verb, rest):
        return False
    # «По итогам встречи _ поручено»: the verb lacks its recipient.
    lacks_recipient = verb.verbal and has_recipient(verb) and not has_someone_served(rest)
    if lacks_recipient and (verb.mostly("INFN") or not is_owned):
        return True
    # «При сокращении _ нужно предупредить»: the verb takes a person, and has none.
    if verb in valency.IMPERSONAL and rest and rest[0].form_of(valency.TAKING_PERSON):
        thing = first_noun(rest[1:])
        return not is_owned and (thing in PREPOSITIONS or not thing.can_be("NOUN", "accs"))
    if verb.form_of(valency.BEFALLING) or verb in valency.IMPERSONAL:
        return clause[0] in PREPOSITIONS and not is_owned and verb.verbal
    return _is_subject_after_phrase(clause, verb, rest)


def _apart_from_thing(clause: Words, verb: SentenceWord, rest: Words) -> bool:
    # «Вакансия _ не подходит»: the thing is the subject, and the verb needs someone for whom.
    if verb.form_of(valency.SUITING):
        return not clause[-1].form_of(valency.BELONGINGS) and not first_noun(rest).can_be("datv")
    is_impersonal = (
        verb.form_of(valency.BEFALLING) or verb in valency.IMPERSONAL or verb.can_be("VERB", "neut")
    )
    if is_impersonal or not _may_be_persons_verb(verb, rest):
        return False
    if verb.can_be("VERB") and (verb.mostly("plur", "1per")):  # «Премию _ выплатили», but «Заявку _ одобрили»
        return has_recipient(verb) and not first_noun(clause).can_be("nomn")
    # «Претензию _ направила»: the noun is the object that the verb would otherwise lack.
    thing = first_noun(clause)
    has_no_object = verb.can_be("VERB", "tran", "past", "sing") and not starts_with_thing(rest, "accs")
    return thing.can_be("inan", "accs") and (has_no_object or not thing.can_be("nomn"))


def stands_apart(clause: Words, after: Words) -> bool:
    """In a clause with no verb yet, whether the name begins something new, and owns nothing."""
    noun, ahead = clause[-1], first_clause(after)
    following, *rest = ahead or [NOTHING]
    if (noun == NUMBER and clause[0] in (*PREPOSITIONS, NUMBER)) or is_circumstance(clause):
        return not following.mostly("NOUN") or following in PREPOSITIONS or last_verb(ahead) is not None
    is_phrase = clause[0] in PREPOSITIONS or noun in (NUMBER, COMPANY) or noun.form_of(valency.TIMES)
    return (_apart_from_phrase if is_phrase else _apart_from_thing)(clause, following, rest)
