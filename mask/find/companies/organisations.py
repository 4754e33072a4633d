"""Companies. Only the proper name goes; the legal form and the quotes stay."""

import re
from collections.abc import Iterator

from ...records import Finding, Span, Strength
from ...russian.legal_forms import LEGAL_FORM
from ...russian.letters import fold
from ...russian.lexicon import words
from ...russian.parties import PARTY
from ...russian.vocabulary import analyse
from ...text.passage import Passage
from ...text.tables import Field
from ..goods import among_goods
from ..registers import NOT_A_PARTY, plain_entry
from .names import (
    is_adjective,
    is_business_noun,
    is_company_name,
    is_quoted,
    name_after_form,
    name_at,
    name_before,
)

_FORM_AFTER = re.compile(
    r"[, ] ?\(?(?:ООО|[ОЗПН]?АО|ТОО|ТД|ПКФ|ЧОП|СПК|OOO|LLC|Ltd|LTD|Inc|INC|GmbH|GMBH|Oy|OÜ|SRL|JV|AG|B\.V"
    r"|[SA]\.[AS]\.|JSC|PLC|LLP"
    r"|Corp|Co\.(?:,? Ltd)?|CO\.(?:,? LTD)?|AS|AB|и К[о°]|Sp\.(?: z o\.o\.)?|Limited)(?![\w-])"
)
_NUMBERED = re.compile(r"(?:С?ПМК|[ДЖ]?РСУ|СМУ|П?АТП|ЖЭУ|ДСК|ЖБИ|ДЭП)(?:-| № ?)\d{1,4}\b")
_COMPANY = r"контрагент|организаци|компани|фирм[аы]|предприяти|юр\.? ?лиц|company|employer|merchant"
_FIELD = re.compile(
    rf"^(?:\w+(?:ое|ий|ый|ее|ая|ние) ){{0,2}}(?:{PARTY}|{_COMPANY}|банк(?!овск))"
    r"\w*(?: \w+| ?[/(].*)?\d?$|место работы"
)
# In a register's column of this name even an ordinary word is a party's name.
# «Исполнитель» and «Участник» often head departments or roles.
_PARTY_COLUMN = re.compile(
    rf"(?:наименование |название )?(?!исполнител|участник)(?:{_COMPANY}|{PARTY})\w{{0,2}}"
)
_BANK = re.compile(r"(?<!интерне)(?<!клиен)(?<!онлай)\w-?(?:банк(?:а|у|ом|е)?|bank)$")
_SHORT_NAME = re.compile(r"[»\"]?(?:, [А-Я]{2,3})? \((?:далее[^)\n]{0,25}?)?[«\"]?\b([А-ЯЁA-Z]{3,6})[»\"]?\)")
_NOTE = re.compile(r" \(([^()|]{1,40})\)")


def _by_legal_form(passage: Passage) -> Iterator[Span | None]:
    for form in passage.word_matches(LEGAL_FORM):
        typed = passage.text[form.start() : form.end()]
        plainly_one = len(typed) > 3 or typed.isupper() or form[0] in ("ооо", "зао", "оао", "пао", "ooo")
        is_in_identifier = passage.before(form.start(), 1).isdigit() and passage.is_code(form.start())
        if plainly_one and not is_in_identifier:
            yield name_after_form(passage, form)
    for works in _NUMBERED.finditer(passage.text):
        yield works.start(), (name_at(passage, works.end()) or works.span())[1]
    for form in _FORM_AFTER.finditer(passage.text):
        only_follows = form[0][-1] < "А" and "OOO" not in form[0]  # Ltd, but not ООО in Latin letters
        if only_follows or passage.text.startswith("\v", form.end()) or not name_at(passage, form.end()):
            yield name_before(passage, form.start())


def _in_party_column(passage: Passage, cell: Field) -> Iterator[Span]:
    """«Пятёрочка (Агроторг)» is two names, and «Ромашка (Москва)» one."""
    span = plain_entry(passage, cell)
    tokens = passage.tokens_in(*span) if span else []
    is_person = any(token.word.name and not token.word.common for token in tokens)
    has_form = any(LEGAL_FORM.fullmatch(token.word.text) or token.text == "ИП" for token in tokens)
    is_public = any(
        token.word.term or (len(tokens) > 1 and token.word.lemmas & words("public_bodies"))
        for token in tokens
    )
    if span and not (is_person or has_form or is_public):
        yield span
        note = _NOTE.match(passage.text, span[1], cell.end)
        if note and note[1][0].isupper() and is_company_name(passage, note.span(1)):
            yield note.span(1)


def _by_fields(passage: Passage) -> Iterator[Finding]:
    for field in passage.fields_named(_FIELD):
        if _PARTY_COLUMN.fullmatch(field.name):
            for entry in _in_party_column(passage, field):
                yield Finding(*entry, "ORG", "company-column", Strength.SURE)
        span = name_at(passage, field.start, limit=field.end, whole=True)
        if span and passage.text[span[1] : span[1] + 2] in (" «", ' "'):
            span = name_at(passage, span[1], limit=field.end)
        if span and not NOT_A_PARTY.match(passage.folded, field.start) and is_company_name(passage, span):
            yield Finding(*span, "ORG", "company-field")


def _by_words(passage: Passage) -> Iterator[Finding]:
    """Завод «Луч», ЗПИФ «Луч», Сбербанк, Ока-банк."""
    for token in passage.tokens:
        word = token.word
        if passage.text.startswith((" «", ' "'), token.end) and (is_business_noun(token) or token.is_acronym):
            span = name_at(passage, token.end)
            is_flag = token.text.isascii() and passage.text.endswith(" -", 0, token.start)  # curl -O "…"
            if span and not is_flag and is_company_name(passage, span):
                yield Finding(*span, "ORG", "business-noun", Strength.CUED)
        is_famous = word.company or (word.unknown and token.capital and _BANK.search(word.text))
        if is_famous and not among_goods(passage, token.start):
            yield Finding(token.start, token.end, "ORG", "well-known-or-bank")


def _is_a_town(passage: Passage, span: Span) -> bool:
    tokens = passage.tokens_in(*span)
    return bool(tokens) and tokens[-1].word.place and all(map(is_adjective, tokens[:-1]))


def _candidates(passage: Passage) -> Iterator[Finding]:
    """The surest first."""
    for span in filter(None, _by_legal_form(passage)):
        # 1C ends a line of a cell with the form, and puts the contract on the next.
        on_next_line = passage.text.endswith(("\v", "\n"), 0, span[0])
        if on_next_line and not is_quoted(passage, span) and _is_a_town(passage, span):
            continue  # a job site puts the town under the employer
        yield Finding(*span, "ORG", "legal-form", Strength.LIKELY if on_next_line else Strength.SURE)
        short = _SHORT_NAME.match(passage.text, span[1])
        if short and not analyse(fold(short[1])).common and not LEGAL_FORM.fullmatch(fold(short[1])):
            yield Finding(*short.span(1), "ORG", "short-name", Strength.SURE)
    yield from _by_fields(passage)
    yield from _by_words(passage)


def find_organisations(passage: Passage) -> Iterator[Finding]:
    taken = bytearray(len(passage.text))
    for finding in _candidates(passage):
        if finding.strength is Strength.SURE or not any(taken[finding.start : finding.end]):
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            yield finding
