"""Which case a sentence needs at the place of a name. The word just before the name decides who is asked."""

from ..lexicon import words
from ..morphology import CASES
from . import valency
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    PERSON,
    Word,
    first_clause,
    first_noun,
    last_clause,
    last_verb,
    split,
)
from .valency import ACC, DAT, GEN, INS, LOC, NOM, PREPOSITIONS

Words = list[Word]
_PRONOUNS = frozenset("я мы вы он она они ты кто который которая которые это ничто никто".split())
_SPEAKERS = ("я", "мы", "вы", "ты")
_FILLERS = frozenset("ни также тоже уже еще было будет был была были будут бы именно только".split())
_OBLIGED = ("обязан", "обязана", "должен", "должна", "вправе")


def _has_recipient(word: Word) -> bool:
    return word.form_of(words("dative"))


def _is_filler(word: Word) -> bool:
    governs = word in valency.IMPERSONAL or word in PREPOSITIONS or word in _OBLIGED
    return not governs and (word in _FILLERS or word.mostly("ADVB", "PRCL"))


def _without_fillers(clause: Words) -> Words:
    return [word for word in clause if not _is_filler(word)]


def _has_subject(clause: Words, verb: Word) -> bool:
    for previous, word in zip([NOTHING, *clause], clause, strict=False):
        if previous in PREPOSITIONS or (previous.mostly("NOUN") and not previous.mostly("ablt")):
            continue
        if word in _PRONOUNS or word in (PERSON, COMPANY):
            return True
        # Встречу ведёт, договор подписал: a thing before an active verb is its object.
        is_object = (
            word.can_be("inan", "accs") and verb.can_be("VERB", "tran") and not word.form_of(valency.BODIES)
        )
        if word.agrees_with(verb) and not word.form_of(valency.TIMES) and not is_object:
            return True
    return False


def _starts_with_thing(after: Words, case: str) -> bool:
    noun = first_noun(after)
    return noun not in PREPOSITIONS and noun.mostly("NOUN") and noun.can_be("inan", case)


def _after_preposition(clause: Words, after: Words) -> int:
    preposition = clause[-1]
    other, stems = valency.OTHER_CASE.get({"со": "с", "во": "в"}.get(preposition, preposition), (NOM, None))
    # Only the nearest verb governs: «получил письмо и связался с».
    verb = last_verb(clause)
    near = [" ".join(clause), " ".join(after[:3])] if verb is None else [" ".join(clause[verb:])]
    return other if stems and any(map(stems.search, near)) else PREPOSITIONS[preposition]


def _after_passive(earlier: Words, verb: Word, after: Words) -> int:
    needs_subject = verb.mostly("PRTS") and not verb.can_be("neut") and not _has_subject(earlier, verb)
    if needs_subject and not first_noun(after).agrees_with(verb):
        return NOM
    has_recipient = any(word.mostly("anim") and word.can_be("datv") for word in earlier)
    return DAT if _has_recipient(verb) and not has_recipient and not verb.startswith("написа") else INS


def _after_verb(clause: Words, after: Words) -> int:
    *earlier, verb = clause
    following = after[0] if after else NOTHING
    if verb.can_be("pssv") and verb.mostly("PRTS", "PRTF", "ADJF"):
        return _after_passive(earlier, verb, after)
    if verb.form_of(valency.BEFALLING):
        return DAT
    # With an object after the name, the thing before the verb is the subject: «Договор даёт _ право».
    takes_object = _starts_with_thing(after, "accs") or verb.form_of(valency.AFFECTING)
    has_subject = _has_subject(earlier, verb) or (takes_object and first_noun(earlier).agrees_with(verb))
    if (
        verb.can_be("VERB", "indc")
        and not has_subject
        and not any(map(verb.can_be, ("1per", "2per", "impr")))
    ):
        unnamed_they = verb.can_be("neut") or (verb.can_be("plur") and following not in ("и", ","))
        if not (unnamed_they and (_has_recipient(verb) or verb.can_be("tran"))):
            return NOM
    if verb.form_of(valency.WITH_INSTRUMENTAL) and not verb.can_be("tran"):
        return NOM if any(word.can_be("ablt") for word in earlier) else INS
    if verb.form_of(valency.WITH_GENITIVE):
        return GEN
    sent_somewhere = following in ("на", "в", "к") and verb.form_of(valency.SENDING)
    if _has_recipient(verb) and not sent_somewhere:
        return DAT
    if verb.form_of(valency.MAKING) and _starts_with_thing(after, "accs"):
        return DAT
    if verb.can_be("tran"):
        return ACC
    is_passive = verb.endswith(("ется", "ются", "ался", "алась", "ались")) and verb.can_be("impf")
    return INS if is_passive and has_subject else NOM


