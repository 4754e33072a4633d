"""A small network's second opinion: it drops the rules' unlikeliest guesses, and adds what they missed."""

from ...records import Finding
from ...settings import Settings
from ...text.passage import Passage
from .additions import TO_ADD, additions
from .guesses import checked
from .opinion import Opinion
from .units import Units


def reviewed(passage: Passage, found: list[Finding], settings: Settings) -> list[Finding]:
    if TO_ADD.keys().isdisjoint(settings.types) or not (units := Units(passage)).spellings:
        return found
    opinion = Opinion(units, found, settings)
    kept = [piece for finding in found for piece in checked(passage, finding, opinion)]
    return [*kept, *additions(passage, kept, opinion)]
