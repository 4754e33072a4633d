"""Companies known by how their first word is built, or by what precedes it."""

import re
from collections.abc import Iterator

from ...records import Finding, Span, Strength
from ...russian.latin import outline
from ...russian.lexicon import words
from ...russian.morphology import is_known
from ...russian.vocabulary import Word, analyse
from ...text.passage import Passage
from ...text.tokens import Token
from ..goods import among_goods, is_eponym
from .names import TAILS, heads_quoted_name, is_adjective, is_company_name, is_defined_term, is_title, name_at

PARTY = (
    r"поставщик|покупател|продав[ец]|заказчик|исполнител|подрядчик|субподрядчик|плательщик|получател"
    r"|контрагент|грузо(?:отправ|получ)|отправител|судовладел|арендатор|арендодател|работодател|перевозчик"
    r"|кредитор|должник|взыскател|страховщик|страхователь|цедент|цессионари|клиент|партнер|истец|турагент"
    r"|принципал|комитент|лизингополучател|ответчик|лизингодател|экспедитор|конкурент"
)
_DEAL = re.compile(
    rf"\b(?:{PARTY})\w{{0,3}} $|(?:оплат|платеж|перевод|поступлени|возврат|аванс|задолженност|долг|счет|акт"
    r"|договор|контракт|сверк|взаимозачет|поставк|отгрузк|чек|закупк|покупк|накладн|упд)\w*"
    r"(?: [^\s|]+){0,3} (?:от|с|со|в адрес|в пользу|перед|для|у) $"
)
_A_PARTY = re.compile(PARTY)
# The last word of _DEAL and _WORKED_AT, which is quicker to look for.
_LINKS = tuple(f" {word} " for word in "от с со адрес пользу перед для у в во из".split())
_WORKED_AT = re.compile(
    r"(?:работа\w+|стажиров\w+|устроил\w+|переш\w+|уш[её]?л\w*|уволил\w+|оффер\w*|ваканси\w+|трудил\w+"
    r"|сейчас|ранее)(?: [^\s|]+){0,2} (?:в|во|из|от|у) $"
    r"|\b(?:at|ex-|экс-) ?$|\b(?:head of \w+|manager|director|analyst|engineer|ceo|cto), $"
)
_COINED = re.compile(
    r"строй|торг|транс|снаб|сбыт|сервис|инвест|пром|маш|энерго|нефт[ье]|газ|агро|тех|софт|фарм|монтаж|проект"
    r"|лизинг|финанс|ресурс|логистик|групп?|трейд|маркет|телеком|консалт|холдинг|комплект|опт|хим|сталь|банк"
    r"|страх|продукт|кабель|принт|лайн|фрукт|бетон|металл|пласт|полимер|стекл|фасад|мебель|каркас"
)
_SECOND_WORD = re.compile(rf"(?i)(?:-\d{{1,3}})? ({TAILS})(?:а|у|ом|е)?(?![\w-])")
_SMALL_PAIR = re.compile(rf"(?!бизнес|онлайн|интернет)\w{{4,}}-(?:{TAILS})[а-я]?")
_HUMPED = re.compile(r"[а-я][А-Я][а-я]")
_PAIRED = re.compile(r"[А-ЯЁ][а-яё]{2,}-[А-ЯЁ][а-яё]{2,}")
_BANK = re.compile(r"(?<!интерне)(?<!клиен)(?<!онлай)\w-?(?:банк(?:а|у|ом|е)?|bank)$")
_DOMAIN = re.compile(r"([a-z][a-z\d-]{3,40})\.(?:ru|com|su|io|net|org|pro|dev|tech|kz|by)\b")
_DEFINED = re.compile(r"(?:(?:далее|именуем\w+)[^«\"]{0,25}|(?:\d|пример:|[\"']:) )$")
_VENTURE = re.compile(r"\b(?:служб|сервис|платформ|площадк|бренд|проект)\w+ (?:\w+ )?$")
_REGION = re.compile(r"обл|кра[йеюя]|район|округ|регион|мор[еяю]|восток|сибир|язык|ссср|а?сср")
_KEY = re.compile(r"\d?=")
_WELL_KNOWN, _COMPANY_LIKE = "well-known-or-bank", "company-like-name"
_OPENING = ("«", '"', "„", "“")


