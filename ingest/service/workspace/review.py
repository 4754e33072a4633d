"""Masks a whole matter, and makes the masked copy of one of its documents."""

from dataclasses import replace
from functools import partial

from pii_ingest.extract.rewrite import COPY_KINDS
from pii_ingest.jobs.copies import make_copy
from pii_ingest.jobs.masking import Outcome
from pii_ingest.jobs.one_file import ReadFile
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.jobs.reviewing import Document, Reviewing
from pii_ingest.jobs.storage.journal import Journal
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.labels.legend import with_legend
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.restore.people import nominative

from ...errors import RequestError
from ..bodies import Body, field
from ..choices import Choices, below_floor
from ..operations import with_password
from ..replies import DESTINATION, in_base64, notice_body, record_output
from .matter import Matter
from .offsets import Offsets
from .seals import Seals


def _marks(outcome: Outcome, labels: list[str], offsets: Offsets) -> Body:
    masked, at = outcome.masked, offsets.in_browser
    mentions = [
        {"start": at(start), "end": at(end), "label": label, "rule": finding.rule}
        for finding, (start, end, _), label in zip(masked.findings, masked.replacements, labels, strict=True)
    ]
    doubts = [
        {"type": type_, "chance": chance, "places": [{"start": at(a), "end": at(b)} for a, b in places]}
        for type_, chance, places in masked.doubts
    ]
    return {"mentions": mentions, "doubts": doubts}


def _nominatives(mapping: Mapping) -> dict[str, str]:
    """By their labels, the people whom no document names in the nominative."""
    return {
        label: nominative(entry).text
        for label, entry in mapping.labels.items()
        if entry.type == "PERSON" and entry.extra.get("case")
    }


def _joined(outcomes: list[Outcome]) -> str:
    """The masked texts as one. Each is headed by a number, since a file's name may be personal."""
    texts = (outcome.masked.text.strip("\n") for outcome in outcomes)
    return "\n\n".join(f"# Документ {number}\n\n{text}" for number, text in enumerate(texts, 1)) + "\n"


class Review:
    def __init__(self, prepared: Prepared, choices: Choices, max_body_mb: int) -> None:
        self._prepared, self._choices, self._max_body_mb = prepared, choices, max_body_mb
        self._journal, self._seals = Journal(prepared), Seals()

    def settings(self, _: Body) -> Body:
        """What a new matter starts with."""
        options = self._prepared.options
        return {
            "cautious": options.cautious,
            "legend": options.legend,
            "floor": self._choices.floor,
            "max_body_mb": self._max_body_mb,
            "mapping": Mapping.with_random_base(self._prepared.label_types).to_dict(),
        }

    def review(self, body: Body) -> Body:
        return self._review(body, Matter(body, self._prepared.label_types), self._prepared)[0]

    def copy(self, body: Body, file: ReadFile) -> Body:
        """The body's `document` is the id of the document that `file` was read into."""
        matter, prepared = Matter(body, self._prepared.label_types), self._prepared
        if body.get("document") not in matter.ids or file.format not in COPY_KINDS:
            raise RequestError("this document has no masked copy", 422, code="no-copy")
        index = matter.ids.index(body["document"])
        if matter.texts[index] != file.extraction.text:
            raise RequestError(
                "the file now reads differently from its text in the matter", 422, code="stale-document"
            )
        prepared = replace(prepared, reading=with_password(prepared.reading, body))
        reply, reviewing, outcomes = self._review(body, matter, prepared)
        if isinstance(outcome := outcomes[index], LeakError):
            raise outcome
        name = field(body, "name", str, "")
        copy = make_copy(body["data"], name, file.extraction, outcome.masked, reviewing)
        record_output(self._journal, copy.content, outcome)
        notices = list(map(notice_body, copy.notices))
        return reply | {"file": in_base64(copy.content), "suffix": copy.suffix, "notices": notices}

    def _review(
        self, body: Body, matter: Matter, prepared: Prepared
    ) -> tuple[Body, Reviewing, list[Outcome | LeakError]]:
        if self._choices.floor and matter.keeps_any:
            raise below_floor("keep")
        choose = partial(self._choices.for_text, body)
        reviewing = Reviewing(prepared, Mapping.from_dict(field(body, "mapping", dict)), choose)
        documents: list[Document] = []
        replies: list[Body] = []
        for index, (text, sent_seal) in enumerate(zip(matter.texts, matter.seals, strict=True)):
            recognized, seal = self._seals.recognized(text, choose(text).settings, sent_seal)
            documents.append(Document(text, recognized, matter.corrections_of(index)))
            replies.append({"id": matter.ids[index]} | ({} if seal == sent_seal else {"seal": seal}))
        outcomes = reviewing.mask_all(documents, matter.merges)
        given_out = partial(self._given_out, reviewing.mapping, field(body, "legend", bool, False))
        for reply, outcome, offsets in zip(replies, outcomes, matter.offsets, strict=True):
            if isinstance(outcome, LeakError):
                self._journal.refused(outcome.code, DESTINATION)
                reply |= {"failure": notice_body(outcome), "mentions": [], "doubts": []}
            else:
                reply |= _marks(outcome, reviewing.labels_in(outcome), offsets)
                reply["masked"] = given_out(outcome.masked.text, outcome)
        mapping = reviewing.mapping
        whole: Body = {"documents": replies, "mapping": mapping.to_dict(), "names": _nominatives(mapping)}
        passed = [outcome for outcome in outcomes if isinstance(outcome, Outcome)]
        if len(passed) == len(outcomes) > 1:
            whole["joined"] = given_out(_joined(passed), *passed)
        return whole, reviewing, outcomes

    def _given_out(self, mapping: Mapping, has_legend: bool, text: str, *outcomes: Outcome) -> str:
        text = with_legend(text, mapping) if has_legend else text
        record_output(self._journal, text, *outcomes)
        return text
