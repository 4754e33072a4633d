"""Companies known by how their first word is built, or by what precedes it."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import (
    TAILS,
    is_adjective,
    is_company_name,
    is_defined_term,
    is_title,
    name_at,
)
from pii_ingest.mask.find.goods import among_goods
from pii_ingest.mask.lexicon import words
from pii_ingest.mask.morphology import is_known
from pii_ingest.mask.names.latin import outline
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Span, Strength
from pii_ingest.mask.tokens import Token
from pii_ingest.mask.vocabulary import Word, analyse

PARTY = (
    r"поставщик|покупател|продав[ец]|заказчик|исполнител|подрядчик|субподрядчик|плательщик|получател"
    r"|контрагент|грузо(?:отправ|получ)|отправител|судовладел"
    r"|арендатор|арендодател|работодател|перевозчик|кредитор|должник|взыскател|страховщик|страхователь"
    r"|цедент|цессионари|клиент|партнер"
    r"|истец|ответчик|лизингодател|экспедитор|конкурент"
)
_DEAL = re.compile(
    rf"\b(?:{PARTY})\w{{0,3}} $|(?:оплат|платеж|перевод|поступлени|возврат|аванс|задолженност|долг|счет|акт"
    r"|договор|контракт|сверк|взаимозачет"
    r"|поставк|отгрузк|чек|закупк|покупк|накладн|упд)\w*(?: [^\s|]+){0,3} (?:от|с|со|в адрес|в пользу|перед"
    r"|для|у) $"
)
_WORKED_AT = re.compile(
    r"(?:работа\w+|стажиров\w+|устроил\w+|переш\w+|уш[её]?л\w*|уволил\w+|оффер\w*|ваканси\w+|трудил\w+"
    r"|сейчас|ранее)(?: [^\s|]+){0,2} (?:в|во|из|от|у) $"
    r"|\b(?:at|ex-|экс-) ?$|\b(?:head of \w+|manager|director|analyst|engineer|ceo|cto), $"
)
_COINED = re.compile(
    r"строй|торг|транс|снаб|сбыт|сервис|инвест|пром|маш|энерго|нефт[ье]|газ|агро|тех|софт|фарм|монтаж"
    r"|проект|лизинг|финанс|ресурс"
    r"|логистик|групп?|трейд|маркет|телеком|консалт|холдинг|комплект|опт|хим|сталь|банк|страх|продукт"
    r"|кабель|принт|лайн|фрукт"
)
_SECOND_WORD = re.compile(rf"(?i) (?:{TAILS})(?![\w-])")
_HUMPED = re.compile(r"[а-я][А-Я][а-я]")
_PAIRED = re.compile(r"[А-ЯЁ][а-яё]{2,}-[А-ЯЁ][а-яё]{2,}")
_BANK = re.compile(r"\w-?(?:банк(?:а|у|ом|е)?|bank)$")
_DOMAIN = re.compile(r"([a-z][a-z\d-]{3,40})\.(?:ru|com|su|io|net|org|pro|dev|tech|kz|by)\b")
_DEFINED = re.compile(r"(?:далее|именуем\w+)[^«\"]{0,25}$")
_OPENING = ("«", '"', "„", "“")


def _ends_in_a_word(text: str) -> bool:
    """Металлопродукция and электроклапан are things; Стройторг ends in a stump."""
    return any(
        is_known(text[cut:]) and not _COINED.match(text, cut) and text[cut - 1] == "о"
        for cut in range(4, len(text) - 5)
    )


def _is_coined_pair(word: Word) -> bool:
    """Сибирь-Полис, but not Улан-Удэ, Санкт-Петербург or Римская-Заречная."""
    last = analyse(word.text.rpartition("-")[2])
    a_thing = "NOUN" in last.tags and not last.surname and not last.place
    return (
        not word.place
        and not word.term
        and not word.name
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


class _Judge:
    def __init__(self, passage: Passage, bare: bool) -> None:
        self._passage, self._bare = passage, bare
        self._sites = {outline(site.replace("-", "")) for site in _DOMAIN.findall(passage.folded)}

    def _has_its_site(self, text: str) -> bool:
        spelling = outline(text.replace("-", "")) if self._sites else ""
        return any(spelling[: len(spelling) - ending] in self._sites for ending in range(3))

    def _by_build(self, index: int, stands_out: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        word = token.word
        if (word.company and (stands_out or not word.common)) or (
            _BANK.search(word.text) and not word.common
        ):
            return "well-known-or-bank"
        second = _SECOND_WORD.match(passage.text, token.end)
        if (
            second
            and second[0][1].isupper()
            and not is_title(token)
            and not word.term
            and not is_defined_term(token)
            and _is_nominal(token)
            and (self._bare or not word.latin)
        ):
            return "company-like-name"
        if _PAIRED.fullmatch(token.text) and _is_coined_pair(word):
            return "company-like-name"
        if (
            word.unknown
            and not word.first
            and not word.patronymic
            and not (word.surname and re.search(r"[ое]в|ин|ск", word.text[-4:]))
        ):
            if self._has_its_site(word.text):
                return "named-like-its-site"
            if len(word.text) > 6 and (_HUMPED.search(token.text) and self._bare):
                return "coined-name"
            if len(word.text) > 6 and _COINED.search(word.text) and not _ends_in_a_word(word.text):
                return "coined-name"
        return ""

    def _by_place(self, index: int, quoted: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        before, previous = passage.before(token.start - quoted, 70), passage.tokens[index - 1].word
        beside = index > 0 and passage.gap(index)[:1] == " "
        if (
            beside
            and _DEAL.search(before)
            and (quoted or not previous.role or token.word.unknown or previous.text in previous.lemmas)
        ):
            return "party-or-payment"
        if _WORKED_AT.search(before):
            return "employer"
        if not self._bare and not (quoted and token.word.unknown):
            return ""
        if quoted:
            # After a noun it is that thing's title: программа «Стандарт».
            titled = (
                beside
                and "NOUN" in previous.tags
                and "PREP" not in previous.tags
                and not previous.role
                and not token.word.unknown
            )
            titled = titled and not re.search(
                r"\b(?:служб|сервис|платформ|площадк|бренд|проект)\w+ (?:\w+ )?$", before
            )
            span = name_at(passage, token.start - 1)
            inside = passage.tokens_in(*span) if span else []
            short = (
                0 < len(inside) < 4 and not token.is_acronym and not re.search(r"(?:\d|пример:) $", before)
            )
            return "quoted-name" * (short and not titled and not _DEFINED.search(before))
        span = name_at(passage, token.start) if "|" in passage.gap(index) and not token.word.name else None
        if span and _has_job_after(passage, span) and not any(t.word.name for t in passage.tokens_in(*span)):
            return "employer" * (not token.word.place or span[1] > token.end)
        return "name-after-preposition" * (beside and not token.text.isupper() and self._is_somewhere(index))

    def _is_somewhere(self, index: int) -> bool:
        """In Russian a capital in mid-sentence marks a proper name, and these words put a firm after them."""
        passage, token = self._passage, self._passage.tokens[index]
        word, previous = token.word, passage.tokens[index - 1].word
        heads = previous.role and previous.text.startswith(
            ("директор", "руководител", "гендиректор", "владел", "основател")
        )
        if word.latin:
            works_there = previous.text == "в" and (
                passage.tokens[index - 2].word.role or _is_workplace(passage, index)
            )
            several_words = (
                previous.text in ("в", "с", "для")
                and passage.gap(index + 1) == " "
                and passage.tokens[index + 1].capital
                and passage.tokens[index + 1].word.unknown
            )
            return (
                not word.term
                and not word.first
                and (previous.text in ("из", "от", "у") or works_there or heads or several_words)
            )
        if (
            word.name
            or word.place
            or is_defined_term(token)
            or not previous.lemmas.isdisjoint(words("public_bodies"))
        ):
            return False
        if word.unknown:
            about = previous.text == "по" and passage.gap(index - 1) != " "
            return previous.role or about or previous.text in ("из", "от", "у", "в", "с", "для")
        span = name_at(passage, token.start)
        nouns = [t for t in passage.tokens_in(*span) if not is_adjective(t)] if span else []
        if not nouns or nouns[0].word.place or nouns[0].word.name or "anim" in nouns[0].word.tags:
            return False
        if nouns[0] == token:
            return heads or previous.text in ("из", "у", "в")
        # Невская Кровля, от Льняного двора
        return not is_defined_term(nouns[0]) and (nouns[0].capital or previous.text in ("из", "от", "у", "в"))

    def rule(self, index: int, quoted: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        stands_out = quoted or passage.capital_is_telling(index)
        is_key = passage.text[token.end : token.end + 2].lstrip("0123456789").startswith("=")
        may_be_one = (
            stands_out
            or "|" in passage.gap(index)
            or "-" in token.text
            or token.word.company
            or not token.word.common
            or _SECOND_WORD.match(passage.text, token.end)
        )
        if not may_be_one or is_key:
            return ""
        rule = self._by_build(index, stands_out)
        ordinary = not quoted and (
            token.is_acronym or is_defined_term(token) or passage.is_also_in_lower_case(token)
        )
        if (
            not rule
            and not ordinary
            and not (_is_verb_or_particle(token) and passage.gap(index + 1)[:1] in '»"')
        ):
            rule = self._by_place(index, quoted)
        in_list_of_things = passage.header_at(token.start) in (
            "наименование",
            "название",
        ) and "|" not in passage.gap(index)
        return "" if not rule or in_list_of_things or among_goods(passage, token.start) else rule


def _typed_small(passage: Passage, index: int) -> bool:
    """Chats and transcripts drop the capital: акт от невапринта."""
    token = passage.tokens[index]
    coined = (
        token.word.unknown
        and len(token.text) > 8
        and _COINED.search(token.word.text, 3)
        and not token.word.text.endswith(("ии", "ых", "ой", "ов", "ах"))
    )
    well_known = token.word.company and (not token.word.common or "банк" in token.word.text)
    paired = (
        "-" in token.text
        and re.fullmatch(rf"\w{{4,}}-(?:{TAILS})[а-я]?", token.word.text)
        and passage.is_typed_small(token.start)
    )
    return (
        well_known
        or bool(paired)
        or bool(
            coined
            and passage.tokens[index - 1].word.text in ("в", "от", "из", "у")
            and passage.is_typed_small(token.start)
        )
    )


def find_by_words(passage: Passage, bare: bool) -> Iterator[Finding]:
    judge = _Judge(passage, bare)
    for index, token in enumerate(passage.tokens):
        if (
            not token.capital
            and (token.word.company or token.word.unknown or "-" in token.text)
            and not token.word.latin
            and _typed_small(passage, index)
        ):
            yield Finding(
                token.start, token.end, "ORG", "well-known-or-bank" if token.word.company else "coined-name"
            )
        elif (
            token.word.text.startswith("банк")
            and passage.gap(index) == " "
            and f"{passage.tokens[index - 1].word.text}-банк" in words("companies")
        ):
            yield Finding(passage.tokens[index - 1].start, token.end, "ORG", "well-known-or-bank")
        elif token.capital and len(token.text) > 1:
            quoted = passage.text[token.start - 1 : token.start] in _OPENING
            if not (rule := judge.rule(index, quoted)):
                continue
            span = name_at(passage, token.start - quoted)
            if rule == "well-known-or-bank":
                yield Finding(token.start, token.end, "ORG", rule)
            elif span and is_company_name(passage, span, ordinary_words=True):
                strength = Strength.CUED if rule == "company-like-name" else Strength.GUESS
                yield Finding(*span, "ORG", rule, strength)
