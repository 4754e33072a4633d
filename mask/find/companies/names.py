"""Where a company's name starts and ends, and whether it is one."""

import re

from ...records import Span
from ...russian.legal_forms import FORM_BEFORE, LEGAL_FORM
from ...russian.lexicon import any_of, words
from ...text.passage import Passage
from ...text.tables import FIELD_NAME
from ...text.tokens import Token

TAILS = any_of("company_tails")
_TAIL = re.compile(rf"(?:{TAILS})(?:(?<!сервис)(?<!эксперт)(?:а|у|ом))?")
# ГК, УК and ТК are also the civil, criminal and labour codes.
_ALSO_CODES = frozenset("гк ук ск тк кб сз пко ao".split())
# A name may hold a second opening quote and no second closing one: "Компания "Метиз".
_QUOTED = re.compile(
    r"(?:[«„“] ?|[\"']|<<)[«\"']?(?=\w)"
    r"((?:[^«»\"„“”|\n]|\n(?!\n)|(?<=[ (\n\v-])[«\"„“](?=\w)){1,120}?)"
    r" ?(?:[»”]|>>|[\"“](?!(?<=\s.)\w)|'(?!\w))"
)
_QUOTED_BEFORE = re.compile(r"[«\"]([^«»\"|\n]{1,80})[»\"]$")
_LEAD = re.compile(r"[ \v]{0,3}\n?")
_PLAIN_WORD = re.compile(r"[^\W_][\w&+']{0,40}(?:[-.][^\W_][\w&+']{0,30}){0,3}")
_GLUE = re.compile(
    r" (?:(?:&|[иИ]|энд|and|of) (?=[A-ZА-ЯЁ]|партн)|на (?=[А-Я][а-яё]+(?:ой|ом|[а-я][еи]|би)\b))?|_"
)
_CELL_END = re.compile(r" ?(?:[|\n]|$)|\. [А-Я]")
# 1C runs the contract into the counterparty's cell.
_PAPER = re.compile(r"договор|спецификация|поставка|заказ-наряд|накладная|счет-фактура")
_SUFFIX = re.compile(r"(?:(?:-| ?№ ?)?\d{1,4}|\+)?")  # Сфера-2, Завод №3, Сфера+
_TOWN_NEXT = re.compile(r"[Гг]\. ?[А-Я]")
_IN_A_SENTENCE = re.compile(r"[а-я,] $")
_LONGEST = 6  # words


def is_adjective(token: Token) -> bool:
    word = token.word
    return "Apro" not in word.tags and (
        "ADJF" in word.tags
        or "Poss" in word.kinds
        or (not word.common and bool(re.search(r"[сц]к(?:ий|ая|ое|ие|ого|ой|ом|их|ую)$", word.text)))
    )


def is_business_noun(token: Token) -> bool:
    word = token.word
    return not words("business_nouns").isdisjoint(word.lemmas or (word.text, word.text[:-1]))


def opens_line(passage: Passage, index: int) -> bool:
    """Whether the token is the first of its line or cell."""
    return any(edge in passage.gap(index) for edge in "|\n;=")


def is_title(token: Token) -> bool:
    """A listed role. Words that only end like one, such as Станичник, make names too."""
    return not token.word.lemmas.isdisjoint(words("roles")) and not re.search(r"-[А-Я][а-я]", token.text)


def is_defined_term(token: Token) -> bool:
    lemmas = token.word.lemmas
    return is_business_noun(token) or not (
        lemmas.isdisjoint(words("defined_terms")) and lemmas.isdisjoint(words("public_bodies"))
    )


def _never_in_name(token: Token) -> bool:
    word = token.word
    if not word.tags.isdisjoint(("PREP", "CONJ", "NPRO", "PRCL")) and not (
        token.capital and len(word.text) > 3
    ):
        return True
    is_label = (
        LEGAL_FORM.fullmatch(word.text) or _PAPER.fullmatch(word.text) or FIELD_NAME.fullmatch(word.text)
    )
    return (word.term and not word.latin) or (bool(is_label) and word.text != "банк")