def _ends_in_a_word(text: str) -> bool:
    """Металлопродукция and электроклапан are things; Стройторг ends in a stump."""
    return any(
        is_known(text[cut:]) and not _COINED.match(text, cut) and text[cut - 1] == "о"
        for cut in range(4, len(text) - 5)
    )


def _is_coined_pair(word: Word) -> bool:
    """Сибирь-Полис, but not Улан-Удэ, Форс-Мажор or Римская-Заречная."""
    last = analyse(word.text.rpartition("-")[2])
    a_thing = "NOUN" in last.tags and not last.surname and not last.place
    return (
        not word.place
        and not word.term
        and not word.name
        and not is_known(word.text)
        and (a_thing or last.unknown or bool(re.match(TAILS, last.text)))
    )


def _has_job_after(passage: Passage, span: Span) -> bool:
    """Ворскла Агро, главный агроном."""
    following = passage.tokens_in(span[1], span[1] + 20)[:2]
    abbreviated = bool(following) and following[0].word.text in ("гл", "ст", "вед")
    return passage.text.startswith(", ", span[1]) and any(
        token.word.role and not token.capital for token in following[: 1 + abbreviated]
    )


def _is_nominal(token: Token) -> bool:
    return not token.word.common or "NOUN" in token.word.tags


def _is_verb_or_particle(token: Token) -> bool:
    """Ballots quote «За» and «Воздержался»."""
    return "NOUN" not in token.word.tags and not token.word.tags.isdisjoint(
        ("VERB", "INFN", "PREP", "PRCL", "ADVB")
    )


def _is_workplace(passage: Passage, index: int) -> bool:
    """«В Tripnest переписал корзину»: a tool comes after the verb, and a workplace before it."""
    opens_clause = passage.gap(index - 1) != " "
    return opens_clause and any("VERB" in token.word.tags for token in passage.tokens[index + 1 : index + 3])


def _is_strange_subject(passage: Passage, index: int) -> bool:
    """«Нижбетон отгрузку остановил»: no dictionary has the word, and it acts."""
    word = passage.tokens[index].word
    if (
        not word.unknown
        or word.latin
        or word.name
        or word.role
        or not re.search(r"^.{5,}[^аеиуыюяйль]$", word.text)
    ):
        return False
    for later in (index + 1, index + 2):
        if passage.gap(later) != " " or passage.tokens[later].capital:
            break
        if {"VERB", "indc", "sing", "tran"} <= (
            tags := passage.tokens[later].word.tags
        ) and "NOUN" not in tags:
            return "1per" not in tags and "femn" not in tags and later > index + 1
    return False


def _is_somewhere_in_latin(passage: Passage, index: int) -> bool:
    word, previous = passage.tokens[index].word, passage.tokens[index - 1].word
    if word.term or word.name:
        return False
    if previous.text == "в" and (passage.tokens[index - 2].word.role or _is_workplace(passage, index)):
        return True
    following = passage.tokens[index + 1] if passage.gap(index + 1) == " " else None
    goes_on = following is not None and following.capital and following.word.unknown
    return (
        previous.text in ("из", "от", "у")
        or _heads(previous)
        or (goes_on and previous.text in ("в", "с", "для"))
    )


def _heads(word: Word) -> bool:
    return word.role and word.text.startswith(
        ("директор", "руководител", "гендиректор", "владел", "основател")
    )


