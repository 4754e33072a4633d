"""The one way to mask. Every front door comes through here, so that none can forget a check."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.file_names import mask_file_name
from pii_ingest.mask.labels.legend import with_legend
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.merging import merge
from pii_ingest.mask.masker import Masked, Masker, recognize
from pii_ingest.mask.records import Finding

from .prepared import Choice, Prepared


@dataclass(frozen=True, repr=False)
class Outcome:
    masked: Masked
    choice: Choice


class Masking:
    """Masks any number of texts under one mapping, which it continues in place.

    `choose` gives a text's settings, where they are not simply the options' own.
    """

    _masker_class = Masker

    def __init__(
        self,
        prepared: Prepared,
        mapping: Mapping | None = None,
        choose: Callable[[str], Choice] | None = None,
    ) -> None:
        self.prepared = prepared
        self._choose = choose or prepared.settings_for
        self._masker = self._masker_class(prepared.default_settings, mapping, prepared.label_key)
        self.mapping = self._masker.mapping

    def mask(
        self, text: str, recognized: list[Finding] | None = None, *, legend: bool | None = None
    ) -> Outcome:
        """`recognized` is what a worker has found in the text already. `legend` overrules Options.legend."""
        choice = self._choose(text)
        self._masker.settings = choice.settings
        masked = self._masker.mask(text, recognized)
        self.prepared.check_case_list(masked.text)
        if self.prepared.options.legend if legend is None else legend:
            masked = replace(masked, text=with_legend(masked.text, self.mapping))
        return Outcome(masked, choice)

    def merge(self, label: str, other: str) -> str:
        """From now on two entities are one. Gives the label that stays."""
        return merge(self.mapping, label, other)

    def mask_name(self, name: str) -> str:
        """Masks a file's or a folder's name, with the settings of the last text."""
        masked = mask_file_name(name, self._masker)
        self.prepared.check_case_list(masked)
        return masked

    def check(self, contents: str, where: str) -> None:
        """The leak gate and the user's list, for what was made of a masked text: a copy, or a request."""
        if survivors := self._masker.survivors(contents):
            raise LeakError(
                "the leak gate found a {type} value in {where}",
                code="leak-in-output",
                type=survivors[0].type,
                where=where,
            )
        self.prepared.check_case_list(contents)

    def is_personal(self, name: str) -> bool:
        """Whether a short string that nobody reads, such as a style's name, holds a value."""
        is_recognized = any(finding.strength for finding in recognize(name, self._masker.settings))
        return is_recognized or bool(self._masker.survivors(name))
