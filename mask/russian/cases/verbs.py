"""The case that a verb gives a name: the first of its places that the clause has left empty."""

from . import valency
from .places import has_recipient, has_someone_served, has_subject, has_thing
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

_SPEAKERS = ("я", "мы", "вы", "ты")
_PASSIVE_ENDINGS = tuple("ется ются ится ятся ался алась алось ались илась аться яться".split())


def _is_given(participle: SentenceWord) -> bool:
    is_granted = has_recipient(participle) or participle.form_of(("назначить",))
    return is_granted and not participle.form_of(valency.DONE_BY)


def _after_passive(earlier: Words, verb: SentenceWord, after: Words) -> int:
    is_given = _is_given(verb) and not has_someone_served(earlier)
    needs_subject = verb.mostly("PRTS") and not verb.can_be("neut") and not has_subject(earlier, verb)
    # A person can be sent or dismissed, but is never issued or paid.
    may_be_person = not is_given or verb.form_of(valency.SENDING | valency.MAKING)
    if needs_subject and may_be_person and not first_noun(after).agrees_with(verb):
        return NOM
    names_recipient = first_noun(after).mostly("anim") and first_noun(after).can_be("datv")
    return DAT if is_given and not names_recipient else INS


def _lacks_subject(earlier: Words, verb: SentenceWord, after: Words) -> bool:
    """Then the name is the subject: «Акт подписал _», «Отзыв может дать _»."""
    following = after[0] if after else NOTHING
    if verb.mostly("INFN") and earlier and earlier[-1] in valency.MODALS:
        return not has_subject(earlier[:-1], earlier[-1]) and has_thing(earlier) and verb.can_be("tran")
    if not verb.can_be("VERB", "indc") or any(map(verb.can_be, ("1per", "2per", "impr"))):
        return False
    # With an object after the name, the thing before the verb is the subject: «Договор даёт _ право».
    takes_object = (
        starts_with_thing(after, "accs") or following.mostly("INFN") or verb.form_of(valency.AFFECTING)
    )
    if has_subject(earlier, verb) or (takes_object and first_noun(earlier).agrees_with(verb)):
        return False
    unnamed_they = verb.can_be("neut") or (verb.can_be("plur") and following not in ("и", ","))
    return not (unnamed_they and (has_recipient(verb) or verb.can_be("tran")))


def _is_recipient(earlier: Words, verb: SentenceWord, after: Words) -> bool:
    following, thing = (after[0] if after else NOTHING), first_noun(after)
    if verb.form_of(valency.ADVISING):
        return following.mostly("INFN") or starts_with_thing(after, "accs")
    if has_recipient(verb):
        has_object = has_thing(earlier) or starts_with_thing(after, "accs")
        has_goal = following in ("на", "в", "к", "с", "из") or earlier[:1] == ["на"]
        is_sent = has_goal and verb.form_of(valency.SENDING) and not has_object
        return not is_sent
    if verb.form_of(valency.MAKING) and has_thing(earlier):
        return True
    # A verb has one direct object, so beside a thing the person is whom it is for: «повысить _ оклад».
    is_object = starts_with_thing(after, "accs") and not thing.form_of(valency.TIMES)
    return verb.can_be("tran") and is_object and not verb.form_of(valency.DEPRIVING)


def after_verb(clause: Words, after: Words) -> int:
    """The clause ends with the verb."""
    *earlier, verb = clause
    if verb.can_be("pssv") and verb.mostly("PRTS", "PRTF", "ADJF"):
        return _after_passive(earlier, verb, after)
    if verb.form_of(valency.BEFALLING) and not (verb.form_of(valency.LIKING) and has_someone_served(earlier)):
        return DAT
    if earlier[-1:] == ["что"] and verb.form_of(valency.AFFECTING | valency.WITH_GENITIVE):
        return GEN if verb.form_of(valency.WITH_GENITIVE) else ACC  # «что касается _», «что отличает _»
    if (
        earlier in (["что"], ["как"], ["куда"])
        and verb.mostly("INFN")
        and not verb.form_of(valency.TAKING_PERSON)
    ):
        return DAT  # «Что делать _?»
    if verb == "зовут" or _lacks_subject(earlier, verb, after):
        return NOM
    if verb.form_of(valency.WITH_INSTRUMENTAL) and not verb.can_be("tran"):
        return NOM if any(word.can_be("ablt") for word in earlier) else INS
    if verb.form_of(valency.WITH_GENITIVE):
        return GEN
    if _is_recipient(earlier, verb, after):
        return DAT
    if verb.can_be("tran"):
        return ACC
    return (
        INS if verb.endswith(_PASSIVE_ENDINGS) and verb.can_be("impf") and has_subject(earlier, verb) else NOM
    )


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
            is_for_him = has_object or (not following and verb.form_of(valency.MAKING))
            return DAT if is_for_him or _is_recipient([], verb, following) else ACC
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
    return DAT if _is_given(participle) or participle.form_of(valency.MAKING - valency.DRAFTING) else INS


def _before_finite(verb: SentenceWord, rest: Words) -> int:
    if verb.form_of(valency.BEFALLING) and not (verb.form_of(valency.LIKING) and has_someone_served(rest)):
        return DAT
    noun = first_noun(rest)
    may_be_object = noun.can_be("accs") and verb.can_be("tran") and not verb.form_of(valency.AFFECTING)
    if noun.mostly("NOUN") and noun not in PREPOSITIONS and noun.agrees_with(verb) and not may_be_object:
        is_passive = verb.endswith(_PASSIVE_ENDINGS) and verb.can_be("impf") and noun.can_be("inan")
        if has_recipient(verb) or is_passive:
            return DAT if has_recipient(verb) else INS
        # «_ пришло уведомление».
        is_thing = noun.can_be("inan") and not noun.form_of(valency.TIMES)
        return ACC if verb.can_be("tran") else DAT if is_thing else NOM
    if not verb.mostly("plur", "INFN", "1per", "neut"):
        return NOM
    # «_ могут уволить», «_ рекомендуем пригласить»: the name goes with the second verb.
    if rest and rest[0].mostly("INFN"):
        is_asked = verb.can_be("tran") and not has_recipient(verb) and not verb.form_of(valency.ADVISING)
        return ACC if is_asked and not verb.form_of(valency.INTENDING) else _before_infinitive(rest)
    if _is_recipient([], verb, rest):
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
    if word in ("стоит", "следует") and rest[:1] and rest[0] in PREPOSITIONS and last_verb(rest) is None:
        return NOM  # «_ стоит на третьем месте»
    if word in valency.IMPERSONAL or (word == NUMBER and rest and rest[0] in valency.IMPERSONAL):
        return _before_infinitive(rest)
    if word in _SPEAKERS and (at := last_verb(rest[:2])) is not None:  # «Петрова я видел»
        return DAT if _is_recipient([], rest[at], rest[at + 1 :]) or not rest[at].can_be("tran") else ACC
    if word.mostly("PRTS"):
        return _before_participle(word, rest)
    if word.mostly("ADJS") and word.form_of(valency.FOR_WHOM) and word not in valency.OBLIGED:
        return DAT if first_noun(rest).agrees_with(word) and first_noun(rest).can_be("inan") else NOM
    are_subjects = is_in_list and word.can_be("VERB", "plur", "indc") and not word.mostly("1per")
    return _before_finite(word, rest) if word.mostly("VERB", "INFN") and not are_subjects else NOM
