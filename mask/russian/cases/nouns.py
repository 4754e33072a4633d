"""A name after a noun: its title, whose case it shares, or a thing, whose owner it usually is."""

from ..morphology import CASES
from . import valency
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    PERSON,
    TITLE,
    SentenceWord,
    Words,
    first_clause,
    first_noun,
    last_verb,
    starts_with_thing,
)
from .valency import ACC, DAT, GEN, INS, NOM, PREPOSITIONS
from .verbs import after_verb, before_verb, has_recipient, has_someone_served, has_subject, has_thing

_LONGEST_TITLE = 7  # words


def cases_of(title: SentenceWord) -> list[int]:
    singular = [case for case, tag in enumerate(CASES) if title.can_be(tag, "sing")]
    if GEN in singular and ACC not in singular and title.can_be("masc", "gent"):
        singular.append(ACC)  # for a man the two look alike, and the counts often know only one
    return singular or [case for case, tag in enumerate(CASES) if title.can_be(tag)]


def _is_title(clause: Words, index: int) -> bool:
    word = clause[index]
    if word in ("лицо", "лица", "лицу", "лицом"):  # подотчётное лицо, but «от лица»
        return index > 0 and clause[index - 1].mostly("ADJF")
    # «Представитель истца _» is the representative, while «представитель _» acts for someone.
    is_kin = (
        index > 0 and clause[index - 1].mostly("Apro") and clause[index - 1] not in PREPOSITIONS
    )  # мой отец
    is_agent = word.startswith("представител") and index < len(clause) - 1
    of_another = word.form_of(valency.RELATIONS) and not is_kin and not is_agent
    return word == TITLE or (word.personal and word not in PREPOSITIONS and not of_another)


def title_start(clause: Words) -> int | None:
    """Where «директору по продажам» starts, if the clause ends with such a title."""
    start = None
    for index in range(len(clause) - 1, max(-1, len(clause) - _LONGEST_TITLE), -1):
        word, previous = clause[index], clause[index - 1] if index else NOTHING
        if _is_title(clause, index):
            start = index
        if word.form_of(valency.COURTESIES):
            break
        in_genitive = word not in PREPOSITIONS and (
            word.can_be("gent") or (word.mostly("ADJF") and start is None)
        )
        # Специалист по кадрам, зав. складом, охранник 4 разряда.
        is_field = start is None and (
            "по" in clause[max(0, index - 2) : index]
            or (word.can_be("ablt") and (previous == TITLE or previous.form_of(valency.IN_CHARGE)))
            or (word == NUMBER and (index < len(clause) - 1 or previous.can_be("gent")))
        )
        if not (in_genitive or is_field or word in (COMPANY, "по") or (word == TITLE and previous.personal)):
            break
    is_adjective = clause[-1].mostly("ADJF", "PRTF") and not clause[-1].mostly("Apro")
    return len(clause) - 1 if start is None and is_adjective else start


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
