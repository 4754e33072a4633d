"""A clause opens with a noun and then a name: «В мае _ уволился», but «В отчёте _ есть ошибка».

The name owns the noun, unless the predicate after it has an empty place that only the name can fill.
"""

from . import valency
from .clause_start import before_verb
from .places import has_recipient, has_someone_served, has_subject, outside_phrases
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    SentenceWord,
    Words,
    first_clause,
    first_noun,
    last_verb,
)
from .subjects import is_subject
from .valency import DAT, INS, NOM, PREPOSITIONS


def is_circumstance(phrase: Words) -> bool:
    """«В мае», «в судебном заседании», «на втором месте»: a name after it owns nothing."""
    noun = phrase[-1]
    if phrase[0] in PREPOSITIONS and noun.form_of(valency.LAWS):
        return True
    if not any(word in PREPOSITIONS for word in phrase[-4:-1]) or phrase[-2:] == ["во", "время"]:
        return False
    is_rank = noun == "месте" and (phrase[-2].can_be("Anum") or phrase[-2] == NUMBER)
    is_pointed_at = phrase[-2].form_of(valency.DETERMINERS) and not noun.form_of(valency.BELONGINGS)
    return (
        is_rank
        or is_pointed_at
        or noun.form_of(valency.TIMES)
        or (noun.form_of(valency.PLACES) and noun.can_be("loct"))
        or " ".join(phrase[-2:]) in valency.CIRCUMSTANCES
    )


def _after_phrase(opening: Words, verb: SentenceWord, rest: Words) -> bool:
    """«По итогам встречи _ поручено»: whether the predicate lacks its recipient or its object."""
    noun = opening[-1]
    is_owned = noun.form_of(valency.BELONGINGS)
    if verb.form_of(valency.OF_THINGS) and first_noun(rest).personal and first_noun(rest).can_be("ablt"):
        return True  # «В акте _ значится директором»
    has_no_doer = verb.mostly("neut") or verb in ("говорится", "хватает", "следует", "стоит")
    if noun.form_of(valency.TEXTS) and has_no_doer and last_verb(rest) is None and opening[0] in ("в", "из"):
        return False  # «В письме _ сказано», «В отчёте _ не хватает даты»
    lacks_recipient = verb.verbal and has_recipient(verb) and not has_someone_served(rest)
    if lacks_recipient and (verb.mostly("INFN") or not (is_owned or verb.mostly("1per"))):
        return True
    # «При сокращении _ нужно предупредить», «В реестр _ не включили».
    is_impersonal = verb in valency.IMPERSONAL or verb.form_of(valency.BEFALLING)
    action, *following = rest if is_impersonal and rest else [verb, *rest]
    has_no_subject = action.mostly("INFN") or (
        action.can_be("VERB", "plur") and not has_subject(rest, action)
    )
    if has_no_subject and action.form_of(valency.TAKING_PERSON):
        thing = first_noun(following)
        return not is_owned and (thing in PREPOSITIONS or not thing.can_be("NOUN", "accs"))
    return is_impersonal and not is_owned and (verb.verbal or verb in valency.EASY_OR_HARD)


def _after_thing(opening: Words, verb: SentenceWord, rest: Words) -> int | None:
    """The clause has its subject or its object, and the name may be whom it is for, or who did it."""
    if opening[-1].form_of(valency.BELONGINGS):
        return None
    if verb.form_of(valency.SUITING):  # «Вакансия _ не подходит»
        return None if first_noun(rest).can_be("datv") else DAT
    if verb.mostly("PRTS") and verb.form_of(valency.DISCHARGING):  # «Требование _ не исполнено»
        return None if first_noun(rest).can_be("anim", "ablt") else INS
    # «Премию _ выплатили» and «Премию _ можно выплатить», but «Заявку _ одобрили».
    if rest and rest[0].mostly("INFN") and verb in valency.IMPERSONAL:
        verb, *rest = rest
    if has_someone_served(rest):
        return None
    if verb.can_be("VERB", "tran"):
        has_doer = has_subject(rest, verb) or first_noun(opening).agrees_with(verb)
        return DAT if has_recipient(verb) and verb.mostly("plur", "1per") and not has_doer else None
    return DAT if any(lemma.removesuffix("ся") in valency.GRANTING for lemma in verb.lemmas) else None


def case_after_opening(opening: Words, after: Words) -> int | None:
    """In a clause with no verb yet. None if the name owns the noun before it."""
    noun, ahead = opening[-1], first_clause(after)
    verb, *rest = ahead or [NOTHING]
    has_its_subject = (
        verb.can_be("VERB", "intr") and opening[0].mostly("inan") and opening[0].agrees_with(verb)
    )
    if has_its_subject and is_circumstance(opening):
        return _after_thing(opening, verb, rest)  # «Аванс за ноябрь _ не перечислялся»
    if (noun == NUMBER and opening[0] in (*PREPOSITIONS, NUMBER)) or is_circumstance(opening):
        owns = verb.mostly("NOUN") and verb not in PREPOSITIONS and last_verb(ahead) is None
        return None if owns else before_verb(after)
    if is_subject(opening, after):
        return NOM
    has_free_noun = any(word.mostly("NOUN") for word in outside_phrases(opening))
    is_phrase = opening[0] in PREPOSITIONS and not has_free_noun
    if is_phrase or noun in (NUMBER, COMPANY) or noun.form_of(valency.TIMES):
        return before_verb(after) if _after_phrase(opening, verb, rest) else None
    return _after_thing(opening, verb, rest)
