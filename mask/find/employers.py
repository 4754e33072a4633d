"""Employers in a CV, which stand beside the dates of a job with nothing to mark them."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import LEGAL_FORM, is_company_name, name_at
from pii_ingest.mask.find.identity import MONTH
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Span, Strength

_MOMENT = rf"(?:{MONTH} |(?:\d\d?[./]){{1,2}})?(?:19|20)\d\d(?: ?гг?\.?| года?)?"
_UNTIL = re.compile(
    rf"(?:19|20)\d\d(?: ?г\.?| года?)? ?(?:[-—]|по|to) ?(?:{_MOMENT}|(?i:(?:по )?(?:наст\w*\.? ?вр\w*\.?|н\. ?в\.?|сейчас|сей день)|present|now))"
)
_SINCE = re.compile(rf"(?:\b[СсCc] )?(?:{MONTH} |(?:\d\d?[./]){{1,2}})?$")
_EXPERIENCE = re.compile(r"опыт|мест[оа] работы|трудов\w+ (?:деятельност|стаж|путь)|карьер|experience|employment|работал")
_SECTION_AFTER = re.compile(r"\n\W{0,5}(?:образование|курсы|повышение квалификации|education|сертификаты)")
_PIECE = re.compile(r"[^\W_«\"][^,|;:()\n\v—·•]*|[«\"]")
_DURATION = re.compile(r"\d+ (?:год|лет|мес|yr|mo)")
_JOB_WORD = re.compile(r"(?i)developer|engineer|manager|lead|analyst|designer|head|director|specialist|intern\b|consultant|officer|фриланс|freelance|декрет|отпуск|обязанност|достижени")


def _in_experience(passage: Passage, offset: int) -> bool:
    before = passage.before(offset, 6000)
    opened = max((match.end() for match in _EXPERIENCE.finditer(before)), default=None)
    return opened is not None and not _SECTION_AFTER.search(before, opened)


def _employer(passage: Passage, start: int, end: int) -> Span | None:
    """The first piece of these lines that is no job title, place or length of service."""
    for piece in _PIECE.finditer(passage.text, start, end):
        for part in re.finditer(r"(?:(?! - |\. | at | в ).)+", piece[0]):
            at = piece.start() + part.start() + len(part[0]) - len(re.sub(r"^(?:- |at |в | )+", "", part[0]))
            limit = piece.start() + part.end()
            tokens = passage.tokens_in(at, limit)
            if LEGAL_FORM.search(passage.folded, at, limit) and any(LEGAL_FORM.fullmatch(t.word.text) for t in tokens):
                return None
            if _DURATION.search(part[0]) or _JOB_WORD.search(part[0]) or len(tokens) > 5 or any(t.word.role for t in tokens):
                continue
            span = name_at(passage, at, limit=end if part[0] in '«"' else limit, whole=True)
            if span and is_company_name(passage, span, ordinary_words=True):
                return span
    return None


def find_employers(passage: Passage) -> Iterator[Finding]:
    text = passage.text
    for dates in _UNTIL.finditer(text):
        if not _in_experience(passage, dates.start()):
            continue
        line_start = text.rfind("\n", max(0, dates.start() - 200), dates.start()) + 1
        since = _SINCE.search(text, max(line_start, dates.start() - 20), dates.start())
        lead_end = since.start() if since else dates.start()
        if dates.start() - line_start > 200:
            continue
        if passage.tokens_in(line_start, lead_end):
            regions = [(line_start, lead_end)]
        else:
            lines = re.compile(r"[^\n]{0,200}(?:\n{1,2}(?![-—•*] )[^\n]{1,90}(?![^\n])){0,3}").match(text, dates.end())
            regions = [lines.span()] if lines else []
        for region in regions:
            if span := _employer(passage, *region):
                yield Finding(*span, "ORG", "employer-by-dates", Strength.LIKELY)
