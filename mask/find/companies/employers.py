"""Employers in a CV, which stand beside the dates of a job with nothing to mark them."""

import re
from collections.abc import Iterator

from ...records import Span
from ...russian.legal_forms import LEGAL_FORM
from ...text.passage import Passage
from ..identifiers.birthdates import MONTH
from .names import is_company_name, name_at, small_name_at

_DAY_OR_MONTH = rf"(?:{MONTH} |(?:\d\d?[./]){{1,2}})?"
_PERIOD = re.compile(
    rf"(?:19|20)\d\d(?: ?г\.?| года?)? ?(?:[-—]|по|to)\s?(?:{_DAY_OR_MONTH}(?:19|20)\d\d(?: ?гг?\.?| года?)?"
    r"|(?i:(?:по )?(?:наст\w*\.? ?вр\w*\.?|н\. ?в\.?|(?:работает |работаю )?сейчас|сей день)|present|now))"
)
_SINCE = re.compile(rf"(?:\b[СсCc] )?{_DAY_OR_MONTH}$")
_HEADING = re.compile(
    r"(?:опыт|о п ы т|мест[оа] работы|трудов\w+ (?:деятельност|стаж|путь)|стаж:|карьер|experience"
    r"|employment|работал|# работа)[^\n]{0,40}"
)
_OTHER_SECTION = re.compile(r"\n\W{0,5}(?:образование|курсы|повышение квалификации|education|сертификаты)")
_LINES_AFTER = re.compile(r"[^\n]{0,200}(?:\n{1,2}(?![-—•*] |#)[^\n]{1,90}(?<![а-я]{3}[.;])(?![^\n])){0,3}")
_LINES_BEFORE = re.compile(r"(?<=\n)(?:(?![-—•*] |#)[^\n]{1,90}(?<![.;])\n){1,3}$")
_TITLE_LINE = re.compile(r"\d\d?[.)] ([^\W\d_][^\n,.()]{4,50})(?: \(|, )")
_POST_AFTER = re.compile(r"[^,\n]{3,40}, ([а-яё -]{4,30})(?:\n|$)")
_PIECE = re.compile(
    r"«[^»\n]{1,80}»|\"[^\"\n]{1,80}\"|[^\W_](?:(?! - |\. | at | в |  )[^,|;:()\n\v—·•/«\"])*"
)
_JOB_TITLE = re.compile(
    r"(?i:developer|engineer|manager|lead\b|analyst|designer|head\b|director|specialist|intern\b|consultant"
    r"|officer|owner|buyer|clerk|assistant|accountant|senior|junior|scientist)"
)
_NOT_A_NAME = re.compile(
    rf"(?i)\d+ (?:год|лет|мес|yr|mo)|{_JOB_TITLE.pattern}|freelance|remote|фриланс|удал[её]нн|декрет|отпуск"
    r"|обязанност|достижени|опыт|категори|разряд|курсы|образовани|английск|языки|родной|причина|профиль"
    r"|инструменты"
    r"|желаем|зарплат|контакты|навыки|мест[оа] работы"
)


def _employer(passage: Passage, start: int, end: int) -> Span | None:
    """The first piece of these lines that is no job title, place or length of service."""
    for piece in _PIECE.finditer(passage.text, start, end):
        if re.search(r"[а-я]{4}\. $", passage.before(piece.start(), 6)):
            return None  # the duties have begun
        at = piece.start() + (3 if piece[0].startswith("at ") else 2 if piece[0].startswith("в ") else 0)
        tokens = passage.tokens_in(at, piece.end())
        if any(LEGAL_FORM.fullmatch(token.word.text) for token in tokens):
            return None
        if any({"VERB"} & token.word.tags and "NOUN" not in token.word.tags for token in tokens):
            return None
        if _NOT_A_NAME.search(piece[0]) or len(tokens) > 5 or any(token.word.role for token in tokens[:3]):
            continue
        span = name_at(passage, at, limit=piece.end(), whole=True)
        if passage.text.startswith(("«", '"'), piece.end()) and piece[0].endswith(" "):
            span = name_at(passage, piece.end())  # Мебельная фабрика «Фасад»
        if not span and tokens and tokens[0].word.unknown and len(tokens[0].text) > 7:
            span = small_name_at(passage, at)
        if span and is_company_name(passage, span, ordinary_words=True):
            return span
    return None


def _is_a_job_line(passage: Passage, line_start: int, dates: re.Match[str]) -> bool:
    """«Engineer, Acme, 2015-2018», or «2015-2018 Магнит, товаровед»."""
    if _JOB_TITLE.search(passage.text, line_start, dates.start()):
        return True
    post = _POST_AFTER.match(passage.text, dates.end()) if dates.start() == line_start else None
    return bool(post and any(token.word.role for token in passage.tokens_in(*post.span(1))))


def find_employers(passage: Passage) -> Iterator[Span]:
    text = passage.text
    names_come_first = None
    for dates in _PERIOD.finditer(text):
        before = passage.before(dates.start(), 6000)
        headings = [heading.end() for heading in _HEADING.finditer(before)]
        line_start = dates.start() - len(before.rpartition("\n")[2])
        in_section = bool(headings) and not _OTHER_SECTION.search(before, headings[-1])
        if dates.start() - line_start > 200:
            continue
        if not in_section and not _is_a_job_line(passage, line_start, dates):
            # A line that is only a name and a period: «1) Южный Хаб (2020-2024)».
            titled = _TITLE_LINE.fullmatch(text, line_start, dates.start())
            if titled and not _OTHER_SECTION.search(before) and (span := _employer(passage, *titled.span(1))):
                yield span
            continue
        if names_come_first is None and in_section:
            # A CV keeps to one order, which its first job shows.
            names_come_first = any(map(str.isalpha, before[headings[-1] :].rpartition("\n")[0]))
        since = _SINCE.search(text, max(line_start, dates.start() - 20), dates.start())
        lead = (line_start, since.start() if since else dates.start())
        above = _LINES_BEFORE.search(text, max(0, line_start - 280), line_start)
        below = _LINES_AFTER.match(text, dates.end())
        regions = [
            lead,
            (dates.end(), dates.end() + len(text[dates.end() : dates.end() + 200].partition("\n")[0])),
            *(lines.span() for lines in [above if names_come_first else below] if lines),
        ]
        if span := next(filter(None, (_employer(passage, *region) for region in regions)), None):
            yield span