def _before_impersonal(rest: Words) -> int:
    """«Иванову нужно позвонить», but «Иванова нужно пригласить на встречу»."""
    for index, verb in enumerate(rest[:2]):
        if verb.mostly("INFN") and verb.can_be("tran") and not _has_recipient(verb):
            has_no_object = all(
                word in PREPOSITIONS or word.can_be("ablt", "anim") for word in rest[index + 1 :][:1]
            )
            return ACC if has_no_object else DAT
    return DAT


def _opening_clause(after: Words) -> int:
    """The name is the subject, unless the verb after it says otherwise."""
    word, *rest = first_clause(after) or [NOTHING]
    if word == "нет":
        return GEN
    if word in valency.IMPERSONAL or (word == NUMBER and rest and rest[0] in valency.IMPERSONAL):
        return _before_impersonal(rest)
    if word in _SPEAKERS and (verb := last_verb(rest[:2])) is not None:  # «Петрова я видел»
        return DAT if _has_recipient(rest[verb]) or not rest[verb].can_be("tran") else ACC
    noun = first_noun(rest)
    if word.mostly("PRTS"):
        has_subject = noun == NUMBER or (_starts_with_thing(rest, "nomn") and noun.agrees_with(word))
        if word.can_be("neut") or has_subject:
            return DAT if _has_recipient(word) or word.form_of(valency.MAKING) else INS
    elif word.mostly("VERB", "INFN"):
        may_be_object = noun.can_be("accs") and not word.form_of(valency.AFFECTING)
        only_subject = noun.mostly("NOUN") and noun.agrees_with(word) and not may_be_object
        someone_else_acts = only_subject or any(map(word.can_be, ("plur", "INFN", "1per", "neut")))
        if word.form_of(valency.BEFALLING) or (someone_else_acts and _has_recipient(word)):
            return DAT
        if someone_else_acts and word.can_be("tran"):
            takes_thing = word.form_of(valency.MAKING) or word.mostly("INFN")
            return DAT if takes_thing and _starts_with_thing(rest, "accs") else ACC
    return NOM


def _title_start(clause: Words) -> int | None:
    """Where «директору по продажам» starts, if the clause ends with such a title."""
    start = None
    for index in range(len(clause) - 1, max(-1, len(clause) - 7), -1):
        word = clause[index]
        # «Представитель истца _» is the representative, while «представитель _» acts for someone.
        of_another = word.form_of(valency.RELATIONS) and not (
            word.startswith("предст") and word != clause[-1]
        )
        if word.personal and word not in PREPOSITIONS and not of_another:
            start = index
        if word.form_of(valency.COURTESIES):
            break
        in_genitive = word not in PREPOSITIONS and (
            word.can_be("gent") or (word.mostly("ADJF") and start is None)
        )
        after_po = start is None and "по" in clause[max(0, index - 2) : index]
        if not (in_genitive or after_po or word in (COMPANY, "по")):
            break
    is_adjective = clause[-1].mostly("ADJF", "PRTF") and not clause[-1].mostly("Apro")
    return len(clause) - 1 if start is None and is_adjective else start


