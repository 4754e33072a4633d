"""Companies. Only the proper name goes; the legal form and the quotes stay."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import LEGAL_FORM, is_company_name, name_at, name_before
from pii_ingest.mask.find.employers import find_employers
from pii_ingest.mask.lexicon import words
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Span, Strength
from pii_ingest.mask.tokens import Token

_FORM_AFTER = re.compile(r",? \(?(?:ООО|[ОЗПН]?АО|LLC|Ltd|LTD|Inc|INC|GmbH|GMBH|Oy|AG|AB|B\.V|S\.A|JSC|PLC|LLP|Corp|Co\.|OOO|ТОО|Limited)(?![\w-])")
_PARTY = (
    r"поставщик|покупател|продав[ец]|заказчик|исполнител|подрядчик|субподрядчик|плательщик|получател|контрагент|грузо(?:отправ|получ)"
    r"|арендатор|арендодател|работодател|перевозчик|кредитор|должник|взыскател|страховщик|страхователь|цедент|цессионари|клиент|партнер"
    r"|истец|ответчик|лизингодател|экспедитор"
)
_FIELD = re.compile(
    rf"^(?:наименование |название |полное наименование |краткое наименование )?(?:{_PARTY}|организаци|компани|банк|фирм|предприяти|юр\.? ?лиц|участник|company|employer|merchant|торговая точка)\w*(?: \w+| ?[/(].*)?\d?$|место работы"
)
_PAYMENT = re.compile(r"(?:оплат|платеж|перевод|поступлени|возврат|аванс|задолженност|долг|счет|акт|договор|контракт|сверк|взаимозачет|поставк|отгрузк|чек|закупк|покупк|накладн|упд)\w*(?: [^\s|]+){0,3} (?:от|с|со|в адрес|в пользу|перед|для|у|в) $")
_WORKED_AT = re.compile(r"(?:работа\w+|стажиров\w+|устроил\w+|переш\w+|уш[её]?л\w*|уволил\w+|оффер\w*|опыт\w*|трудил\w+)(?: [^\s|]+){0,3} (?:в|во|из|от|на|у) $|\b(?:at|@|ex-|экс-) ?$")
_COINED = re.compile(
    r"(?:строй|торг|транс|снаб|сбыт|сервис|инвест|пром|маш|энерго|нефт[ье]|газ|агро|тех|софт|фарм|мед|монтаж|проект|лизинг|финанс|ресурс"
    r"|логистик|групп?|трейд|маркет|телеком|консалт|холдинг|комплект|опт|хим|сталь|банк|страх|пласт|продукт|систем|лаб|авто)"
)
_BANK = re.compile(r"\w-?банк(?:а|у|ом|е)?$|\w-?bank$")
_OPENING = re.compile(r"[«\"„“]")


def _is_business_noun(token: Token) -> bool:
    return not token.word.lemmas.isdisjoint(words("business_nouns"))


def _by_legal_form(passage: Passage) -> Iterator[Span | None]:
    for form in LEGAL_FORM.finditer(passage.folded):
        if passage.folded[form.start() - 1 : form.start()].isalpha():
            continue
        typed = passage.text[form.start() : form.end()]
        if len(typed) > 3 or typed.isupper() or form[0] in ("ооо", "зао", "оао", "пао", "ooo"):
            yield name_at(passage, form.end(), after_form=form[0])
    for form in _FORM_AFTER.finditer(passage.text):
        if not name_at(passage, form.end(), after_form="ооо") or form[0].isascii():
            yield name_before(passage, form.start())


def _by_business_noun(passage: Passage, index: int) -> Span | None:
    """Агентство «Ключи», завод Метиз, Орский завод резервуаров."""
    tokens, noun = passage.tokens, passage.tokens[index]
    first = index
    while first > index - 3 and passage.gap(first) == " " and ("ADJF" in tokens[first - 1].word.tags or tokens[first - 1].word.text.endswith(("ский", "ская", "ской", "ского", "ском"))) and "Apro" not in tokens[first - 1].word.tags:
        first -= 1
    while first < index and not tokens[first].capital:
        first += 1
    last = index
    while last < index + 3 and passage.gap(last + 1) == " " and not tokens[last + 1].capital and "gent" in tokens[last + 1].word.tags and tokens[last + 1].word.tags.isdisjoint(("PREP", "CONJ", "Apro", "VERB", "anim")):
        last += 1
    for end in dict.fromkeys((noun.end, tokens[last].end)):
        quoted = _OPENING.match(passage.text, end + 1)
        if (quoted or end == noun.end) and passage.text[end : end + 1] in (" ", "\n" if quoted else " "):
            if (span := name_at(passage, end)) and is_company_name(passage, span, ordinary_words=True):
                return span
    if first < index and (passage.capital_is_telling(first) or "ск" in tokens[first].word.text[-5:]):
        span = (tokens[first].start, tokens[last].end)
        return span if is_company_name(passage, span, ordinary_words=True) else None
    if noun.capital and passage.gap(index) == " " and passage.capital_is_telling(index) and noun.word.text.startswith("банк"):
        before = name_before(passage, noun.end)
        return before if before and before[0] < noun.start and is_company_name(passage, before, ordinary_words=True) else None
    return None


def _by_fields(passage: Passage) -> Iterator[Span]:
    for field in passage.fields_named(_FIELD):
        span = name_at(passage, field.start, limit=field.end, whole=field.column)
        has_form = LEGAL_FORM.match(passage.folded, field.start) or passage.folded.startswith("ип ", field.start)
        if span and not has_form and is_company_name(passage, span, ordinary_words=True):
            yield span


def _by_word(passage: Passage, index: int, bare: bool) -> tuple[Span | None, str]:
    """A capitalised word that starts a company's name by its build or by what precedes it."""
    token = passage.tokens[index]
    word = token.word
    quoted = bool(token.start and _OPENING.match(passage.text, token.start - 1))
    telling = passage.capital_is_telling(index)
    if word.common and not quoted and not telling and not word.company:
        return None, ""
    before = passage.before(token.start - quoted, 70)
    if (word.company and (telling or quoted or not word.common)) or (_BANK.search(word.text) and not word.common):
        return (token.start, token.end), "well-known-or-bank"
    coined = not word.common and not word.name and not word.place and not word.latin and len(word.text) > 6 and _COINED.search(word.text)
    goods = re.search(r"товар|номенклатур|материал", passage.header_at(token.start))
    if before.endswith(" ") and index and (passage.tokens[index - 1].word.role and re.match(_PARTY, passage.tokens[index - 1].word.text) or _PAYMENT.search(before)):
        rule = "party-or-payment"
    elif _WORKED_AT.search(before):
        rule = "employer"
    elif coined and not goods:
        rule = "coined-name"
    elif quoted and index and "PREP" in passage.tokens[index - 1].word.tags and (bare or not word.common):
        rule = "quoted-name"
    elif bare and (telling or quoted) and word.unknown and not word.latin and not word.name and not token.text.isupper():
        rule = "unknown-name"
    else:
        return None, ""
    span = name_at(passage, token.start - quoted)
    return (span, rule) if span and is_company_name(passage, span, ordinary_words=quoted or rule != "unknown-name") else (None, "")


def find_organisations(passage: Passage, bare: bool) -> Iterator[Finding]:
    for span in _by_legal_form(passage):
        if span:
            yield Finding(*span, "ORG", "legal-form", Strength.SURE)
    for span in _by_fields(passage):
        yield Finding(*span, "ORG", "company-field", Strength.LIKELY)
    for index, token in enumerate(passage.tokens):
        if "inan" in token.word.tags and _is_business_noun(token) and (span := _by_business_noun(passage, index)):
            yield Finding(*span, "ORG", "business-noun", Strength.CUED)
        if token.capital and len(token.text) > 1:
            span, rule = _by_word(passage, index, bare)
            if span:
                yield Finding(*span, "ORG", rule, Strength.GUESS)
    if bare:
        yield from find_employers(passage)
        for start, end, kind in passage.entities:
            named = [token for token in passage.tokens_in(start, end) if token.capital and not LEGAL_FORM.fullmatch(token.word.text)] if kind == "ORG" else []
            if named and is_company_name(passage, (start, end)) and not all(t.word.latin or t.text.isupper() for t in named):
                yield Finding(named[0].start, named[-1].end, "ORG", "ner", Strength.GUESS)
