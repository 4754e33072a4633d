"""Companies. Only the proper name goes; the legal form and the quotes stay."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import (
    LEGAL_FORM,
    heads_quoted_name,
    is_adjective,
    is_business_noun,
    is_company_name,
    is_plain_phrase,
    is_quoted,
    name_after_form,
    name_at,
    name_before,
    opens_line,
    small_name_at,
)
from pii_ingest.mask.find.company_words import PARTY, find_by_words
from pii_ingest.mask.find.employers import find_employers
from pii_ingest.mask.find.goods import among_goods
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Span, Strength
from pii_ingest.mask.tokens import Token

_FORM_AFTER = re.compile(
    r"[, ] ?\(?(?:ООО|[ОЗПН]?АО|ТОО|ТД|ПКФ|ЧОП|СПК|OOO|LLC|Ltd|LTD|Inc|INC|GmbH|GMBH|Oy|OÜ|SRL|JV|AG|B\.V"
    r"|[SA]\.[AS]\.|JSC|PLC|LLP"
    r"|Corp|Co\.(?:,? Ltd)?|CO\.(?:,? LTD)?|AS|AB|Sp\.(?: z o\.o\.)?|Limited)(?![\w-])"
)
_PARTNERS = re.compile(
    r"\b(?:[А-ЯЁ][а-яё]{1,30}, |Братья ){0,3}[А-ЯЁ][а-яё]{1,30} и (?:[Пп]артн[её]ры|Ко\b|сыновья)"
)
_NUMBERED = re.compile(r"(?:С?ПМК|[ДЖ]?РСУ|СМУ|П?АТП|ЖЭУ|ДСК|ЖБИ|ДЭП)(?:-| № ?)\d{1,4}\b")
_FIELD = re.compile(
    rf"^(?:\w+(?:ое|ий|ый|ее|ая|ние) ){{0,2}}(?:{PARTY}|организаци|компани|банк(?!овск)|фирм|предприяти"
    r"|юр\.? ?лиц|участник|company|employer|merchant|торговая точка)"
    r"\w*(?: \w+| ?[/(].*)?\d?$|место работы|контрагент|^(?:текущ|последн)\w+ (?:место|работ)|работает"
    r"|^где работа|^(?:сейчас|ранее|до этого)$"
)
NOT_A_PARTY = re.compile(
    r"договор|основн|итог|всего|сальдо|оборот|без |нет\b|не |физ|населени|розни|самовывоз|индивидуальн"
    r"|бухгалтери|он же|тот же|пополнени|снятие|перевод|оплат|зачислени|комисси|авансов|ремонт|обслуживани"
    r"|аренда|вывоз|поступлени|реализаци|списани|суточн|недел|месяц"
)
_OF_A_PLACE = re.compile(r"(?<!иче)(?<!ерче)(?<!ицин)(?<!сель)(?<!тель)(?<!город)(?<!дет)[сц]к\w{2,3}$")
_NOT_A_BUSINESS = re.compile(r"\b(?:на базе|по сети|в сети)$")
_SELF = re.compile(
    r"(?:: |алло |день |здравствуйте |это )(?:\w+(?:ая|ий|ое) )?$"
)  # how a caller says who is calling
_NAME_LINE = re.compile(r"\n([А-ЯЁA-Z][\w-]+(?: [\w-]+){0,2}), $")
_COMMA = re.compile(r"[»\"]?(?:,| и)(?= )")
_GENERIC = re.compile(r"супермаркет|компани|фирм|организаци|магазин|банк|групп|команд")
_CARD_PAYMENT = re.compile(
    r" ((?:[A-Z][A-Z\d.*-]{2,25} ){0,2}?[A-Z][A-Z\d.*-]{2,25}) (?:G\.? )?[A-Z-]{3,20} RUS?\b"
)
_ABBREVIATED = re.compile(r"[А-Я][а-я]{1,6}\. ?[№а-я]")  # Таб. №, Инв. номер
_MERCHANT_FIELD = re.compile(r"^описание")


def _by_legal_form(passage: Passage) -> Iterator[Span | None]:
    for form in passage.word_matches(LEGAL_FORM):
        typed = passage.text[form.start() : form.end()]
        plainly_one = len(typed) > 3 or typed.isupper() or form[0] in ("ооо", "зао", "оао", "пао", "ooo")
        if plainly_one:
            yield name_after_form(passage, form)
    for works in _NUMBERED.finditer(passage.text):
        yield works.start(), (name_at(passage, works.end()) or works.span())[1]
    if any(ending in passage.folded for ending in ("партн", " и ко", "сыновья")):
        yield from (partners.span() for partners in _PARTNERS.finditer(passage.text))
    for form in _FORM_AFTER.finditer(passage.text):
        if form[0][-1] < "А" or not name_at(passage, form.end()):
            yield name_before(passage, form.start())


def _noun_phrase(passage: Passage, index: int) -> tuple[int, int]:
    """A noun with the capitalised adjective before it and the genitives after: Орский завод резервуаров."""
    tokens, first, last = passage.tokens, index, index
    while first > index - 3 and passage.gap(first) in (" ", "\n") and is_adjective(tokens[first - 1]):
        first -= 1
    while first < index and not tokens[first].capital:
        first += 1
    while last < index + 3 and passage.gap(last + 1) in (" ", "\n") and not tokens[last + 1].capital:
        tags = tokens[last + 1].word.tags
        a_person = "anim" in tags and "inan" not in tags
        if "gent" not in tags or a_person or not tags.isdisjoint(("PREP", "CONJ", "Apro", "VERB")):
            break
        last += 1
    return first, last


def _fills_field(passage: Passage, index: int) -> bool:
    return passage.gap(index) == ": " and passage.tokens[index + 1].word.text.startswith(
        ("банк", "завод", "фабрик")
    )


def _by_business_noun(passage: Passage, index: int) -> Iterator[Span | None]:
    tokens, noun = passage.tokens, passage.tokens[index]
    first, last = _noun_phrase(passage, index)
    if passage.text[noun.end : noun.end + 1].isspace() and not _NOT_A_BUSINESS.search(
        passage.before(noun.end, 12)
    ):
        span = name_at(passage, noun.end)
        # With a capital of its own the noun is part of the name: Клиника Аврора.
        stands_out = passage.capital_is_telling(index) or (noun.capital and opens_line(passage, index))
        if span and stands_out and not is_quoted(passage, span) and not _GENERIC.match(noun.word.text):
            named = is_company_name(passage, span, ordinary_words=True)
            yield (noun.start, span[1]) if named else None
        yield span
    if passage.gap(index + 1) == " " and not tokens[index + 1].capital and passage.is_typed_small(noun.start):
        # A transcript has no capitals: «в салоне енисей автотрейд», «компания тёплый дом».
        span = small_name_at(passage, noun.end + 1)
        strange = span and any(t.word.unknown and len(t.text) > 5 for t in passage.tokens_in(*span))
        introduced = "nomn" in noun.word.tags and {"ADJF", "nomn"} <= tokens[index + 1].word.tags
        if span and (
            strange
            or (introduced and len(passage.tokens_in(*span)) > 1 and _SELF.search(passage.before(noun.start)))
        ):
            yield span
    if last > index and (span := name_at(passage, tokens[last].end)):
        # Магазин детской одежды Умка, but not «компания перевела Иванову».
        in_nominative = all(not token.word.name or token.word.common for token in passage.tokens_in(*span))
        yield span if is_quoted(passage, span) or (in_nominative and passage.gap(last + 1) == " ") else None
    if passage.gap(index) == ", " and not noun.capital:
        # Будьте бодры, сеть аптек
        line = _NAME_LINE.search(passage.text, max(0, noun.start - 50), noun.start)
        yield line.span(1) if line and "nomn" in noun.word.tags else None
    if first < index and (
        passage.capital_is_telling(first)
        or _OF_A_PLACE.search(tokens[first].word.text)
        or _fills_field(passage, first)
    ):
        yield tokens[first].start, tokens[last].end
    if noun.capital and noun.word.text.startswith("банк") and passage.gap(index) == " ":
        word_before = tokens[index - 1]
        stands_out = not word_before.word.common or passage.capital_is_telling(index - 1)
        if word_before.capital and stands_out and (span := name_before(passage, noun.start - 1)):
            yield span[0], noun.end


def _named_after_a_place(passage: Passage, index: int) -> Span | None:
    """«В банке Катунь»: a mere place would be in the genitive, or have a preposition."""
    if (
        passage.gap(index + 1) != " "
        or passage.tokens[index].capital
        or "nomn" in passage.tokens[index].word.tags
    ):
        return None
    name = passage.tokens[index + 1]
    is_nominative = name.text.istitle() and name.word.place and name.word.text in name.word.lemmas
    return (name.start, name.end) if is_nominative and passage.gap(index + 2)[:1] in ",.\n" else None


def _rest_of_list(passage: Passage, noun: Token, first: Span) -> Iterator[Span]:
    """Сети Станичник, Погребок и ЮгМаркет."""
    span: Span | None = first
    while (
        span
        and "plur" in noun.word.tags
        and "nomn" in noun.word.tags
        and (comma := _COMMA.match(passage.text, span[1]))
    ):
        span = name_at(passage, comma.end())
        if (
            not span
            or not is_company_name(passage, span, ordinary_words=True)
            or passage.tokens_in(*span)[0].word.name
        ):
            return
        yield span


def _beside_business_noun(passage: Passage, index: int) -> Iterator[Finding]:
    if river := _named_after_a_place(passage, index):
        yield Finding(*river, "ORG", "business-noun", Strength.GUESS)
    for span in filter(None, _by_business_noun(passage, index)):
        if not is_plain_phrase(passage, span) and is_company_name(passage, span, ordinary_words=True):
            for listed in (span, *_rest_of_list(passage, passage.tokens[index], span)):
                yield Finding(*listed, "ORG", "business-noun", Strength.CUED)
            return


def _by_fields(passage: Passage) -> Iterator[Span]:
    fields = list(passage.fields_named(_FIELD))
    # A card statement names the shop beside its category code.
    merchants = {field.row for field in passage.fields_by_name.get("mcc", ())}
    fields += [field for field in passage.fields_named(_MERCHANT_FIELD) if field.row in merchants]
    for field in fields:
        span = name_at(passage, field.start, limit=field.end, whole=True)
        if span and passage.text[span[1] : span[1] + 2] in (" «", ' "'):
            span = name_at(passage, span[1], limit=field.end)
        if (
            span
            and not is_plain_phrase(passage, span)
            and not NOT_A_PARTY.match(passage.folded, field.start)
            and not passage.folded.startswith("ip ", field.start)
        ):
            yield span
    if " RU" in passage.text:
        yield from (shop.span(1) for shop in _CARD_PAYMENT.finditer(passage.text))


def _by_ner(passage: Passage) -> Iterator[Span]:
    for start, end, kind in passage.entities:
        tokens = passage.tokens_in(start, end) if kind == "ORG" else []
        named = [token for token in tokens if token.capital and not token.word.term]
        plain = not any("VERB" in t.word.tags or t.word.surname for t in tokens) and not re.search(
            r"[(,:\n]", passage.text[start:end]
        )
        # The model takes any Latin word or abbreviation for a company.
        if (
            plain
            and not all(t.word.latin or t.text.isupper() or t.is_acronym or t.word.common for t in named)
            and is_company_name(passage, (start, end))
        ):
            if _ABBREVIATED.match(passage.text, start):
                continue
            if among_goods(passage, start) or passage.header_at(start).startswith("наименование"):
                continue
            yield named[0].start, named[-1].end


def _candidates(passage: Passage, bare: bool) -> Iterator[Finding]:
    """The surest first."""
    for span in filter(None, _by_legal_form(passage)):
        yield Finding(*span, "ORG", "legal-form", Strength.SURE)
    for span in _by_fields(passage):
        if is_company_name(passage, span, ordinary_words=True):
            yield Finding(*span, "ORG", "company-field")
    if bare:
        yield from (
            Finding(*span, "ORG", "employer-by-dates", Strength.CUED) for span in find_employers(passage)
        )
    for index, token in enumerate(passage.tokens):
        if is_business_noun(token) or (token.word.unknown and heads_quoted_name(passage, token)):
            yield from _beside_business_noun(passage, index)
    yield from find_by_words(passage, bare)
    if bare:
        yield from (Finding(*span, "ORG", "ner", Strength.GUESS) for span in _by_ner(passage))


def _with_foreign_form(passage: Passage, finding: Finding) -> Finding:
    """Ltd and GmbH are part of a registered name, and tell its country."""
    name = passage.text[finding.start : finding.end]
    form = _FORM_AFTER.match(passage.text, finding.end)
    if form and form[0][-1] < "А" and name.isascii() and "(" not in form[0]:
        return finding._replace(end=form.end(), value=name)
    return finding


def find_organisations(passage: Passage, bare: bool) -> Iterator[Finding]:
    """With `bare`, a name needs no legal form, business noun or role beside it."""
    taken = bytearray(len(passage.text))
    for finding in _candidates(passage, bare):
        if finding.strength is Strength.SURE or not any(taken[finding.start : finding.end]):
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            yield _with_foreign_form(passage, finding)
