"""Which case a sentence needs at the place of a name. Cases are indexes into morphology.CASES."""

import re

from pii_ingest.mask.lexicon import words
from pii_ingest.mask.morphology import CASES, likely_parses
from pii_ingest.mask.normalise import fold

NOM, GEN, DAT, ACC, INS, LOC = range(6)
_PREPOSITIONS = {
    word: case
    for case, listed in (
        (
            GEN,
            "у от для без из до кроме вместо после около возле вокруг против ради из-за относительно "
            "касательно насчет помимо среди мимо напротив нет",
        ),
        (DAT, "к ко по согласно благодаря вопреки навстречу"),
        (ACC, "про через на в во за включая"),
        (INS, "с со перед передо над между под"),
        (LOC, "о об обо при"),
    )
    for word in listed.split()
}
# A preposition takes its other case in a clause with one of these stems.
_OTHER_CASE = {
    "с": (
        GEN,
        re.compile(
            r"\b(?:взыск|взыщ|удерж|сня[тл]|сним|спис[аы]|спрос|спраш|потребова|требова|взя[тл]|возьм"
            r"|получ[иае]|начать|начн)"
        ),
    ),
    "за": (
        INS,
        re.compile(
            r"\b(?:закреп|числ[ия]|сохран|оста[елн]|следи|следов|наблюд|призна|зарегистр|зарезерв|присм"
            r"|уход|ухаж|последн\w+ слов|решение за|заех|контрол\w+ за)"
        ),
    ),
    "на": (
        LOC,
        re.compile(
            r"\b(?:лежит|лежат|лежал|останов|отраз|сказ[аы]\w+с[ья]|сосредоточ|сфокус|держит|жен[аи]т|замык"
            r"|завяз|висит|висят|числ[ия])"
        ),
    ),
    "в": (
        LOC,
        re.compile(
            r"\b(?:уверен|сомнева|нужда|заинтересов|разочаров|видим|видит|вижу|ценим|ценят|ценит|привлека"
            r"|нравит|ошиб)"
        ),
    ),
}
_INSTRUMENTAL = frozenset(
    (
        "являться стать становиться руководить управлять интересоваться заинтересоваться гордиться "
        "заниматься довольный недовольный заменить"
    ).split()
)
_GENITIVE = frozenset("касаться коснуться дождаться дожидаться бояться опасаться избегать".split())
_IMPERSONAL = frozenset(
    (
        "нужно надо необходимо следует стоит можно нельзя пора важно лучше достаточно желательно "
        "рекомендуется нужен нужна нужны необходим необходима необходимы известно удобно лет года год"
    ).split()
)
_OF_THINGS = frozenset(
    (
        "входить быть составлять составить содержаться следовать иметься отсутствовать значиться стоять "
        "истекать истечь встречаться хватать оставаться"
    ).split()
)
_TIMES = frozenset(
    (
        "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь год месяц неделя "
        "день утро вечер квартал понедельник вторник среда четверг пятница суббота воскресенье время случай "
        "итог образ"
    ).split()
)
_PRONOUNS = frozenset("я мы вы он она они ты кто который которая которые".split())
_PERSON, _COMPANY, _NUMBER = "<person>", "<company>", "<number>"
_TOKEN = re.compile(
    r"(?P<person>[{\[]* ?person\\?_\w+ ?[}\]]*)|(?P<company>(?:(?:ооо|[зоп]?ао) )?(?:«[^»]*»|\{\{[^}]*\}\}))"
    r"|(?P<number>№? ?\d(?:[\d ,./-]*\d)?%?)|[^\W\d_]+(?:-[^\W\d_]+)*|[^\s*_`\"«»]"
)
_VERBS = ("VERB", "INFN", "GRND", "PRTS", "PRTF")


def _split(text: str) -> list[str]:
    return [f"<{token.lastgroup}>" if token.lastgroup else token[0] for token in _TOKEN.finditer(fold(text))]