def _goes_on(passage: Passage, previous: Token, token: Token, whole: bool) -> bool:
    """Whether a further word belongs to an unquoted name."""
    word = token.word
    if _TAIL.fullmatch(word.text) or word.text == "партнеры":
        return True
    if _never_in_name(token) or (word.role and not word.unknown and (is_title(token) or not token.capital)):
        return False
    nominal = not word.tags or not word.tags.isdisjoint(("NOUN", "ADJF", "PRTF"))
    if token.capital:
        return (nominal or not token.text.isupper()) and not (word.patronymic and not word.surname)
    if nominal and (whole or is_adjective(previous) or "Apro" in previous.word.tags):
        return True
    following = passage.token_range(token.start, token.end)[0] + 1
    ends_cell = _CELL_END.match(passage.text, token.end) and "|" in passage.gap(following)
    return bool(ends_cell) and "VERB" not in word.tags


def _unquoted(passage: Passage, start: int, limit: int, whole: bool, small: bool) -> int:
    """Where the name that starts here ends; 0 if none does. `small` allows one typed in lower case."""
    text, position, end, previous = passage.text, start, 0, None
    for _ in range(_LONGEST):
        if not (word := _PLAIN_WORD.match(text, position, limit)):
            break
        token = next(iter(passage.tokens_in(*word.span())), None)
        if _TOWN_NEXT.match(text, position):
            break
        if token is None:
            fits = previous is not None and len(word[0]) < 3 and bool(_CELL_END.match(text, word.end()))
        elif previous is None:
            is_verb = "VERB" in token.word.tags and token.word.tags.isdisjoint(("NOUN", "NUMR"))
            fits = (token.capital or small) and not is_verb and ("-" in word[0] or not _never_in_name(token))
        else:
            fits = _goes_on(passage, previous, token, whole) or (small and not token.word.common)
        if not fits:
            break
        end, previous = word.end(), token or previous
        if not (glue := _GLUE.match(text, end)):
            break
        position = glue.end()
    return end


def name_at(passage: Passage, offset: int, limit: int = 0, whole: bool = False) -> Span | None:
    """The quoted or capitalised name that starts here. With `whole`, lower-case words go on with it."""
    text, limit = passage.text, limit or len(passage.text)
    lead = _LEAD.match(text, offset)
    start = lead.end() if lead else offset
    if quoted := _QUOTED.match(text, start, limit):
        inner = LEGAL_FORM.match(passage.folded, quoted.start(1))
        nested = inner and _QUOTED.match(text, inner.end() + 1, limit)
        return (nested or quoted).span(1)
    end = 0 if "\n" in text[offset:start] else _unquoted(passage, start, limit, whole, small=False)
    return (start, end) if end else None


def _small_name_at(passage: Passage, start: int) -> Span | None:
    """People who type ооо in lower case type the name so too."""
    end = _unquoted(passage, start, len(passage.text), whole=False, small=True)
    return (start, end) if end else None


def name_after_form(passage: Passage, form: re.Match[str]) -> Span | None:
    text = passage.text
    span = name_at(passage, form.end())
    if (
        span is None
        and text.startswith("\n", form.end())
        and _IN_A_SENTENCE.search(passage.before(form.start(), 4))
    ):
        span = name_at(passage, form.end() + 1)
    if span is None and len(form[0]) == 3 and text[form.start() : form.end() + 1] == f"{form[0]} ":
        span = _small_name_at(passage, form.end() + 1)
    if span is None or is_quoted(passage, span):
        return span
    if text[span[1] : span[1] + 2] in (" «", ' "') and (quoted := _QUOTED.match(text, span[1] + 1)):
        return quoted.span(1)  # ООО Фирма «Ромашка»
    first = passage.token_range(*span)[0]
    if span[0] == form.end() or (passage.tokens[first].word.role and passage.gap(first) != " "):
        return None
    may_be_code = form[0] in _ALSO_CODES and not FORM_BEFORE.search(passage.before(form.start(), 6))
    return None if may_be_code and not is_company_name(passage, span) else span


