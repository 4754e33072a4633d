"""Which case a sentence needs at the place of a name. The word just before the name decides who is asked."""

from . import valency
from .clause_start import before_verb
from .nouns import after_noun
from .places import has_subject
from .sentence import (
    COMPANY,
    NOTHING,
    NUMBER,
    PERSON,
    TITLE,
    SentenceWord,
    Words,
    first_clause,
    last_clause,
    last_verb,
    split,
)
from .simplifying import is_filler, simplified, with_infinitive_last, without_description, without_fillers
from .subjects import is_subject
from .titles import cases_of, title_start
from .valency import ACC, DAT, GEN, INS, LOC, NOM, PREPOSITIONS
from .verbs import after_verb

_JOINING = frozenset(", и или либо а но также так ни не".split())
_OPENERS = frozenset("а но и однако хотя если когда поскольку что всего поэтому".split())
_DASHES = ("—", "–", "-")


def _after_preposition(clause: Words, after: Words) -> int:
    preposition = {"со": "с", "во": "в"}.get(clause[-1], clause[-1])
    other, stems = valency.OTHER_CASE.get(preposition, (NOM, None))
    if preposition == "с" and len(clause) > 1 and clause[-2].form_of(valency.MUTUAL):
        return INS  # «получил договор с _»
    if preposition == "с" and after[:1] == ["на"] and valency.MOVING.search(" ".join(clause[-6:])):
        return GEN
    # Only the nearest verb governs: «получил письмо и связался с».
    verb = last_verb(clause)
    near = (
        [" ".join(clause), " ".join(first_clause(after)[:4])] if verb is None else [" ".join(clause[verb:])]
    )
    return other if stems and any(map(stems.search, near)) else PREPOSITIONS[preposition]


def _beside_title(clause: Words, start: int, after: Words) -> int:
    """The name takes its title's case. Where that could be several, the title's own place decides."""
    possible, lead = cases_of(clause[start]), clause[:start]
    while lead and lead[-1].can_be("ADJF") and lead[-1] not in PREPOSITIONS:
        agreeing = [case for case in possible if case in cases_of(lead[-1])]
        possible, lead = agreeing or possible, lead[:-1]
    if possible == [INS] and not lead and after and after[0].can_be("VERB") and not after[0].endswith("ся"):
        return NOM  # Директором _ работает с мая
    # «Назначить директором _», «вызвать в качестве свидетеля _»: the name goes with the verb.
    is_post = " ".join(lead[-2:]) in valency.AS_WHOM
    if is_post and (verb := last_verb(lead)) is not None:
        return after_verb(lead[: verb + 1], after)
    if is_post:
        return before_verb(after)
    needed = _case(lead, after)
    if possible == [INS] and lead and lead[-1].form_of(valency.APPOINTING):
        return NOM if needed == INS else needed
    return needed if needed in possible or not possible else possible[0]


def _in_list(before: Words, after: Words) -> int | None:
    """The case of the party before, if the name goes on from it: «с Петровым и _»."""
    end = len(before)
    while end and before[end - 1] in _JOINING:
        end -= 1
    joint, following = before[end:], first_clause(after)[:1]
    if (
        joint[-1:] == ["и"]
        and "между" in before[-25:end]
        and "и" not in before[before.index(SentenceWord("между")) : end]
    ):
        return INS
    if (
        joint == ["и"]
        and end > 1
        and before[end - 2] in PREPOSITIONS
        and before[end - 1].form_of(valency.BODIES)
    ):
        return _case(before[: end - 1], after)  # «с общества и _»
    if end and joint[-1:] in (["и"], ["также"], ["не"]) and before[end - 1].personal and not following:
        clause = without_fillers(last_clause(before[:end]))  # «всем участникам, а также _»
        title = title_start(clause) if clause else None
        return None if title is None or title < len(clause) - 1 else _beside_title(clause, title, after)
    if not joint or not end or before[end - 1] not in (PERSON, COMPANY):
        return None
    lead = before[: end - 1]
    if before[end - 1] == COMPANY and not (
        joint[0] != "," and lead and (lead[-1] in PREPOSITIONS or lead[-1].verbal)
    ):
        return None
    is_predicate = any(
        word.mostly("COMP") or (word.mostly("VERB", "PRTS") and word.can_be("sing")) for word in following
    )
    if joint[0] == "," and joint[-1] != "не" and is_predicate:
        return None  # a new clause
    # «ООО «Вега» в лице Петрова и _ заключили»: the other party.
    if "лице" in last_clause(lead) and any(word.can_be("VERB", "plur") for word in following):
        return NOM
    while lead[-1:] == [PERSON]:  # the cells of one name
        lead = lead[:-1]
    return _case(lead, [SentenceWord("и"), SentenceWord(PERSON), *after])