def _is(word: str, *tags: str) -> bool:
    """Whether some likely reading has all these tags."""
    return any(parse.tags.issuperset(tags) for parse in likely_parses(word))


def _mostly(word: str, *kinds: str) -> bool:
    return any(not parse.tags.isdisjoint(kinds) for parse in likely_parses(word)[:1])


def _among(word: str, lemmas: frozenset[str]) -> bool:
    return any(parse.lemma in lemmas for parse in likely_parses(word))


def _is_punctuation(token: str) -> bool:
    return len(token) == 1 and not token.isalpha()


def _clause(tokens: list[str]) -> list[str]:
    start = max((index + 1 for index, token in enumerate(tokens) if _is_punctuation(token)), default=0)
    return tokens[start:]


def _without_adverbs(tokens: list[str]) -> list[str]:
    skipped = (
        "также",
        "тоже",
        "уже",
        "еще",
        "было",
        "будет",
        "был",
        "была",
        "были",
        "будут",
        "бы",
        "именно",
        "только",
    )
    return [
        t
        for t in tokens
        if t in _IMPERSONAL or t in _PREPOSITIONS or not (t in skipped or (_mostly(t, "ADVB", "PRCL")))
    ]


def _has_subject(clause: list[str], verb: str) -> bool:
    for index, word in enumerate(clause):
        governed = index and (clause[index - 1] in _PREPOSITIONS or _mostly(clause[index - 1], "NOUN"))
        if governed:
            continue
        if word in _PRONOUNS or word in (_PERSON, _COMPANY):
            return True
        for parse in likely_parses(word):
            if {"NOUN", "nomn"} <= parse.tags and parse.lemma not in _TIMES:
                agrees = _is(verb, *parse.tags & {"plur", "sing"}) and (
                    not (_is(verb, "past") and _is(verb, "sing"))
                    or _is(verb, *parse.tags & {"masc", "femn", "neut"})
                )
                # Встречу ведёт, договор подписал: a thing before an active verb is its object.
                acts = (
                    "anim" in parse.tags
                    or not _is(word, "accs")
                    or not _is(verb, "VERB", "tran")
                    or parse.lemma in _ACTING
                )
                if agrees and acts:
                    return True
    return False


_ACTING = frozenset(
    "суд банк отдел совет общество руководство департамент комитет приказ закон договор работодатель".split()
) - {"договор", "приказ"}


def _after_verb(clause: list[str], after: list[str]) -> int:
    verb, earlier = clause[-1], clause[:-1]
    recipient = _among(verb, words("dative"))
    if _mostly(verb, "PRTS", "PRTF") and _is(verb, "pssv"):
        if (
            _mostly(verb, "PRTS")
            and not _is(verb, "neut")
            and not _has_subject(earlier, verb)
            and not (after and _is(after[0], "NOUN", "nomn"))
        ):
            return NOM
        return DAT if recipient else INS
    if _is(verb, "VERB", "indc") and not (_is(verb, "1per") or _is(verb, "2per") or _is(verb, "impr")):
        vague_plural = (
            _is(verb, "plur") and after[:1] not in (["и"], [","]) and (recipient or _is(verb, "tran"))
        )
        if not vague_plural and not _has_subject(earlier, verb):
            return DAT if recipient and _is(verb, "intr") and not _among(verb, _SPEAKING) else NOM
    if _among(verb, _INSTRUMENTAL) and not _is(verb, "tran"):
        return NOM if any(_is(word, "ablt") for word in earlier) else INS
    if _among(verb, _GENITIVE):
        return GEN
    sent_somewhere = after[:1] in (["на"], ["в"], ["к"]) and verb.startswith(
        ("направ", "отправ", "перев", "посл", "верн")
    )
    if recipient and not sent_somewhere:
        return DAT
    if (
        after
        and verb.startswith(("назнач", "оформ", "подготов", "сдела", "соглас"))
        and _is(after[0], "NOUN", "inan", "accs")
        and after[0] not in _PREPOSITIONS
    ):
        return DAT
    if _is(verb, "tran"):
        return ACC
    return (
        INS
        if verb.endswith(("ется", "ются", "ался", "алась", "ались"))
        and _is(verb, "impf")
        and _has_subject(earlier, verb)
        else NOM
    )


