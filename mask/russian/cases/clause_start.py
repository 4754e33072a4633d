"""A name that opens its clause takes its case from the verb after it."""

from . import valency
from .places import has_recipient, has_someone_served, has_subject
from .sentence import (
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
from .verbs import PASSIVE_ENDINGS, is_given, is_recipient

_SPEAKERS = ("я", "мы", "вы", "ты")


def _from_predicate(clause: Words) -> Words:
    """Less a phrase that comes first: «за март начислено», «до пятницы сдать»."""
    if not clause or clause[0] not in PREPOSITIONS:
        return clause
    predicates = (at for at, word in enumerate(clause) if _is_predicate(word) and clause[at - 1] != NUMBER)
    return clause[next(predicates, 0) :]


def _is_predicate(word: SentenceWord) -> bool:
    is_impersonal = word in valency.IMPERSONAL and not word.form_of(valency.TIMES)
    return word not in PREPOSITIONS and (word.mostly("VERB", "INFN", "PRTS") or is_impersonal)


def _before_infinitive(rest: Words) -> int:
    """«Иванову нужно позвонить», but «Иванова нужно пригласить на встречу»."""
    rest = _from_predicate(rest)
    for index, verb in enumerate(rest[:2]):
        if verb.mostly("INFN") and verb.can_be("tran"):
            noun = first_noun(following := rest[index + 1 :])
            has_object = noun.can_be("accs") and noun not in PREPOSITIONS
            is_for_him = has_object or (
                not following and verb.form_of(valency.MAKING | valency.SELF_SUFFICIENT)
            )
            return DAT if is_for_him or is_recipient([], verb, following) else ACC
    return DAT


def _before_participle(participle: SentenceWord, rest: Words) -> int:
    """«_ уволен», but «_ начислена премия» and «_ допущена ошибка»."""
    noun = first_noun(rest)
    has_own_subject = (
        noun == NUMBER
        or noun.mostly("NUMR")
        or (starts_with_thing(rest, "nomn") and noun.agrees_with(participle))
    )
    if not (participle.can_be("neut") or has_own_subject):
        return NOM
    is_made_for = participle.form_of(valency.MAKING - valency.DRAFTING) or noun.form_of(valency.RECEIVED)
    return DAT if is_given(participle) or is_made_for else INS


def _befalls(verb: SentenceWord, rest: Words) -> bool:
    """«_ поступил платёж», but «_ поступил в вуз» and «_ кажется надёжным»."""
    if not verb.form_of(valency.BEFALLING) or (verb.form_of(valency.LIKING) and has_someone_served(rest)):
        return False
    if (
        not rest
        or verb.mostly("neut")
        or has_subject(rest, verb)
        or NUMBER in rest
        or last_verb(rest) is not None
    ):
        return True
    return rest[0] == "около" or not (rest[0] in PREPOSITIONS or rest[0].mostly("ablt", "datv"))


def _before_finite(verb: SentenceWord, rest: Words) -> int:
    if _befalls(verb, rest):
        return DAT
    noun = first_noun(rest)
    is_thing = noun.can_be("accs") and not (noun.personal and noun.mostly("nomn"))
    may_be_object = is_thing and verb.can_be("tran") and not verb.form_of(valency.AFFECTING)
    if noun.mostly("NOUN") and noun not in PREPOSITIONS and noun.agrees_with(verb) and not may_be_object:
        is_passive = verb.endswith(PASSIVE_ENDINGS) and verb.can_be("impf") and noun.can_be("inan")
        if has_recipient(verb) or is_passive:
            return DAT if has_recipient(verb) else INS
        # «_ пришло уведомление».
        comes = noun.can_be("inan") and not noun.form_of(valency.TIMES)
        return ACC if verb.can_be("tran") else DAT if comes else NOM
    if not verb.mostly("plur", "INFN", "1per", "neut"):
        return NOM
    # «_ могут уволить», «_ рекомендуем пригласить»: the name goes with the second verb.
    if rest and rest[0].mostly("INFN"):
        is_asked = verb.can_be("tran") and not has_recipient(verb) and not verb.form_of(valency.ADVISING)
        return ACC if is_asked and not verb.form_of(valency.INTENDING) else _before_infinitive(rest)
    if is_recipient([], verb, rest):
        return DAT
    return ACC if verb.can_be("tran") else DAT if verb.mostly("INFN") else NOM


def before_verb(after: Words) -> int:
    """The name opens its clause. It is the subject, unless the verb after it says otherwise."""
    is_in_list = after[1:2] == [PERSON] and after[0] in ("и", ",")
    while after[1:2] == [PERSON] and after[0] in ("и", ","):
        after = after[2:]
    word, *rest = _from_predicate(first_clause(after)) or [NOTHING]
    # «_ премия не начислена» reads as «_ не начислена премия».
    if word.can_be("NOUN", "inan") and not _is_predicate(word) and rest and _is_predicate(rest[0]):
        word, rest = rest[0], [word, *rest[1:]]
    if word == "нет":
        return GEN
    is_personal = word in ("стоит", "следует") or (word.mostly("ADJS") and word.mostly("masc", "femn"))
    if (
        is_personal
        and rest[:1]
        and rest[0] in PREPOSITIONS
        and last_verb(rest) is None
        and not has_subject(rest, word)
    ):
        return NOM  # «_ стоит на третьем месте», «_ нужен на складе»
    if word in valency.IMPERSONAL or (word == NUMBER and len(rest) == 1 and rest[0] in valency.IMPERSONAL):
        return _before_infinitive(rest)
    if word in _SPEAKERS and (at := last_verb(rest[:2])) is not None:  # «Петрова я видел»
        return DAT if is_recipient([], rest[at], rest[at + 1 :]) or not rest[at].can_be("tran") else ACC
    if word.mostly("PRTS"):
        return _before_participle(word, rest)
    if word.mostly("ADJS") and word.form_of(valency.FOR_WHOM) and word not in valency.OBLIGED:
        return DAT if first_noun(rest).agrees_with(word) and first_noun(rest).can_be("inan") else NOM
    are_subjects = is_in_list and word.can_be("VERB", "plur", "indc") and not word.mostly("1per")
    return _before_finite(word, rest) if word.mostly("VERB", "INFN") and not are_subjects else NOM
