"""The case that a verb gives the name after it: the first of its places that the clause has left empty."""

from . import valency
from .places import PRONOUNS, has_recipient, has_someone_served, has_subject, has_thing, outside_phrases
from .sentence import (
    NOTHING,
    PERSON,
    SentenceWord,
    Words,
    first_noun,
    starts_with_thing,
)
from .valency import ACC, DAT, GEN, INS, NOM

PASSIVE_ENDINGS = ("ся", "сь")


def is_given(participle: SentenceWord) -> bool:
    is_granted = has_recipient(participle) or participle.form_of(("назначить",))
    return is_granted and not participle.form_of(valency.DONE_BY)


def _after_passive(earlier: Words, verb: SentenceWord, after: Words) -> int:
    is_for_him = is_given(verb) and not has_someone_served(earlier)
    agrees = after[:1] in (["и"], [","], [PERSON]) if verb.can_be("plur") else not verb.can_be("neut")
    needs_subject = verb.mostly("PRTS") and agrees and not has_subject(earlier, verb)
    # A person can be sent or dismissed, but is never issued or paid.
    may_be_person = not is_for_him or verb.form_of(valency.SENDING | valency.MAKING)
    if needs_subject and may_be_person and not first_noun(after).agrees_with(verb):
        return NOM
    names_recipient = first_noun(after).mostly("anim") and first_noun(after).can_be("datv")
    return DAT if is_for_him and not names_recipient else INS


def _lacks_subject(earlier: Words, verb: SentenceWord, after: Words) -> bool:
    """Then the name is the subject: «Акт подписал _», «Отзыв может дать _»."""
    following = after[0] if after else NOTHING
    if verb.mostly("INFN") and earlier and earlier[-1] in valency.MODALS:
        return not has_subject(earlier[:-1], earlier[-1]) and has_thing(earlier) and verb.can_be("tran")
    if not verb.can_be("VERB", "indc") or any(map(verb.can_be, ("1per", "2per", "impr"))):
        return False
    # With an object after the name, the thing before the verb is the subject: «Договор даёт _ право».
    takes_object = (
        starts_with_thing(after, "accs")
        or following.mostly("INFN")
        or verb.form_of(valency.AFFECTING | valency.BINDING)
    )
    takes_object = takes_object or (
        verb.can_be("tran") and following.can_be("ablt") and following.mostly("ADJF", "anim")
    )
    if has_subject(earlier, verb) or (takes_object and first_noun(earlier).agrees_with(verb)):
        return False
    subject = first_noun(after)
    is_done_by_thing = not verb.can_be("tran") or verb.form_of(valency.AFFECTING)
    if (
        is_done_by_thing
        and starts_with_thing(after, "nomn")
        and subject.agrees_with(verb)
        and not subject.form_of(valency.TIMES)
    ):
        return False  # «Подходит ли _ график?»
    unnamed_they = verb.can_be("neut") or (verb.can_be("plur") and following not in ("и", ","))
    return not (unnamed_they and (has_recipient(verb) or verb.can_be("tran")))


def is_recipient(earlier: Words, verb: SentenceWord, after: Words) -> bool:
    following, thing = (after[0] if after else NOTHING), first_noun(after)
    if verb.form_of(valency.ADVISING):
        is_given_thing = has_recipient(verb) and has_thing(earlier)
        return is_given_thing or following.mostly("INFN") or starts_with_thing(after, "accs")
    if has_recipient(verb):
        has_object = has_thing([word for word in earlier if not word.personal]) or starts_with_thing(
            after, "accs"
        )
        has_goal = following in ("на", "в", "к", "с", "из") or earlier[:1] == ["на"]
        is_sent = has_goal and verb.form_of(valency.SENDING) and not has_object
        return not is_sent
    if verb.form_of(valency.MAKING) and has_thing(earlier) and not following.can_be("ADJF", "ablt"):
        return True
    # A verb has one direct object, so beside a thing the person is whom it is for: «повысить _ оклад».
    is_object = starts_with_thing(after, "accs") and not thing.form_of(valency.TIMES)
    return verb.can_be("tran") and is_object and not verb.form_of(valency.DEPRIVING)


def after_verb(clause: Words, after: Words) -> int:
    """The clause ends with the verb."""
    *earlier, verb = clause
    if verb.can_be("pssv") and verb.mostly("PRTS", "PRTF", "ADJF"):
        return _after_passive(earlier, verb, after)
    if (
        verb.form_of(valency.SEEMING)
        and earlier
        and earlier[-1].can_be("ablt")
        and not has_subject(earlier, verb)
    ):
        return NOM  # «Надёжным кажется _»
    if verb.form_of(valency.BEFALLING) and not (verb.form_of(valency.LIKING) and has_someone_served(earlier)):
        return DAT
    if verb.form_of(valency.PASSING) and any(
        word.mostly("inan") and word.agrees_with(verb) for word in outside_phrases(earlier)
    ):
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
    if verb.form_of(valency.WITH_INSTRUMENTAL) and not (verb.can_be("tran") and verb.can_be("perf")):
        return NOM if any(word.can_be("ablt") for word in earlier) else INS
    if verb.form_of(valency.WITH_GENITIVE):
        return GEN
    if is_recipient(earlier, verb, after):
        return DAT
    if verb.can_be("tran"):
        return ACC
    # The verb takes no object, and has no room for a subject: «улыбнитесь _», «он решил признаться _».
    if verb.mostly("impr", "1per") or (verb.mostly("INFN") and any(one in PRONOUNS for one in earlier)):
        return DAT
    return (
        INS if verb.endswith(PASSIVE_ENDINGS) and verb.can_be("impf") and has_subject(earlier, verb) else NOM
    )