_SPEAKING = frozenset("звонить позвонить перезвонить помочь помогать подходить подойти".split())


def _from_what_follows(after: list[str]) -> int:
    """The name opens its clause: it is the subject unless the verb says otherwise."""
    if not after:
        return NOM
    word, rest = after[0], _clause(after[:0:-1])[::-1]
    if word in _IMPERSONAL or (word == _NUMBER and rest[:1] and rest[0] in _IMPERSONAL):
        verb = next((w for w in rest[:2] if _mostly(w, "INFN")), "")
        objectless = (
            verb
            and _is(verb, "tran")
            and not _among(verb, words("dative"))
            and rest[rest.index(verb) + 1 :][:1] in ([], ["на"], ["в"], ["к"], ["о"], ["об"], ["с"])
        )
        return ACC if objectless else DAT
    recipient = _among(word, words("dative"))
    if _mostly(word, "PRTS"):
        subject = next((w for w in rest[:3] if not _mostly(w, "ADJF")), "")
        if _is(word, "neut") or (
            subject not in _PREPOSITIONS and (subject == _NUMBER or _is(subject, "NOUN", "nomn", "inan"))
        ):
            return DAT if recipient or word.startswith(("назнач", "оформ")) else INS
    elif _mostly(word, "VERB", "INFN"):
        if _is(word, "plur") or _is(word, "INFN") or _is(word, "1per"):
            return DAT if recipient else ACC if _is(word, "tran") else NOM
        if recipient and (
            _is(word, "neut")
            or (
                _is(word, "intr")
                and word.startswith(
                    (
                        "принадл",
                        "полага",
                        "причит",
                        "требу",
                        "потреб",
                        "понадоб",
                        "предсто",
                        "придет",
                        "грози",
                    )
                )
            )
        ):
            return DAT
    return NOM


def _title_start(clause: list[str]) -> int | None:
    """Where «директору по продажам» starts, if the clause ends with such a title."""
    start = None
    for index in range(len(clause) - 1, max(-1, len(clause) - 7), -1):
        word = clause[index]
        if _is(word, "NOUN", "anim") and _mostly(word, "anim") and word not in _PREPOSITIONS:
            start = index
        dependent = word in (_COMPANY, "по") or (
            word not in _PREPOSITIONS and (_is(word, "gent") or (_mostly(word, "ADJF") and start is None))
        )
        if not dependent and not (index and "по" in clause[max(0, index - 2) : index] and start is None):
            break
    return start


def _after_noun(tokens: list[str], clause: list[str], after: list[str]) -> int:
    noun = clause[-1]
    verbs = [index for index, word in enumerate(clause) if _mostly(word, *_VERBS)]
    phrase = clause[verbs[-1] + 1 :] if verbs else clause
    governed = any(word in _PREPOSITIONS for word in phrase)
    if not verbs and (noun in (_NUMBER, _COMPANY) or _among(noun, _TIMES) or governed):
        following = after[0] if after else ""
        acts = (
            _mostly(following, "VERB")
            and _is(following, "sing")
            and not _is(following, "neut")
            and not _among(following, _OF_THINGS)
        ) or following.startswith(("обязан", "долж", "вправе"))
        has_subject = _has_subject(clause[:1], following) if acts else False
        if (acts and not has_subject) or (
            (noun == _NUMBER or _among(noun, _TIMES))
            and clause[0] in (*_PREPOSITIONS, _NUMBER)
            and not _mostly(following, "NOUN")
            and noun != "время"
        ):
            return _from_what_follows(after)
    if verbs and not governed and _among(clause[verbs[-1]], words("dative")):
        served = any(_is(word, "datv") and _mostly(word, "anim", "NPRO") for word in clause) or (
            after
            and (
                (_is(after[0], "datv", "NOUN") and after[0] not in _PREPOSITIONS)
                or (
                    after[0] in ("в", _PERSON)
                    and clause[verbs[-1]].startswith(("направ", "отправ", "перед", "сда"))
                )
            )
        )
        if not served:
            return DAT
    if noun in (_NUMBER, _COMPANY):
        return _after_verb(clause[: verbs[-1] + 1], after) if verbs else NOM
    if verbs and _among(noun, _TIMES) and governed:
        return _after_verb(clause[: verbs[-1] + 1], after)
    return (
        DAT
        if _among(noun, words("dative"))
        and not _mostly(noun, "gent")
        and not noun.startswith(("перевод", "отказ", "помощ", "поручени"))
        else GEN
    )


