"""A small network's second opinion: it drops the rules' unlikeliest guesses, and adds what they missed."""

from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.tagger.additions import TO_ADD, additions
from pii_ingest.mask.tagger.guesses import checked
from pii_ingest.mask.tagger.opinion import Opinion
from pii_ingest.mask.tagger.units import Units


def reviewed(passage: Passage, found: list[Finding], settings: Settings) -> list[Finding]:
    if TO_ADD.keys().isdisjoint(settings.types) or not (units := Units(passage)).spellings:
        return found
    opinion = Opinion(units, found, settings)
    kept = [piece for finding in found for piece in checked(passage, finding, opinion)]
    return [*kept, *additions(passage, kept, opinion)]
