"""The head of a letter goes on from line to line: «Директору ООО «Вега»», and below it the name."""

from .sentence import PERSON, SentenceWord, Words, first_clause, first_noun, split
from .titles import cases_of
from .valency import DAT, GEN, PREPOSITIONS

_LONGEST_LINE = 12  # words


def _case_opened_by(line: Words) -> int | None:
    if ":" in line:  # «Кому:», «Копия: поручителю»
        colon = line.index(SentenceWord(":"))
        caption, line = line[:colon], line[colon + 1 :]
        if caption in (["кому"], ["от", "кого"], ["от"]):
            return DAT if caption == ["кому"] else GEN
    if line[:1] == ["от"]:
        return GEN if len(line) == 1 or first_noun(line[1:]).personal else None
    title = first_noun(line)
    is_dative = title.personal and title not in PREPOSITIONS and DAT in cases_of(title)
    return DAT if is_dative and not title.can_be("nomn") else None


def case_in_heading(above: tuple[str, ...], before: str, after: str) -> int | None:
    """For a name that has its line to itself. None if the lines `above` do not lead up to it."""
    if not above or split(before) or first_clause(list(split(after))):
        return None
    for line in (list(split(text)) for text in reversed(above)):
        is_prose = len(line) > _LONGEST_LINE or any(word.mostly("VERB", "INFN", "PRTS") for word in line)
        if is_prose or PERSON in line or "|" in line:
            return None
        if (case := _case_opened_by(line)) is not None:
            return case
        if first_noun(line).personal and first_noun(line).can_be("nomn"):
            return None  # another block has begun, such as a signature
    return None