def _beside_title(clause: Words, start: int, after: Words) -> int:
    """The name takes its title's case. Where that could be several, the title's own place decides."""
    title, lead = clause[start], clause[:start]
    possible = [case for case, tag in enumerate(CASES) if title.can_be(tag, "sing")]
    possible = possible or [case for case, tag in enumerate(CASES) if title.can_be(tag)]
    while lead and lead[-1].can_be("ADJF") and lead[-1] not in PREPOSITIONS:
        lead = lead[:-1]
    if possible == [INS] and not lead and after and after[0].verbal:
        return NOM  # Директором _ работает с мая
    needed = _case(lead, after)
    # «Назначить директором _»: the title is the new post, and the name is the verb's own.
    is_new_post = (
        possible == [INS] and lead and lead[-1].startswith(("назнач", "избр", "утвер", "ста", "явля"))
    )
    if is_new_post:
        return NOM if needed == INS else needed
    return needed if needed in possible or not possible else possible[0]


def _stands_apart(clause: Words, after: Words) -> bool:
    """In a clause with no verb yet, whether the name begins something new: «В мае _ уволился»."""
    noun, (following, *rest) = clause[-1], first_clause(after) or [NOTHING]
    is_time = noun == NUMBER or (noun.form_of(valency.TIMES) and noun != "время")
    if is_time and clause[0] in (*PREPOSITIONS, NUMBER):
        return not following.mostly("NOUN")
    is_predicate = following.mostly("VERB", "PRTS") or following in _OBLIGED
    if following.form_of(valency.BEFALLING):
        return clause[0] in PREPOSITIONS and not noun.form_of(valency.BELONGINGS)
    if not is_predicate or following.form_of(valency.OF_THINGS):
        return False
    if clause[0] in PREPOSITIONS or noun in (NUMBER, COMPANY):
        own_subject = first_noun(rest).agrees_with(following) and not first_noun(rest).can_be("anim")
        if following.mostly("PRTS") and (own_subject or following.can_be("neut")):
            return clause[0] in ("за", "после") and _has_recipient(following)
        return following in _OBLIGED or following.can_be("sing")
    # «Претензию _ направила»: the noun is the object that the verb would otherwise lack.
    thing = first_noun(clause)
    if first_noun(rest).mostly("anim") and first_noun(rest).agrees_with(following):
        return False
    has_no_object = following.can_be("VERB", "tran", "past", "sing") and not _starts_with_thing(rest, "accs")
    return thing.can_be("inan", "accs") and (has_no_object or not thing.can_be("nomn"))


def _belongs_to_verb(verb: Word, phrase: Words, after: Words) -> int | None:
    """The name's case if it goes with the verb, though a noun stands between them."""
    noun, following = phrase[-1], first_noun(after)
    governed = phrase[0] in PREPOSITIONS
    if noun.form_of(valency.BELONGINGS) or not verb.can_be("tran"):
        return None
    if _has_recipient(verb) and not any(word in PREPOSITIONS for word in phrase):
        has_its_recipient = following not in PREPOSITIONS and following.can_be("NOUN", "datv", "anim")
        has_its_recipient |= any(word.can_be("datv") and word.mostly("anim", "NPRO") for word in phrase)
        sent_somewhere = following in ("в", PERSON) and verb.form_of(valency.SENDING)
        return None if has_its_recipient or sent_somewhere else DAT
    takes_in = (
        governed
        and verb.mostly("INFN")
        and verb.startswith(("включ", "приглас", "приня", "допуст", "привле", "ознаком"))
    )
    return ACC if takes_in and not _starts_with_thing(after, "accs") else None


