"""A name after a thing. It usually owns the thing, unless it goes with a verb."""

from . import valency
from .openings import case_after_opening, is_circumstance
from .places import has_recipient, has_someone_served, has_thing
from .sentence import (
    COMPANY,
    NUMBER,
    PERSON,
    SentenceWord,
    Words,
    first_clause,
    first_noun,
    last_verb,
    starts_with_thing,
)
from .subjects import is_subject
from .titles import cases_of
from .valency import ACC, DAT, GEN, INS, NOM, PREPOSITIONS
from .verbs import after_verb


def _belongs_to_verb(verb: SentenceWord, phrase: Words, after: Words) -> int | None:
    """The name's case if it goes with the verb, though the words of `phrase` stand between them."""
    noun, following = phrase[-1], first_noun(after)
    if " ".join(phrase[-2:]) in valency.HANDING_OVER and has_recipient(verb):
        return DAT
    if verb.form_of(valency.BEFALLING) and noun.can_be("gent"):
        return None  # «не хватает отчёта _»
    if not verb.can_be("tran") or (noun.form_of(valency.BELONGINGS) and not is_circumstance(phrase)):
        return None
    has_preposition = any(word in PREPOSITIONS for word in phrase)
    if has_recipient(verb) and (not has_preposition or is_circumstance(phrase)):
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
    is_in_phrase = (
        len(clause) > 1 and clause[-2] in PREPOSITIONS.keys() - {"к"} and not starts_with_thing(after, "gent")
    )
    return (
        has_recipient(noun)
        and not is_in_phrase
        and not noun.mostly("gent")
        and not noun.form_of(valency.EITHER_WAY)
    )


def after_noun(clause: Words, after: Words) -> int:
    if (
        len(clause) > 1
        and clause[-2].mostly("PRTF")
        and set(cases_of(clause[-2])) & set(cases_of(clause[-1]))
    ):
        clause = [*clause[:-2], clause[-1]]  # «подтверждающие документы _»: the participle governs nothing
    noun, at = clause[-1], last_verb(clause)
    if " ".join(clause[-2:]) in valency.COMPOUND_PREPOSITIONS:
        return GEN
    if at is None and (case := case_after_opening(clause, after)) is not None:
        return case
    if at == 0 and clause[0].mostly("INFN") and after:
        if is_subject(clause, after):
            return NOM  # «Выйти на работу _ сможет в мае»
        befalls = after[0].form_of(valency.BEFALLING) and not noun.form_of(valency.BELONGINGS)
        if befalls or after[0] in valency.EASY_OR_HARD:
            return DAT  # «Руководить отделом _ рано», «Оспорить сделку _ не удастся»
    if at == 0 and clause[0].can_be("VERB", "indc", "sing") and noun.form_of(valency.LED):
        return NOM  # «Открыл совещание _»
    if at is not None:
        verb, phrase = clause[at], clause[at + 1 :]
        is_served = has_recipient(verb) and has_someone_served(clause[:at])
        if not is_served and (case := _belongs_to_verb(verb, phrase, after)):
            return case
        if is_circumstance(phrase) or noun in (NUMBER, COMPANY):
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
    if of_what and is_action and not noun.form_of(valency.BELONGINGS):
        return DAT if has_recipient(noun) else INS
    return GEN
