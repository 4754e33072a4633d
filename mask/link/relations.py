"""«Представитель Орлов» is the representative, and «представитель Орлова» acts for him.

A label hides the difference, so the mapping notes whom the source itself called so.
"""

import re

from ..russian.cases.sentence import SentenceWord
from ..russian.cases.valency import GEN, RELATIONS
from ..russian.letters import fold
from ..russian.names import Name

RELATION = "relation"
_WORD_BEFORE = re.compile(r"(?<!\w)(в лице )?([а-я]{3,20}) $")
_REACH = 30


def relation_of(name: Name, text: str, start: int) -> str:
    """The lemma of such a word before the mention at `start`, if it is the person's own title."""
    is_after_word = text[max(0, start - 2) : start - 1].isalpha()
    before = is_after_word and _WORD_BEFORE.search(fold(text[max(0, start - _REACH) : start]))
    if not before or not (lemmas := RELATIONS.intersection(SentenceWord(before[2]).lemmas)):
        return ""
    is_not_genitive = not name.hers_or_his and name.in_case(GEN) != name.text
    return min(lemmas) if before[1] or is_not_genitive else ""