def _is_described(passage: Passage, index: int) -> bool:
    """Камский логистический оператор is a name, though оператор alone is a role."""
    described = passage.gap(index) == " " and is_adjective(passage.tokens[index - 1])
    return described and not passage.tokens[index].capital and "inan" in passage.tokens[index].word.tags


def _ends_the_way_back(passage: Passage, index: int, begun: bool) -> bool:
    """Whether this word cannot be in a name that is being read backwards."""
    token, tags = passage.tokens[index], passage.tokens[index].word.tags
    if _never_in_name(token) or (tags and tags.isdisjoint(("NOUN", "ADJF", "NUMR"))):
        return True
    if is_title(token) and not _is_described(passage, index):
        return True
    introduces = token.word.text.startswith("банк") or not opens_line(passage, index)
    return begun and (not token.capital or (is_business_noun(token) and introduces))


def name_before(passage: Passage, offset: int) -> Span | None:
    """The quoted or capitalised name that ends here, as 1C writes it: Ромашка ТД ООО."""
    if quoted := _QUOTED_BEFORE.search(passage.text, max(0, offset - 82), offset):
        return quoted.span(1)
    tokens, indexes = passage.tokens, list(passage.token_range(max(0, offset - 120), offset))[-5:]
    if indexes and LEGAL_FORM.fullmatch(tokens[indexes[-1]].word.text) and passage.gap(indexes[-1]) == " ":
        offset = tokens[indexes.pop()].start - 1
    if not indexes or not _SUFFIX.fullmatch(passage.text, tokens[indexes[-1]].end, offset):
        return None
    start = None
    for index in reversed(indexes):
        token, begun = tokens[index], start is not None
        if _ends_the_way_back(passage, index, begun):
            break
        stands_out = not token.word.common or passage.capital_is_telling(index) or opens_line(passage, index)
        if token.capital and stands_out and (begun or index == indexes[-1] or is_adjective(token)):
            start = token.start
        if passage.gap(index) not in (" ", " & "):
            break
    return None if start is None else (start, offset)


def is_quoted(passage: Passage, span: Span) -> bool:
    return passage.text.endswith(("«", "« ", '"', "„", "“", "'", "<<"), 0, span[0])


def _is_only_a_role(passage: Passage, span: Span, tokens: list[Token]) -> bool:
    first = tokens[0]
    if is_quoted(passage, span) and (len(tokens) > 1 or "-" in first.text):
        return False
    return is_title(first) or (first.word.role and opens_line(passage, passage.token_range(*span)[0]))


def _is_person_or_place(tokens: list[Token]) -> bool:
    found = [token.word for token in tokens]
    a_person = any(word.patronymic for word in found) or all(word.name and not word.common for word in found)
    if a_person and not (len(found) == 1 and found[0].latin):
        return True
    a_bank = len(tokens) == 2 and tokens[1].text == "Банк"  # Урал Банк
    return not a_bank and all(
        token.word.place or token.word.term or is_business_noun(token) for token in tokens
    )


def is_company_name(passage: Passage, span: Span) -> bool:
    """Refuses state bodies, places, software, roles and people."""
    tokens = [token for token in passage.tokens_in(*span) if len(token.text) > 1]
    found = [token.word for token in tokens]
    if not found or any(not word.lemmas.isdisjoint(words("public_bodies")) for word in found):
        return False
    is_software = (found[0].text in words("terms") and len(found) < 3) or all(word.term for word in found)
    if is_software or _is_only_a_role(passage, span, tokens):
        return False
    return is_quoted(passage, span) or not _is_person_or_place(tokens)
