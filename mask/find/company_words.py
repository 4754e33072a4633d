"""Companies known by how their first word is built, or by what precedes it."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import is_company_name, name_at
from pii_ingest.mask.find.lone_names import GOODS
from pii_ingest.mask.names.latin import outline
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength

PARTY = (
    r"поставщик|покупател|продав[ец]|заказчик|исполнител|подрядчик|субподрядчик|плательщик|получател|контрагент|грузо(?:отправ|получ)"
    r"|арендатор|арендодател|работодател|перевозчик|кредитор|должник|взыскател|страховщик|страхователь|цедент|цессионари|клиент|партнер"
    r"|истец|ответчик|лизингодател|экспедитор|конкурент"
)
_DEAL = re.compile(
    rf"\b(?:{PARTY})\w{{0,3}} $|(?:оплат|платеж|перевод|поступлени|возврат|аванс|задолженност|долг|счет|акт|договор|контракт|сверк|взаимозачет"
    r"|поставк|отгрузк|чек|закупк|покупк|накладн|упд)\w*(?: [^\s|]+){0,3} (?:от|с|со|в адрес|в пользу|перед|для|у) $"
)
_WORKED_AT = re.compile(
    r"(?:работа\w+|стажиров\w+|устроил\w+|переш\w+|уш[её]?л\w*|уволил\w+|оффер\w*|ваканси\w+|трудил\w+|сейчас|ранее)(?: [^\s|]+){0,2} (?:в|во|из|от|у) $"
    r"|\b(?:at|ex-|экс-) ?$"
)
_COINED = re.compile(
    r"строй|торг|транс|снаб|сбыт|сервис|инвест|пром|маш|энерго|нефт[ье]|газ|агро|тех|софт|фарм|монтаж|проект|лизинг|финанс|ресурс"
    r"|логистик|групп?|трейд|маркет|телеком|консалт|холдинг|комплект|опт|хим|сталь|банк|страх|продукт|кабель"
)
_SECOND_WORD = re.compile(
    r"(?i) (?:групп?|холдинг|софт|телеком|логистик|медиа|диджитал|трейд|инвест|консалтинг|девелопмент|инжиниринг|системс|технолоджис|партнерс"
    r"|экспресс|ритейл|капитал|финанс|фарма?|моторс|group|holding|labs?|soft|telecom|logistics|media|digital|trade|consulting"
    r"|development|systems|technologies|partners|retail|capital|studio|bank)(?![\w-])"
)
_BANK = re.compile(r"\w-?(?:банк(?:а|у|ом|е)?|bank)$")
_DOMAIN = re.compile(r"([a-z][a-z\d-]{3,40})\.(?:ru|com|su|io|net|org|pro|dev|tech|kz|by)\b")
_DEFINED = re.compile(r"(?:далее|именуем\w+)[^«\"]{0,25}$")
_OPENING = ("«", '"', "„", "“")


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
        if (word.company and (stands_out or not word.common)) or (_BANK.search(word.text) and not word.common):
            return "well-known-or-bank"
        second = _SECOND_WORD.match(passage.text, token.end)
        if second and second[0][1].isupper() and (not word.common or stands_out) and (self._bare or not word.latin):
            return "company-like-name"
        if word.unknown and not word.name:
            if self._has_its_site(word.text):
                return "named-like-its-site"
            if len(word.text) > 6 and _COINED.search(word.text):
                return "coined-name"
        return ""

    def _by_place(self, index: int, quoted: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        before, previous = passage.before(token.start - quoted, 70), passage.tokens[index - 1].word
        beside = index > 0 and passage.gap(index)[:1] == " "
        if beside and _DEAL.search(before):
            return "party-or-payment"
        if _WORKED_AT.search(before):
            return "employer"
        if not self._bare and not (quoted and token.word.unknown):
            return ""
        if quoted:
            # After a noun it is that thing's title: программа «Стандарт».
            titled = beside and "NOUN" in previous.tags and "PREP" not in previous.tags and not previous.role
            span = name_at(passage, token.start - 1)
            short = span is not None and len(passage.tokens_in(*span)) < 4 and passage.text[span[1] - 1].isalnum()
            return "quoted-name" * (short and not titled and not _DEFINED.search(before))
        if beside and token.word.unknown and not token.word.name and not token.text.isupper():
            after_role = previous.role or (previous.text == "в" and passage.tokens[index - 2].word.role)
            after_preposition = previous.text in ("из", "от", "у") or (previous.text in ("в", "с", "для") and not token.word.latin)
            return "unknown-name" * (after_preposition or after_role)
        return ""

    def rule(self, index: int, quoted: bool) -> str:
        passage, token = self._passage, self._passage.tokens[index]
        stands_out = quoted or passage.capital_is_telling(index)
        is_key = passage.text[token.end : token.end + 2].lstrip("0123456789").startswith("=")
        if (token.word.common and not stands_out and not token.word.company) or is_key or GOODS.search(passage.header_at(token.start)):
            return ""
        return self._by_build(index, stands_out) or self._by_place(index, quoted)


def find_by_words(passage: Passage, bare: bool) -> Iterator[Finding]:
    judge = _Judge(passage, bare)
    for index, token in enumerate(passage.tokens):
        if token.capital and len(token.text) > 1:
            quoted = passage.text[token.start - 1 : token.start] in _OPENING
            if not (rule := judge.rule(index, quoted)):
                continue
            span = name_at(passage, token.start - quoted)
            if rule == "well-known-or-bank":
                yield Finding(token.start, token.end, "ORG", rule)
            elif span and is_company_name(passage, span, ordinary_words=True):
                strength = Strength.CUED if rule == "company-like-name" else Strength.GUESS
                yield Finding(*span, "ORG", rule, strength)
