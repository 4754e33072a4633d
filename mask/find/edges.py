"""What stands beside a name that is found already: the rest of it, its short form, the next in a list."""

import re
from collections.abc import Iterator

from ..records import Finding, Span, Strength
from ..russian.legal_forms import LEGAL_FORM
from ..russian.letters import fold
from ..russian.vocabulary import analyse, listed_as_surname
from ..text.passage import Passage
from ..text.tables import FIELD_NAME
from ..text.tokens import Token
from .companies.names import is_adjective, is_company_name, is_defined_term, is_quoted, name_at

# Г.Аф., Э.В.о., Алевтина Мих., Pieter van der Hoek
_REST_OF_NAME = re.compile(
    r"(?<=\.)(?:[А-ЯЁ][а-яё]{1,3}| ?о|к)\.(?! ?\d)"
    r"| (?:Ал|Алекс|Анат|Андр|Вас|Вик|Вл|Влад|Дм|Евг|Ив|Конст|Мих|Ник|Пав|Петр|Серг|Фед)\."
    r"| (?:van|von|de|del|da|di)(?: de[rn]| la)? [A-Z][a-z]{1,30}"
)
_AND_COMPANY = re.compile(r" (?:и|&) (?:[КK]о|Co|[Сс]ыновья|[Кк]омпания)\b")
_NUMBER = re.compile(
    r"(?<=[а-я]) №\s?\d\d?(?![\w/-]|\.\d| от)| \d{1,4}(?=, [А-Я]| г\. ?[А-Я])(?<!19\d\d)(?<!20\d\d)"
)
_SHORT_NAME = re.compile(r"[»\"]?(?:, [А-Я]{2,3})? \((?:далее[^)\n]{0,25}?)?[«\"]?\b([А-ЯЁA-Z]{3,6})[»\"]?\)")
_NEXT_IN_LIST = re.compile(r"[»\"](?:,| и)(?= [«\"][А-ЯЁA-Z])")


def _stands_in_name(token: Token, like: Token) -> bool:
    word = token.word
    if not token.capital or token.text.isupper() != like.text.isupper() or len(token.text) < 4:
        return False
    stops = word.name or word.term or word.place or LEGAL_FORM.match(word.text) or FIELD_NAME.match(word.text)
    return not stops and not is_defined_term(token) and word.latin == like.word.latin


def _whole_company(passage: Passage, start: int, end: int) -> Span:
    inside, tokens = passage.token_range(start, end), passage.tokens
    if not inside:
        return start, end
    first, last = inside[0], inside[-1]
    if (
        passage.gap(first) == " "
        and is_adjective(tokens[first - 1])
        and _stands_in_name(tokens[first - 1], tokens[first])
    ):
        start = tokens[first - 1].start
    if passage.gap(first) == " & " and tokens[first - 1].capital:
        start = tokens[first - 1].start
    if number := _NUMBER.match(passage.text, end):
        return start, number.end()
    # Only a word that ends its line or cell is surely no start of something else.
    if passage.gap(last + 1) == " " and _stands_in_name(tokens[last + 1], tokens[last]):
        is_title = tokens[last + 1].word.role and "inan" not in tokens[last + 1].word.tags
        if passage.gap(last + 2).lstrip(" ")[:1] in ("\n", "|") and not is_title:
            end = tokens[last + 1].end
    return start, end


def _listed_with(passage: Passage, surname: Finding) -> Iterator[Finding]:
    """Зейналова, Поздняк и Шило: what is listed with a lone surname is a surname too."""
    inside = passage.token_range(surname.start, surname.end)
    if len(inside) != 1 or passage.gap(inside[0] + 1) != ", " or not passage.tokens[inside[0]].word.surname:
        return
    token, ends_item = passage.tokens[inside[0] + 1], passage.gap(inside[0] + 2)[:1] in ",.);\n"
    word = token.word
    if (
        token.text.istitle()
        and ends_item
        and not (word.place or word.role or word.term)
        and listed_as_surname(word.text)
    ):
        yield Finding(token.start, token.end, "PERSON", "listed-with-a-person", Strength.GUESS)


def _with_first_name(passage: Passage, name: Finding) -> Iterator[Finding]:
    """Ilya M. Rudin."""
    inside = passage.token_range(name.start, name.end)
    if inside and len(passage.tokens[inside[0]].text) == 1 and passage.gap(inside[0]) == " ":
        before = passage.tokens[inside[0] - 1]
        if before.capital and before.word.first and before.word.latin:
            yield name._replace(start=before.start)


def _short_name(passage: Passage, company: Finding) -> Iterator[Finding]:
    """Камский оператор (далее «КЛО»)."""
    short = _SHORT_NAME.match(passage.text, company.end)
    if short and not analyse(fold(short[1])).term and not LEGAL_FORM.fullmatch(fold(short[1])):
        yield Finding(*short.span(1), "ORG", "short-name")


def find_wider(passage: Passage, found: list[Finding]) -> Iterator[Finding]:
    for finding in found:
        span = finding.start, finding.end
        if finding.type not in ("PERSON", "ORG") or finding.value:
            continue
        if finding.type == "ORG":
            yield from _short_name(passage, finding)
        if partner := _AND_COMPANY.match(passage.text, finding.end):
            yield finding._replace(end=partner.end(), type="ORG")
        elif rest := _REST_OF_NAME.match(passage.text, finding.end):
            yield finding._replace(end=rest.end(), type="PERSON")
        elif finding.type == "PERSON":
            yield from _listed_with(passage, finding)
            yield from _with_first_name(passage, finding)
        elif not is_quoted(passage, span):
            if (whole := _whole_company(passage, *span)) != span:
                yield finding._replace(start=whole[0], end=whole[1])
        elif comma := _NEXT_IN_LIST.match(passage.text, finding.end):
            listed = name_at(passage, comma.end())
            if listed and is_company_name(passage, listed, ordinary_words=True):
                yield Finding(*listed, "ORG", "listed-with-a-company")