def _in_parallel(before: Words, after: Words) -> int | None:
    """«Петрову начислено 50, а _ — 40»: the verb is left out, and the case is repeated."""
    start = max((index + 1 for index, word in enumerate(before) if word in (".", "!", "?", "|")), default=0)
    sentence = before[start:]
    if (
        PERSON in sentence
        and sentence[-1] in (",", ";", "а")
        and after[:1]
        and after[0] in (*_DASHES, NUMBER)
    ):
        first = sentence.index(SentenceWord(PERSON))
        return _case(sentence[:first], without_fillers(sentence[first + 1 :]))
    return None


def _set_off_by_commas(before: Words, after: Words) -> int | None:
    """«Удостоверено мной, _, нотариусом», «завещаю внуку, _.», «представляем коллегу — _.»"""
    if len(before) < 2 or before[-1] not in (",", *_DASHES) or first_clause(after):
        return None
    if before[-2] in ("мной", "мною", "мне"):
        return DAT if before[-2] == "мне" else INS
    clause = without_fillers(last_clause(before[:-1]))
    if before[-1] in _DASHES and last_verb(clause) is None:
        return None  # the dash stands for «есть»
    return _beside_title(clause, len(clause) - 1, after) if clause and clause[-1].personal else None


def _after_caption(caption: Words, after: Words) -> int:
    """«Кому: _» and «Премировать: _», but «Утвердил: _»."""
    if caption[0] in ("кому", "спасибо") or caption[-2:] == ["от", "кого"]:
        return GEN if caption[-1] == "кого" else DAT
    if caption[0].mostly("INFN") and caption[-1].personal and last_verb(first_clause(after)) is None:
        return after_verb(caption[:1], after)  # «Премировать сотрудников: _»
    if caption[-1].mostly("INFN") and last_verb(first_clause(after)) is None:
        return after_verb(caption, after)
    return before_verb(after)


def _case(before: Words, after: Words) -> int:
    for rule in (_in_parallel, _in_list, _set_off_by_commas):
        if (case := rule(before, after)) is not None:
            return case
    if before[-1:] == [":"] and (caption := last_clause(before[:-1])):
        return _after_caption(caption, after)
    if before[-2:] in (["наряду", "с"], ["вместе", "с"], ["совместно", "с"]):
        return INS
    if before[-1:] in (["спасибо"], ["привет"]):
        return DAT
    clause = [word for word in last_clause(before) if not is_filler(word)]
    if len(clause) > 2 and clause[1] in PREPOSITIONS and clause[0] in _OPENERS:
        del clause[0]
    if len(clause) > 1 and clause[-1] == "и" and clause[-2].verbal and not first_clause(after):
        clause.pop()  # «полагается и _»
    if clause[:1] in (["который"], ["которые"]) and before[-len(last_clause(before)) - 2 :][0].can_be("inan"):
        del clause[0]  # «договор, который подписал _»: it is the object
    if before[-1:] == ["будет"] and clause and clause[0].mostly("INFN"):
        return NOM
    return _after_word(clause, after, bool(before) and is_filler(before[-1]))