def _is_somewhere(passage: Passage, index: int) -> bool:
    """In Russian a capital in mid-sentence marks a proper name, and these words put a firm after them."""
    token = passage.tokens[index]
    word, previous = token.word, passage.tokens[index - 1].word
    if word.latin:
        return _is_somewhere_in_latin(passage, index)
    if (
        word.name
        or (word.place and not is_adjective(token))
        or is_defined_term(token)
        or not previous.lemmas.isdisjoint(words("public_bodies"))
    ):
        return False
    if word.unknown:
        about = previous.text == "по" and passage.gap(index - 1) != " "
        return previous.role or about or previous.text in ("из", "от", "у", "в", "с", "для")
    span = name_at(passage, token.start)
    inside = passage.tokens_in(*span) if span else []
    noun = next((one for one in inside if not is_adjective(one)), None)
    if noun is None:
        return (
            len(inside) == 2 and previous.text == "на" and not inside[1].capital
        )  # на Прикамском редукторном
    if noun.word.place or noun.word.name or "anim" in noun.word.tags or _REGION.match(noun.word.text):
        return False
    if noun is token:
        return _heads(previous) or previous.text in ("из", "у", "в")
    # Невская Кровля, от Льняного двора
    return not is_defined_term(noun) and (noun.capital or previous.text in ("из", "от", "у", "в", "что"))