def _after_noun(clause: Words, after: Words) -> int:
    noun, at = clause[-1], last_verb(clause)
    if at is None and _stands_apart(clause, after):
        return _opening_clause(after)
    if at is not None:
        is_time = noun.form_of(valency.TIMES) and any(word in PREPOSITIONS for word in clause[at:])
        served = any(word.mostly("NPRO", "anim") and word.can_be("datv") for word in clause[:at])
        if not served and (case := _belongs_to_verb(clause[at], clause[at + 1 :], after)):
            return case
        if is_time or noun in (NUMBER, COMPANY):
            return _after_verb(clause[: at + 1], after)
    if noun in (NUMBER, COMPANY):
        return NOM
    if (
        _has_recipient(noun)
        and not noun.mostly("gent")
        and not noun.startswith(("перевод", "отказ", "помощ", "поручени"))
    ):
        return DAT
    # «Неисполнение _ обязанностей»: the genitive is taken, so the doer is in the instrumental.
    of_what = noun.mostly("sing") and _starts_with_thing(after, "gent") and first_noun(after).mostly("gent")
    if of_what and noun.can_be("neut") and noun[:-1].endswith(("ни", "ти", "ние", "тие")):
        return DAT if _has_recipient(noun) else INS
    return GEN


def _case(before: Words, after: Words) -> int:
    if before[-2:-1] == [PERSON] and before[-1] in ("и", "или", ",", "либо"):
        following = after[0] if after else NOTHING
        is_predicate = following.mostly("COMP") or (following.mostly("VERB") and following.can_be("sing"))
        new_clause = before[-1] == "," and is_predicate
        return NOM if new_clause else _case(before[:-2], [before[-1], Word(PERSON), *after])
    if before[-3:] == ["между", COMPANY, "и"]:
        return INS
    if before[-4:] == [PERSON, ",", "а", "не"]:
        return _case(before[:-4], after)
    if before[-2:] in (["кому", ":"], ["спасибо", ":"]) or before[-1:] == ["спасибо"]:
        return DAT
    if before[-2:] == ["кого", ":"]:
        return GEN
    clause = _without_fillers(last_clause(before))
    last = clause[-1] if clause else NOTHING
    if before[-1:] == ["будет"] and clause and clause[0].mostly("INFN"):
        return NOM
    if last in PREPOSITIONS:
        return _after_preposition(clause, after)
    if not clause or last.mostly("CONJ"):
        return NOM if last in ("чем", "как") else _opening_clause(after)
    if last in valency.IMPERSONAL and not last.form_of(valency.TIMES):
        return DAT
    if last.mostly("COMP"):
        return GEN
    if last.mostly("ADJS") and last.startswith(("долж", "благодар")):
        return DAT if len(clause) > 1 else NOM
    is_participle = last.verbal or (len(clause) == 1 and last.can_be("PRTF", "pssv"))
    if (is_participle and not last.startswith("уважаем")) or last.form_of(valency.WITH_INSTRUMENTAL):
        return _after_verb(clause, after)
    # An adverb parts the name from any noun before it: «внесена в кассу лично _».
    if not _is_filler(before[-1]):
        if (title := _title_start(clause)) is not None:
            return _beside_title(clause, title, after)
        if last in (NUMBER, COMPANY) or last.mostly("NOUN"):
            return _after_noun(clause, after)
    verb = last_verb(clause)
    return (
        _opening_clause(after) if verb is None or last == PERSON else _after_verb(clause[: verb + 1], after)
    )


def required_case_of_firm(before: str, after: str) -> int:
    """A firm is a place as well: «работал в Сбербанке», but «обратился в Сбербанк»."""
    clause = last_clause(list(split(before.rpartition("\n")[2])))
    if clause[-1:] in (["в"], ["во"], ["на"]):
        return ACC if valency.TOWARDS.search(" ".join(clause[-5:])) else LOC
    return required_case(before, after)


def required_case(before: str, after: str) -> int:
    """The nominative when nothing asks for another."""
    following = list(split(after.partition("\n")[0]))
    if following[:2] in (["не", "было"], ["не", "будет"]) and not any(word.verbal for word in following[2:3]):
        following[:2] = [Word("нет")]
    return _case(list(split(before.rpartition("\n")[2])), _without_fillers(following))
