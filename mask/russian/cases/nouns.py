"""A name after a thing. It usually owns the thing, unless it goes with a verb."""

from . import valency
from .places import has_recipient, has_someone_served, has_subject, has_thing
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    PERSON,
    SentenceWord,
    Words,
    first_clause,
    first_noun,
    last_verb,
    starts_with_thing,
)
from .valency import ACC, DAT, GEN, INS, NOM, PREPOSITIONS
from .verbs import after_verb, before_verb


def _is_circumstance(phrase: Words) -> bool:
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
        or " ".join(phrase[-2:]) in valency.CIRCUMSTANCES | valency.HANDING_OVER
    )


def _stands_apart(clause: Words, after: Words) -> bool:
    """In a clause with no verb yet, whether the name begins something new: «В мае _ уволился»."""
    noun, ahead = clause[-1], first_clause(after)
    if (noun == NUMBER and clause[0] in (*PREPOSITIONS, NUMBER)) or _is_circumstance(clause):
        return not (
            ahead and ahead[0].mostly("NOUN") and last_verb(ahead) is None and ahead[0] not in PREPOSITIONS
        )
    opens_with_phrase = clause[0] in PREPOSITIONS or noun in (NUMBER, COMPANY) or noun.form_of(valency.TIMES)
    # «В заседании _ иск не признал»: the verb may come after its object.
    if (
        opens_with_phrase
        and len(ahead) > 1
        and ahead[0].can_be("inan", "accs")
        and ahead[1].can_be("VERB", "tran")
    ):
        return (
            ahead[1].can_be("sing")
            and not noun.form_of(valency.BELONGINGS)
            and not has_subject(ahead[2:], ahead[1])
            and not has_thing(ahead[2:])
        )
    following, *rest = ahead or [NOTHING]
    # «По итогам встречи _ поручено»: the verb lacks its recipient.
    lacks_recipient = following.verbal and has_recipient(following) and not has_someone_served(rest)
    if (
        opens_with_phrase
        and lacks_recipient
        and (following.mostly("INFN") or not noun.form_of(valency.BELONGINGS))
    ):
        return True
    # «В больнице _ сделали рентген», «В мае _ уволили».
    if (
        opens_with_phrase
        and following.can_be("VERB", "plur", "past", "tran")
        and noun.form_of(valency.PLACES)
    ):
        return not first_noun(rest).mostly("anim")
    # «Вакансия _ не подходит»: the thing is the subject, and the verb needs someone for whom.
    if following.form_of(valency.SUITING) and not opens_with_phrase:
        return not noun.form_of(valency.BELONGINGS) and not first_noun(rest).can_be("datv")
    # «При сокращении _ нужно предупредить»: the verb takes a person, and has none.
    if (
        following in valency.IMPERSONAL
        and opens_with_phrase
        and rest
        and rest[0].form_of(valency.TAKING_PERSON)
    ):
        has_object = first_noun(rest[1:]) not in PREPOSITIONS and first_noun(rest[1:]).can_be("NOUN", "accs")
        return not has_object and not noun.form_of(valency.BELONGINGS)
    if following.form_of(valency.BEFALLING) or following in valency.IMPERSONAL:
        return clause[0] in PREPOSITIONS and not noun.form_of(valency.BELONGINGS) and following.verbal
    if opens_with_phrase and following.mostly("ADJS") and following not in valency.OBLIGED:
        is_of_person = following.can_be("sing") and not following.can_be("neut")  # «На уроках _ активен»
        return is_of_person and not any(one.agrees_with(following) for one in (noun, first_noun(rest)))
    if not (following.mostly("VERB", "PRTS") or following in valency.OBLIGED) or following.form_of(
        valency.OF_THINGS
    ):
        return False
    subject = first_noun(rest)
    if (subject.mostly("anim") or subject.form_of(valency.BODIES)) and subject.agrees_with(following):
        return False
    if opens_with_phrase:
        own_subject = subject not in PREPOSITIONS and subject.agrees_with(following)
        if following.mostly("PRTS") and (own_subject or following.can_be("neut")):
            return False
        is_free = len(clause) > 2 and clause[-2].mostly("NOUN") and clause[-2] not in PREPOSITIONS
        if is_free and noun.agrees_with(following) and not following.can_be("VERB", "tran"):
            return False  # «До сего дня долг _ не погашен»
        if own_subject and following.can_be("intr"):  # «Из резюме _ виден опыт»
            return False
        return following in valency.OBLIGED or following.can_be("sing")
    # «Претензию _ направила»: the noun is the object that the verb would otherwise lack.
    thing = first_noun(clause)
    if thing.mostly("gent") and not thing.can_be("nomn") and following.can_be("VERB", "tran", "sing"):
        return True  # «Помощи _ не оказывает»
    if following.can_be("VERB", "neut"):  # no person is its subject
        return False
    has_no_object = following.can_be("VERB", "tran", "past", "sing") and not starts_with_thing(rest, "accs")
    return thing.can_be("inan", "accs") and (has_no_object or not thing.can_be("nomn"))