class _Judge:
    def __init__(self, passage: Passage, bare: bool) -> None:
        self._passage, self._bare = passage, bare
        self._sites = {outline(site.replace("-", "")) for site in _DOMAIN.findall(passage.folded)}

    def _has_its_site(self, text: str) -> bool:
        spelling = outline(text.replace("-", "")) if self._sites else ""
        return any(spelling[: len(spelling) - ending] in self._sites for ending in range(3))

    def _has_company_tail(self, token: Token, stands_out: bool) -> bool:
        """Селенга Телеком."""
        second = _SECOND_WORD.match(self._passage.text, token.end)
        if not second or not (second[1][0].isupper() or (stands_out and not token.word.name)):
            return False
        if is_title(token) or is_defined_term(token):
            return False
        return _is_nominal(token) and not token.word.term and (self._bare or not token.word.latin)

    def _by_build(self, index: int, stands_out: bool) -> str:
        token = self._passage.tokens[index]
        word = token.word
        a_bank = _BANK.search(word.text) and (not word.common or ("-" in word.text and stands_out))
        if heads_quoted_name(self._passage, token):
            return ""  # the name is what is quoted
        if a_bank or (word.company and (stands_out or not word.common)):
            return _WELL_KNOWN
        if self._has_company_tail(token, stands_out) or (
            _PAIRED.fullmatch(token.text) and _is_coined_pair(word)
        ):
            return _COMPANY_LIKE
        personal = (
            word.first or word.patronymic or (word.surname and re.search(r"[ое]в|ин|ск", word.text[-4:]))
        )
        if not word.unknown or personal:
            return ""
        if self._has_its_site(word.text):
            return "named-like-its-site"
        humped = self._bare and _HUMPED.search(token.text)
        # A capital that only opens a line or a sentence may be a long technical word's.
        marked = stands_out or self._passage.text.endswith((" — ", " - "), 0, token.start)
        coined = _COINED.search(word.text) and (marked or not _ends_in_a_word(word.text))
        long_word = marked and len(word.text) > 11 and not word.latin and token.text.istitle()
        strange = long_word and self._passage.entity_kinds.get(index, "ORG") == "ORG"
        return "coined-name" if len(word.text) > 6 and not word.role and (humped or coined or strange) else ""

    def _is_quoted_name(self, index: int, before: str) -> bool:
        passage, token = self._passage, self._passage.tokens[index]
        previous = passage.tokens[index - 1].word
        # After a noun it is that thing's title: программа «Стандарт».
        after_noun = passage.gap(index)[:1] == " " and "NOUN" in previous.tags and "PREP" not in previous.tags
        if after_noun and not previous.role and not token.word.unknown and not _VENTURE.search(before):
            return False
        span = name_at(passage, token.start - 1)
        short = span is not None and len(passage.tokens_in(*span)) < 4
        return short and not token.is_acronym and not _DEFINED.search(before)

    def _by_place(self, index: int, quoted: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        word, previous = token.word, passage.tokens[index - 1].word
        before, beside = passage.before(token.start - quoted, 70), passage.gap(index)[:1] == " "
        # In «у поставщика Оборудования» the capital is a contract's habit.
        apposed = quoted or not previous.role or word.unknown or previous.text in previous.lemmas
        linked = before.endswith(_LINKS) or _A_PARTY.match(previous.text)
        if beside and linked and (apposed or {"ADJF", "nomn"} <= word.tags) and _DEAL.search(before):
            return "party-or-payment"
        if (linked or previous.latin or previous.text == "экс") and _WORKED_AT.search(before):
            return "employer"
        if quoted:
            return (
                "quoted-name" if (self._bare or word.unknown) and self._is_quoted_name(index, before) else ""
            )
        if not self._bare:
            return ""
        span = name_at(passage, token.start) if "|" in passage.gap(index) and not word.name else None
        if span and _has_job_after(passage, span) and not any(t.word.name for t in passage.tokens_in(*span)):
            return "employer" if not word.place or span[1] > token.end else ""
        a_person = previous.role and not word.latin and passage.entity_kinds.get(index) == "PER"
        if token.text.isupper() or (a_person and word.unknown):
            return ""
        if passage.gap(index) == " " and _is_somewhere(passage, index):
            return "name-after-preposition"
        return "strange-subject" if _is_strange_subject(passage, index) else ""

    def rule(self, index: int, quoted: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        word, stands_out = token.word, quoted or passage.capital_is_telling(index)
        odd = (
            word.company
            or not word.common
            or "-" in token.text
            or _SECOND_WORD.match(passage.text, token.end)
        )
        if not (stands_out or odd or "|" in passage.gap(index)) or _KEY.match(passage.text, token.end):
            return ""
        rule = self._by_build(index, stands_out)
        if not rule:
            ordinary = token.is_acronym or is_defined_term(token) or passage.is_also_in_lower_case(token)
            a_vote = _is_verb_or_particle(token) and passage.gap(index + 1)[:1] in '»"'
            if a_vote or (ordinary and not quoted) or not (rule := self._by_place(index, quoted)):
                return ""
        in_item = passage.header_at(token.start) in ("наименование", "название") and "|" not in passage.gap(
            index
        )
        return "" if in_item or among_goods(passage, token.start) or is_eponym(passage, token.start) else rule


def _typed_small(passage: Passage, index: int) -> bool:
    """Chats and transcripts drop the capital: акт от невапринта."""
    token = passage.tokens[index]
    word, governed = token.word, passage.tokens[index - 1].word.text in ("в", "от", "из", "у")
    if word.company:
        return not word.common or "банк" in word.text
    if word.unknown and _BANK.search(word.text):
        return True
    if _SMALL_PAIR.fullmatch(word.text):
        return governed or passage.is_typed_small(token.start)
    coined = word.unknown and len(word.text) > 8 and _COINED.search(word.text, 3)
    is_plain_form = word.text.endswith(("ии", "ых", "ой", "ов", "ах"))
    return bool(coined and governed and not is_plain_form and passage.is_typed_small(token.start))


def find_by_words(passage: Passage, bare: bool) -> Iterator[Finding]:
    judge, tokens = _Judge(passage, bare), passage.tokens
    for index, token in enumerate(tokens):
        word = token.word
        if word.text.startswith("банк") and passage.gap(index) == " ":
            if f"{tokens[index - 1].word.text}-банк" in words("companies"):
                yield Finding(tokens[index - 1].start, token.end, "ORG", _WELL_KNOWN)
        elif not token.capital:
            strange = word.company or word.unknown or "-" in word.text
            if strange and not word.latin and _typed_small(passage, index):
                yield Finding(token.start, token.end, "ORG", _WELL_KNOWN if word.company else "coined-name")
        elif len(word.text) > 1:
            yield from _capitalised(passage, index, judge)


def _capitalised(passage: Passage, index: int, judge: _Judge) -> Iterator[Finding]:
    token = passage.tokens[index]
    quoted = passage.text.endswith(_OPENING, 0, token.start)
    rule = judge.rule(index, quoted)
    if rule == _WELL_KNOWN:
        yield Finding(token.start, token.end, "ORG", rule)
    elif (
        rule
        and (span := name_at(passage, token.start - quoted))
        and is_company_name(passage, span, ordinary_words=True)
    ):
        yield Finding(*span, "ORG", rule, Strength.CUED if rule == _COMPANY_LIKE else Strength.GUESS)
