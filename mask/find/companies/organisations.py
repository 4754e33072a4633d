"""Companies. Only the proper name goes; the legal form and the quotes stay."""

import re
from collections.abc import Iterator

from ...records import Finding, Span, Strength
from ...russian.legal_forms import LEGAL_FORM
from ...text.passage import Passage
from ..goods import among_goods
from .business_nouns import find_by_business_nouns
from .company_words import PARTY, find_by_words
from .employers import find_employers
from .names import is_company_name, is_plain_phrase, name_after_form, name_at, name_before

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
        only_follows = form[0][-1] < "А" and "OOO" not in form[0]  # Ltd, but not ООО in Latin letters
        if only_follows or passage.text.startswith("\v", form.end()) or not name_at(passage, form.end()):
            yield name_before(passage, form.start())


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
        # 1C ends a line of a cell with the form, and puts the contract on the next.
        on_next_line = passage.text.endswith("\v", 0, span[0])
        yield Finding(*span, "ORG", "legal-form", Strength.LIKELY if on_next_line else Strength.SURE)
    for span in _by_fields(passage):
        if is_company_name(passage, span, ordinary_words=True):
            yield Finding(*span, "ORG", "company-field")
    if bare:
        yield from (
            Finding(*span, "ORG", "employer-by-dates", Strength.CUED) for span in find_employers(passage)
        )
    yield from find_by_business_nouns(passage)
    yield from find_by_words(passage, bare)
    if bare:
        yield from (Finding(*span, "ORG", "ner", Strength.GUESS) for span in _by_ner(passage))


def find_organisations(passage: Passage, bare: bool) -> Iterator[Finding]:
    """With `bare`, a name needs no legal form, business noun or role beside it."""
    taken = bytearray(len(passage.text))
    for finding in _candidates(passage, bare):
        if finding.strength is Strength.SURE or not any(taken[finding.start : finding.end]):
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            yield finding