def _belongs_to_verb(verb: SentenceWord, phrase: Words, after: Words) -> int | None:
    """The name's case if it goes with the verb, though the words of `phrase` stand between them."""
    noun, following = phrase[-1], first_noun(after)
    if " ".join(phrase[-2:]) in valency.HANDING_OVER and has_recipient(verb):
        return DAT
    if verb.form_of(valency.BEFALLING) and noun.can_be("gent"):
        return None  # «не хватает отчёта _»
    if not verb.can_be("tran") or (noun.form_of(valency.BELONGINGS) and not _is_circumstance(phrase)):
        return None
    has_preposition = any(word in PREPOSITIONS for word in phrase)
    if has_recipient(verb) and (not has_preposition or _is_circumstance(phrase)):
        names_recipient = following not in PREPOSITIONS and following.can_be("NOUN", "datv", "anim")
        is_sent = following in ("в", PERSON) and verb.form_of(valency.SENDING)
        return None if names_recipient or is_sent or has_someone_served(phrase) else DAT
    # «Пригласить на встречу _»: the verb takes a person, and has none yet.
    is_active = not verb.can_be("pssv") and phrase[0] in PREPOSITIONS and not has_thing(phrase)
    return (
        ACC
        if is_active and verb.form_of(valency.TAKING_PERSON) and not starts_with_thing(after, "accs")
        else None
    )


def _is_addressed(clause: Words, after: Words) -> bool:
    """«Выплата _», and a heading such as «Письмо _»."""
    noun = clause[-1]
    if noun in valency.LETTERS:
        return (
            len(clause) <= 2
            and not clause[0].verbal
            and clause[0] not in PREPOSITIONS
            and not first_clause(after)
            and after[:1] != [","]
        )
    return has_recipient(noun) and not noun.mostly("gent") and not noun.form_of(valency.EITHER_WAY)


def after_noun(clause: Words, after: Words) -> int:
    noun, at = clause[-1], last_verb(clause)
    if " ".join(clause[-2:]) in valency.COMPOUND_PREPOSITIONS:
        return GEN
    if at is None and _stands_apart(clause, after):
        return (
            DAT
            if after and after[0].form_of(valency.SUITING) and clause[0] not in PREPOSITIONS
            else before_verb(after)
        )
    if at == 0 and clause[0].mostly("INFN") and after and after[0] in valency.MODALS:
        return NOM  # «Выйти на работу _ сможет в мае»
    if at == 0 and clause[0].mostly("INFN") and after and after[0] in valency.EASY_OR_HARD:
        return DAT  # «Руководить отделом _ рано»
    if at is not None:
        verb, phrase = clause[at], clause[at + 1 :]
        is_served = has_recipient(verb) and has_someone_served(clause[:at])
        if not is_served and (case := _belongs_to_verb(verb, phrase, after)):
            return case
        if _is_circumstance(phrase) or noun in (NUMBER, COMPANY):
            return after_verb(clause[: at + 1], after)
    if noun in (NUMBER, COMPANY):
        return NOM
    if _is_addressed(clause, after):
        return DAT
    # «Неисполнение _ обязанностей»: the genitive is taken, so the doer is in the instrumental.
    of_what = noun.mostly("sing") and starts_with_thing(after, "gent") and first_noun(after).mostly("gent")
    is_action = (noun.can_be("neut") and noun[:-1].endswith(("ни", "ти", "ние", "тие"))) or noun.form_of(
        valency.ACTIONS
    )
    if of_what and is_action:
        return DAT if has_recipient(noun) else INS
    return GEN
