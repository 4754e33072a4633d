"""A name that a line's end, a table's rows or a form's fields cut in pieces is still one name."""

import re

from ..records import PART_RULE, Finding
from ..russian.declension import Part
from ..russian.letters import fold
from ..russian.name_words import judge
from ..russian.names import parse_name

_LINE_END = re.compile(r"[ \t]{0,80}(?:\r?\n|<br ?/?>)[ \t]{0,80}")
_NEXT_FIELD = re.compile(
    r"(?i)[\W\d_]{1,60}(?:имя|отчество|(?:first|middle)[ _]?name)(?:,? отчество)?"
    r"(?: \(при наличии\))?[\W_]{1,30}"
)
_SURNAME_FIELD = re.compile(r"(?i)фамилия[\W_]+$")
_FURTHEST = 300  # characters between two pieces
_WHOLE_NAMES = (
    (Part.SURNAME, Part.FIRST),
    (Part.SURNAME, Part.FIRST, Part.PATRONYMIC),
    (Part.FIRST, Part.PATRONYMIC, Part.SURNAME),
)


def _is_alone_in_line(text: str, people: list[Finding], index: int) -> bool:
    pairs = [people[left : left + 2] for left in (index - 1, index) if 0 <= left < len(people) - 1]
    return all(text.find("\n", left.end, right.start) >= 0 for left, right in pairs)


def _goes_on(text: str, people: list[Finding], index: int, head: str) -> bool:
    """Whether this mention is the rest of the name before it, which so far reads `head`."""
    last, tail = people[index - 1], people[index]
    words = tail.value.split()
    if len(head.split()) + len(words) > 3 or tail.start - last.end > _FURTHEST or "." in head + tail.value:
        return False
    gap = text[last.end : tail.start]
    if PART_RULE in (last.rule, tail.rule) or not words:
        return False
    # Nobody is called by a patronymic alone in a list, so a line that has one goes on with a name.
    has_patronymic = any(judge(fold(word)).patronymic for word in words)
    # Other columns may stand between the pieces.
    in_next_line = gap.count("\n") == 1 and all(
        _is_alone_in_line(text, people, i) for i in (index - 1, index)
    )
    in_columns = in_next_line and ("|" in gap or "  " in gap or "\t" in gap)
    if _NEXT_FIELD.fullmatch(gap):
        # After «Фамилия» the captions tell the parts, however rare the words are.
        has_caption = _SURNAME_FIELD.search(text, max(0, last.start - 40), last.start)
        return bool(has_caption) or parse_name(f"{head} {tail.value}").order in _WHOLE_NAMES
    if not (has_patronymic and (_LINE_END.fullmatch(gap) or in_columns)):
        return False
    genders = set(parse_name(head).genders) & set(parse_name(tail.value).genders)
    return bool(genders) and parse_name(f"{head} {tail.value}").order in _WHOLE_NAMES


def with_whole_names(text: str, findings: list[Finding]) -> list[Finding]:
    """Each piece of a split name gets the whole name for its value, as the cells of a row have already."""
    places = [index for index, finding in enumerate(findings) if finding.type == "PERSON"]
    people, joined = [findings[place] for place in places], list(findings)
    first, whole = 0, ""
    for index, mention in enumerate(people):
        if index and _goes_on(text, people, index, whole):
            whole = f"{whole} {mention.value}"
            for place in places[first : index + 1]:
                joined[place] = findings[place]._replace(rule=PART_RULE, value=whole)
        else:
            first, whole = index, mention.value
    return joined
