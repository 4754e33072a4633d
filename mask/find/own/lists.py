"""A user's own words: those always masked, and those never."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from ...records import Finding, Strength
from ...russian.legal_forms import without_legal_form
from ...settings import OTHER, Settings
from ...text.passage import Passage
from ...text.watchlist import Watchlist
from .rules import cells_under

DICTIONARY_RULE, ALWAYS_RULE = "org-dict", "always-mask"


class Lists:
    def __init__(self, settings: Settings) -> None:
        self._keep_columns = settings.keep_columns
        self._always: Watchlist[tuple[str, str, str]] = Watchlist()
        self._never: Watchlist[str] = Watchlist()
        for name in settings.organisations:
            self._always.add_typed(
                without_legal_form(name), ("ORG", DICTIONARY_RULE, without_legal_form(name))
            )
        for phrase in settings.always_mask:
            self._always.add_typed(phrase, (OTHER, ALWAYS_RULE, phrase))
        for phrase in settings.never_mask:
            self._never.add_typed(phrase, phrase)

    def find(self, passage: Passage) -> Iterator[Finding]:
        for start, end, (type_, rule, value), _ in self._always.search(passage):
            # What a recognizer calls a person or a company keeps that type.
            yield Finding(start, end, type_, rule, Strength.GUESS if type_ == OTHER else Strength.SURE, value)

    def without_kept(self, passage: Passage, findings: list[Finding]) -> list[Finding]:
        """Drops findings that lie wholly in what the user keeps. A longer one stays whole."""
        kept = [(hit.start, hit.end) for hit in self._never.search(passage)]
        if kept:  # a word that is in both lists is masked
            always = {(one.start, one.end) for one in self.find(passage) if one.rule == ALWAYS_RULE}
            kept = [span for span in kept if span not in always]
        kept += [(cell.start, cell.end) for cell in cells_under(passage, self._keep_columns)]
        if not kept:
            return findings
        kept.sort()
        starts, reach = [start for start, _ in kept], list(accumulate((end for _, end in kept), max))

        def is_kept(finding: Finding) -> bool:
            text = passage.text[finding.start : finding.end]
            start = finding.start + len(text) - len(text.lstrip("+(@«"))
            index = bisect_right(starts, start)
            return index > 0 and reach[index - 1] >= finding.start + len(text.rstrip(".)/»"))

        return [finding for finding in findings if not is_kept(finding)]


lists_for = lru_cache(4)(Lists)
