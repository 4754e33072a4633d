"""Companies. Only the proper name goes; the legal form and the quotes stay."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import (
    LEGAL_FORM,
    is_adjective,
    is_business_noun,
    is_company_name,
    is_quoted,
    name_after_form,
    name_at,
    name_before,
)
from pii_ingest.mask.find.company_words import PARTY, find_by_words
from pii_ingest.mask.find.employers import find_employers
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Span, Strength

_FORM_AFTER = re.compile(
    r"[, ] ?\(?(?:ООО|[ОЗПН]?АО|ТОО|OOO|LLC|Ltd|LTD|Inc|INC|GmbH|GMBH|Oy|AG|B\.V|[SA]\.[AS]\.|JSC|PLC|LLP|Corp|Co\.|Limited)(?![\w-])"
)
_FIELD = re.compile(
    rf"^(?:\w+(?:ое|ий|ый|ее|ая|ние) ){{0,2}}(?:{PARTY}|организаци|компани|банк|фирм|предприяти|юр\.? ?лиц|участник|company|employer|merchant|торговая точка)"
    r"\w*(?: \w+| ?[/(].*)?\d?$|место работы|контрагент"
)
_NOT_A_PARTY = re.compile(r"договор|основн|итог|всего|сальдо|оборот|без |нет\b|не |физ|населени|розни|самовывоз|он же|тот же")
_MERCHANT_FIELD = re.compile(r"^описание")


def _by_legal_form(passage: Passage) -> Iterator[Span | None]:
    for form in LEGAL_FORM.finditer(passage.folded):
        typed = passage.text[form.start() : form.end()]
        plainly_one = len(typed) > 3 or typed.isupper() or form[0] in ("ооо", "зао", "оао", "пао", "ooo")
        if plainly_one and not passage.folded[form.start() - 1 : form.start()].isalpha():
            yield name_after_form(passage, form)
    for form in _FORM_AFTER.finditer(passage.text):
        if form[0].isascii() or not name_at(passage, form.end()):
            yield name_before(passage, form.start())


def _noun_phrase(passage: Passage, index: int) -> tuple[int, int]:
    """A noun with the capitalised adjective before it and the genitives after: Орский завод резервуаров."""
    tokens, first, last = passage.tokens, index, index
    while first > index - 3 and passage.gap(first) == " " and is_adjective(tokens[first - 1]):
        first -= 1
    while first < index and not tokens[first].capital:
        first += 1
    while last < index + 3 and passage.gap(last + 1) == " " and not tokens[last + 1].capital:
        tags = tokens[last + 1].word.tags
        if "gent" not in tags or not tags.isdisjoint(("PREP", "CONJ", "Apro", "VERB", "anim")):
            break
        last += 1
    return first, last


def _by_business_noun(passage: Passage, index: int) -> Iterator[Span | None]:
    tokens, noun = passage.tokens, passage.tokens[index]
    first, last = _noun_phrase(passage, index)
    if passage.text[noun.end : noun.end + 1].isspace():
        yield name_at(passage, noun.end)
    if last > index and (span := name_at(passage, tokens[last].end)) and is_quoted(passage, span):
        yield span
    if first < index and (passage.capital_is_telling(first) or "ск" in tokens[first].word.text[-5:]):
        yield tokens[first].start, tokens[last].end
    if noun.word.text.startswith("банк") and passage.gap(index) == " " and tokens[index - 1].capital:
        if not tokens[index - 1].word.common or passage.capital_is_telling(index - 1):
            yield (span[0], noun.end) if (span := name_before(passage, noun.start - 1)) else None


def _by_fields(passage: Passage) -> Iterator[Span]:
    fields = list(passage.fields_named(_FIELD))
    # A card statement names the shop beside its category code.
    merchants = {field.row for field in passage.fields_by_name.get("mcc", ())}
    fields += [field for field in passage.fields_named(_MERCHANT_FIELD) if field.row in merchants]
    for field in fields:
        span = name_at(passage, field.start, limit=field.end, whole=True)
        if span and not _NOT_A_PARTY.match(passage.folded, field.start) and not passage.folded.startswith("ip ", field.start):
            yield span


def _by_ner(passage: Passage) -> Iterator[Span]:
    for start, end, kind in passage.entities:
        tokens = passage.tokens_in(start, end) if kind == "ORG" else []
        named = [token for token in tokens if token.capital and not token.word.term]
        plain = not any("VERB" in t.word.tags or t.word.surname for t in tokens) and not re.search(r"[(,:\n]", passage.text[start:end])
        # The model takes any Latin word or abbreviation for a company.
        if plain and not all(t.word.latin or t.text.isupper() for t in named) and is_company_name(passage, (start, end)):
            yield named[0].start, named[-1].end


def _candidates(passage: Passage, bare: bool) -> Iterator[Finding]:
    """The surest first."""
    for span in filter(None, _by_legal_form(passage)):
        yield Finding(*span, "ORG", "legal-form", Strength.SURE)
    for span in _by_fields(passage):
        if is_company_name(passage, span, ordinary_words=True):
            yield Finding(*span, "ORG", "company-field")
    for span in find_employers(passage) if bare else ():
        yield Finding(*span, "ORG", "employer-by-dates", Strength.CUED)
    for index, token in enumerate(passage.tokens):
        if "NOUN" in token.word.tags and is_business_noun(token):
            for span in filter(None, _by_business_noun(passage, index)):
                if is_company_name(passage, span, ordinary_words=True):
                    yield Finding(*span, "ORG", "business-noun", Strength.CUED)
                    break
    yield from find_by_words(passage, bare)
    for span in _by_ner(passage) if bare else ():
        yield Finding(*span, "ORG", "ner", Strength.GUESS)


def find_organisations(passage: Passage, bare: bool) -> Iterator[Finding]:
    """With `bare`, a name needs no legal form, business noun or role beside it."""
    taken = bytearray(len(passage.text))
    for finding in _candidates(passage, bare):
        if finding.strength is Strength.SURE or not any(taken[finding.start : finding.end]):
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            yield finding
