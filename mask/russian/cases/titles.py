"""A title before a name, such as «директору по продажам», and the cases that it can be in."""

from ..morphology import CASES
from . import valency
from .sentence import COMPANY, NOTHING, NUMBER, TITLE, SentenceWord, Words
from .valency import ACC, GEN, PREPOSITIONS

_LONGEST_TITLE = 7  # words


def cases_of(title: SentenceWord) -> list[int]:
    singular = [case for case, tag in enumerate(CASES) if title.can_be(tag, "sing")]
    if GEN in singular and ACC not in singular and title.can_be("masc", "gent"):
        singular.append(ACC)  # for a man the two look alike, and the counts often know only one
    return singular or [case for case, tag in enumerate(CASES) if title.can_be(tag)]


def _is_title(clause: Words, index: int) -> bool:
    word = clause[index]
    if word in ("лицо", "лица", "лицу", "лицом"):  # подотчётное лицо, but «от лица»
        return index > 0 and clause[index - 1].mostly("ADJF")
    # «Представитель истца _» is the representative, while «представитель _» acts for someone.
    is_kin = (
        index > 0 and clause[index - 1].mostly("Apro") and clause[index - 1] not in PREPOSITIONS
    )  # мой отец
    is_agent = word.startswith("представител") and index < len(clause) - 1
    of_another = word.form_of(valency.RELATIONS) and not is_kin and not is_agent
    return word == TITLE or (word.personal and word not in PREPOSITIONS and not of_another)


def title_start(clause: Words) -> int | None:
    """Where «директору по продажам» starts, if the clause ends with such a title."""
    start = None
    for index in range(len(clause) - 1, max(-1, len(clause) - _LONGEST_TITLE), -1):
        word, previous = clause[index], clause[index - 1] if index else NOTHING
        if _is_title(clause, index):
            start = index
        if word.form_of(valency.COURTESIES):
            break
        in_genitive = word not in PREPOSITIONS and (
            word.can_be("gent") or (word.mostly("ADJF") and start is None)
        )
        # Специалист по кадрам, зав. складом, охранник 4 разряда.
        is_field = start is None and (
            "по" in clause[max(0, index - 2) : index]
            or (word.can_be("ablt") and (previous == TITLE or previous.form_of(valency.IN_CHARGE)))
            or (word == NUMBER and (index < len(clause) - 1 or previous.can_be("gent")))
        )
        if not (in_genitive or is_field or word in (COMPANY, "по") or (word == TITLE and previous.personal)):
            break
    is_adjective = clause[-1].mostly("ADJF", "PRTF") and not clause[-1].mostly("Apro")
    return len(clause) - 1 if start is None and is_adjective else start