def _case(tokens: list[str], after: list[str]) -> int:
    if len(tokens) > 1 and tokens[-1] in ("и", "или", ",", "либо") and tokens[-2] == _PERSON:
        new_clause = after and _mostly(after[0], "VERB") and _is(after[0], "sing") and tokens[-1] == ","
        return NOM if new_clause else _case(tokens[:-2], [tokens[-1], _PERSON, *after])
    clause = _without_adverbs(_clause(tokens))
    if tokens[-2:] in (["кому", ":"], ["спасибо", ":"]):
        return DAT
    if not clause or (_mostly(clause[-1], "CONJ") and clause[-1] not in _PREPOSITIONS):
        return (
            NOM
            if after[:1] in (["и"], [","]) or clause[-1:] in (["чем"], ["как"])
            else _from_what_follows(after)
        )
    last = clause[-1]
    if last in _PREPOSITIONS:
        other, stems = _OTHER_CASE.get({"со": "с", "во": "в"}.get(last, last), (0, None))
        # Only the nearest verb governs: «получил письмо и связался с».
        verbs = [index for index, word in enumerate(clause) if _mostly(word, *_VERBS)]
        near = clause[verbs[-1] :] if verbs else [*clause, *after[:3]]
        return other if stems and stems.search(" ".join(near)) else _PREPOSITIONS[last]
    if _mostly(last, "COMP") and last not in _IMPERSONAL:
        return GEN
    if (last in _IMPERSONAL and not _among(last, _TIMES)) or (
        last.startswith(("долж", "благодар")) and _mostly(last, "ADJS")
    ):
        return DAT if len(clause) > 1 or not _mostly(last, "ADJS") else NOM
    if (_mostly(last, *_VERBS) and not last.startswith("уважаем")) or _among(last, _INSTRUMENTAL):
        return _after_verb(clause, after)
    title = _title_start(clause)
    if title is None and _mostly(last, "ADJF", "PRTF") and not _mostly(last, "Apro"):
        title = len(clause) - 1
    if title is not None:
        possible = [case for case, name in enumerate(CASES) if _is(clause[title], name, "sing")] or [
            case for case, name in enumerate(CASES) if _is(clause[title], name)
        ]
        lead = clause[:title]
        while lead and _mostly(lead[-1], "ADJF") and lead[-1] not in _PREPOSITIONS:
            lead = lead[:-1]
        if possible == [INS] and after and _mostly(after[0], *_VERBS) and not lead:
            return NOM
        needed = _case(lead, after)
        return needed if needed in possible or not possible else possible[0]
    if last in (_NUMBER, _COMPANY) or _mostly(last, "NOUN"):
        return _after_noun(tokens, clause, after)
    verbs = [index for index, word in enumerate(clause) if _mostly(word, *_VERBS)]
    if verbs and last != _PERSON:
        return _after_verb(clause[: verbs[-1] + 1], after)
    return _from_what_follows(after)


def required_case(before: str, after: str) -> int:
    """The nominative when nothing asks for another."""
    return _case(_split(before.rpartition("\n")[2]), _without_adverbs(_split(after.partition("\n")[0])))
