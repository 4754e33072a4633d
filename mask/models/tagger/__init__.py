"""A small network that judges what has no form.

It drops the rules' unlikeliest guesses, adds what they missed, and raises doubts about what it half believes.
"""

from ...records import Finding
from ...settings import Settings
from ...text.passage import Passage
from .additions import additions
from .guesses import checked
from .half_believed import half_believed
from .needed_chance import ADDED_TYPES
from .opinion import Opinion
from .units import Units


def reviewed(passage: Passage, found: list[Finding], settings: Settings) -> list[Finding]:
    if ADDED_TYPES.isdisjoint(settings.types) or not (units := Units(passage)).spellings:
        return found
    opinion = Opinion(units, found, settings)
    kept = [piece for finding in found for piece in checked(passage, finding, opinion)]
    kept += list(additions(passage, kept, opinion))
    return [*kept, *half_believed(passage, kept, opinion)]
