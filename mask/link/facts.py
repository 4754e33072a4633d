"""What tells a person or a firm from a namesake: an INN, a birth date, a legal form."""

from ..records import Entry

# By kind. A mapping keeps them among an entry's optional fields.
Facts = dict[str, str]
LEGAL_FORM_FACT, BORN = "legal_form", "born"
NUMBERS = ("inn", "ogrn", "snils")
FACT_KINDS = (*NUMBERS, BORN, LEGAL_FORM_FACT)
# The law renamed these in 2014, and one firm's papers have both.
_RENAMED_FORMS = ({"ОАО", "ПАО"}, {"ОАО", "АО"}, {"ЗАО", "АО"}, {"ТСЖ", "ТСН"}, {"СНТ", "ТСН"})


def facts_of(entry: Entry) -> Facts:
    return {kind: entry.extra[kind] for kind in FACT_KINDS if kind in entry.extra}


def confirm(ours: Facts, theirs: Facts) -> bool:
    """Whether two of one name are surely one."""
    if any(kind in ours and ours[kind] == theirs.get(kind) for kind in NUMBERS):
        return True
    return BORN in ours and ours[BORN] == theirs.get(BORN) and not _differ(ours, theirs)


def _are_one(ours: str, theirs: str) -> bool:
    # A year of birth is the beginning of the whole date.
    return ours.startswith(theirs) or theirs.startswith(ours) or {ours, theirs} in _RENAMED_FORMS


def _differ(ours: Facts, theirs: Facts) -> bool:
    return any(not _are_one(value, theirs[kind]) for kind, value in ours.items() if kind in theirs)


def conflict(ours: Facts, theirs: Facts) -> bool:
    """Whether two of one name are surely two. A firm keeps its INN when its legal form changes."""
    return _differ(ours, theirs) and not confirm(ours, theirs)