def _after_word(clause: Words, after: Words, follows_adverb: bool) -> int:
    last = clause[-1] if clause else NOTHING
    is_described = len(clause) > 1 and clause[-2].mostly("ADJF") and last.can_be("NOUN")  # главный минус
    if last in PREPOSITIONS:
        return _after_preposition(clause, after)
    if not clause or (last.mostly("CONJ") and not is_described):
        return NOM if last == "чем" else before_verb(after)
    if last == "стоит" and not first_clause(after):
        return NOM  # «первым в списке стоит _»
    if last in valency.IMPERSONAL and not last.form_of(valency.TIMES):
        return DAT
    if last == "это" and clause[0].mostly("INFN") and after[:1] and after[0] in valency.IMPERSONAL:
        return DAT  # «доказать это _ сложно»
    if last.mostly("COMP"):
        return GEN
    if last.can_be("ADJS") and last.form_of(valency.FOR_WHOM):
        return DAT if has_subject(clause[:-1], last) and not clause[0].mostly("INFN") else NOM
    is_participle = last.verbal or (len(clause) == 1 and last.can_be("PRTF") and not last.personal)
    takes_instrumental = last.form_of(valency.WITH_INSTRUMENTAL) and not last.personal
    if (is_participle and not last.startswith("уважаем")) or takes_instrumental:
        return after_verb(clause, after)
    # An adverb parts the name from any noun before it: «внесена в кассу лично _».
    if not follows_adverb:
        if last.form_of(valency.PAPERS):
            return after_noun(clause, after)
        title = title_start(clause)
        if title is not None and last_verb(clause) is None and is_subject(clause, after):
            return NOM  # «В отличие от первого кандидата _ готов к переезду»
        is_many = last.mostly("plur") and not last.can_be("sing") and after[1:2] != [PERSON]
        if title == len(clause) - 1 and is_many and PERSON not in clause:
            return GEN  # «ученики _»
        if title is not None:
            return _beside_title(clause, title, after)
        if last in (NUMBER, COMPANY, TITLE) or last.mostly("NOUN") or is_described:
            return after_noun(clause, after)
    verb = last_verb(clause)
    return before_verb(after) if verb is None or last == PERSON else after_verb(clause[: verb + 1], after)


def _described_as(after: Words) -> list[int]:
    """The cases of «, проживающего» or «, бухгалтеру» right after the name."""
    if after[:1] != [","] or len(after) < 2:
        return []
    clause = first_clause(after[1:])
    is_title = (
        bool(clause) and clause[0].personal and clause[0] not in PREPOSITIONS and last_verb(clause) is None
    )
    return cases_of(after[1]) if is_title or after[1].form_of(valency.DESCRIBING) else []


def required_case(before: str, after: str) -> int:
    """The nominative when nothing asks for another."""
    preceding, following = list(split(before.rpartition("\n")[2])), list(split(after.partition("\n")[0]))
    following = simplified(following)
    has_lead = any(not word.punctuation and word != NUMBER for word in last_clause(preceding))
    is_governed = bool(preceding) and preceding[-1] in PREPOSITIONS
    rest = without_description(following) if is_governed or not has_lead else following
    case = _case(preceding, with_infinitive_last(without_fillers(rest)))
    described = _described_as(following)
    if has_lead or case in described or not described or NOM in described:
        return case
    return ACC if ACC in described else described[0]


def required_case_of_firm(before: str, after: str) -> int:
    """A firm is a place as well: «работал в Сбербанке», but «обратился в Сбербанк»."""
    sentence = list(split(before.rpartition("\n")[2]))
    while sentence[-2:-1] == [COMPANY] and sentence[-1] in ("и", "или", ","):
        del sentence[-2:]
    if sentence[-1:] in (["в"], ["во"], ["на"]):
        return ACC if valency.TOWARDS.search(" ".join(last_clause(sentence)[-5:])) else LOC
    return required_case(before, after)
