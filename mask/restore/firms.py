"""How a firm is written in a model's own sentence: its bare name takes its quotes, or its case."""

import re

from ..link.facts import LEGAL_FORM_FACT, facts_of
from ..records import Entry
from ..russian.cases.government import required_case_of_firm
from ..russian.cases.sentence import NOTHING, first_clause, last_clause, split
from ..russian.company_declension import in_case, is_declinable
from ..russian.legal_forms import FORM_BEFORE, without_legal_form
from ..russian.letters import OPENING_QUOTES

_MARKS = "*_`"
# After one of these the name keeps the nominative: «в компании «Вега»».
_KINDS = frozenset(
    "компания фирма организация общество предприятие банк группа холдинг агентство завод магазин сеть "
    "клиника студия центр фонд".split()
)


def in_sentence(entry: Entry, before: str, after: str, inflect: bool) -> str:
    name, before = entry.original, before.rstrip(_MARKS)
    bare, was_quoted = without_legal_form(name), entry.extra.get("quoted")
    was_quoted = was_quoted or (bare.isupper() and " " in bare)  # a bank statement drops the quotes
    # A quote that opens a JSON string is not the firm's, but a name alone in a string needs no case.
    if before.endswith(OPENING_QUOTES):
        return bare if before.endswith("«") or FORM_BEFORE.search(before[-60:]) else name
    if FORM_BEFORE.search(before[-60:]):
        return f"«{bare}»" if inflect and was_quoted and "«" not in bare else bare
    if not inflect or bare != name or re.search(r'[«»"]', name) or not is_declinable(name):
        return name
    previous = (split(before[-40:]) or [NOTHING])[-1]
    quoted = f"«{name}»"
    if previous.form_of(_KINDS):
        return quoted
    form = facts_of(entry).get(LEGAL_FORM_FACT)
    # With its legal form, a name is right in any case.
    in_full = form and f"{form} {quoted if was_quoted else name}"
    if case := required_case_of_firm(before, after):
        declined = in_case(name, case)
        return in_full or (quoted if not declined else f"«{declined}»" if was_quoted else declined)
    clause = [*first_clause(list(split(after))), *reversed(last_clause(list(split(before))))]
    verb = next((word for word in clause if word.mostly("VERB", "PRTS", "ADJS")), NOTHING)
    if in_full and verb and not (verb.can_be("masc") or verb.can_be("femn")):
        return in_full  # «ООО «Вега» оплатило», but ««Вега» оплатила»
    # Alone in a cell or a field, it is a value and no part of a sentence.
    return quoted if was_quoted and (clause or previous in ("—", "–")) else name
