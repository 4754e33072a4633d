"""What the API's routes do. Each request gets a masker of its own."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from pii_ingest import presets
from pii_ingest.extract import Reading
from pii_ingest.extract.rewrite import COPY_KINDS, RESTORABLE_FORMATS
from pii_ingest.extract.rewrite.ooxml.editable import Editable
from pii_ingest.jobs import origin
from pii_ingest.jobs.copies import make_copy, restored_copy
from pii_ingest.jobs.masking import Masking, Outcome
from pii_ingest.jobs.one_file import ReadFile
from pii_ingest.jobs.prepared import Choice, Prepared
from pii_ingest.jobs.storage.journal import Journal
from pii_ingest.jobs.unmasking import answer_as_document
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.labels.legend import with_legend, without_legend
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masked
from pii_ingest.mask.restore.lines import UNKNOWN
from pii_ingest.mask.restore.text import Restored, restore

from ..errors import RequestError
from .bodies import Body, field
from .choices import Choices
from .replies import in_base64, notice_body, record_output

_OUTPUT_FORMATS = ("docx", "xlsx")


def _pieces(text: str, masked: Masked) -> list[dict[str, str]]:
    """The source in pieces, so that a client needs no offsets."""
    pieces, position = [], 0
    for finding, (start, end, label) in zip(masked.findings, masked.replacements, strict=True):
        pieces += [
            {"text": text[position:start]},
            {"text": text[start:end], "type": finding.type, "rule": finding.rule, "label": label},
        ]
        position = end
    return [*pieces, {"text": text[position:]}]


def _doubts(text: str, masked: Masked) -> list[Body]:
    return [
        {"text": text[slice(*places[0])], "type": type_, "chance": chance, "places": places}
        for type_, chance, places in masked.doubts
    ]


def restored_reply(restored: Restored, text: str, mapping: Mapping, name: str = "") -> Body:
    reply: Body = {"text": restored.text}
    if restored.unknown:
        reply["unknown"] = restored.unknown
    if warning := origin.check(without_legend(text), mapping, name).warning:
        reply["warning"] = notice_body(warning)
    return reply


def with_password(reading: Reading, body: Body) -> Reading:
    password = field(body, "password", str, "")
    return replace(reading, passwords=(password, *reading.passwords)) if password else reading


class Operations:
    def __init__(self, prepared: Prepared, choices: Choices) -> None:
        self._prepared, self._choices, self._journal = prepared, choices, Journal(prepared)

    def warm_up(self) -> None:
        """Loads the models and compiles the patterns before the first request."""
        masking = Masking(self._prepared, choose=lambda _: Choice(presets.load("all").settings, "all"))
        with suppress(LeakError):  # the user's own list may name a word of this text
            masking.mask("Иван Петров из ООО «Пример», тел. +7 900 000-00-00, ул. Мира, д. 1")
        restore("Передать {{PERSON_1}}", masking.mapping)

    def _masking(self, body: Body, prepared: Prepared) -> Masking:
        earlier = field(body, "mapping", dict, None)
        mapping = Mapping.from_dict(earlier) if earlier else None
        return Masking(prepared, mapping, partial(self._choices.for_text, body))

    def _masked_reply(self, body: Body, text: str, outcome: Outcome, mapping: Mapping) -> Body:
        masked = outcome.masked
        has_legend = field(body, "legend", bool, self._prepared.options.legend)
        reply: Body = {
            "masked_text": with_legend(masked.text, mapping) if has_legend else masked.text,
            "mapping": mapping.to_dict(),
        }
        if field(body, "review", bool, False):
            reply["review"], reply["doubts"] = _pieces(text, masked), _doubts(text, masked)
            reply["preset"] = outcome.choice.preset
        record_output(self._journal, reply["masked_text"], outcome)
        return reply

    def mask(self, body: Body) -> Body:
        text, masking = field(body, "text", str), self._masking(body, self._prepared)
        return self._masked_reply(body, text, masking.mask(text, legend=False), masking.mapping)

    def mask_file(self, body: Body, file: ReadFile) -> Body:
        extraction, prepared = file.extraction, self._prepared
        masking = self._masking(body, replace(prepared, reading=with_password(prepared.reading, body)))
        outcome = masking.mask(extraction.text, legend=False)
        copy = None
        if field(body, "keep_format", bool, False) and file.format in COPY_KINDS:
            copy = make_copy(body["data"], field(body, "name", str, ""), extraction, outcome.masked, masking)
        reply = self._masked_reply(body, extraction.text, outcome, masking.mapping)
        reply |= {"format": file.format, "unread": extraction.unread, "ocr": extraction.ocr}
        if copy:
            record_output(self._journal, copy.content, outcome)
            reply |= {"masked_file": in_base64(copy.content), "suffix": copy.suffix}
            reply["notices"] = list(map(notice_body, copy.notices))
        return reply

    def unmask(self, body: Body, name: str = "") -> Body:
        """`name` is that of the text's file."""
        text, mapping = field(body, "text", str), Mapping.from_dict(field(body, "mapping", dict))
        inflect, output = field(body, "inflect", bool, True), field(body, "output", str, "")
        placeholder = field(body, "placeholder", str, UNKNOWN)
        if not output:
            restored = restore(text, mapping, inflect, placeholder=placeholder)
            return restored_reply(restored, text, mapping, name)
        if output not in _OUTPUT_FORMATS:
            raise RequestError("output must be docx or xlsx", 422, code="bad-output")
        restored, content = answer_as_document(text, mapping, output, inflect, placeholder)
        return restored_reply(restored, text, mapping, name) | {"file": in_base64(content)}

    def unmask_file(self, body: Body, file: ReadFile) -> Body:
        name, format_ = field(body, "name", str, ""), file.format
        if format_ not in RESTORABLE_FORMATS or field(body, "output", str, "") not in ("", format_):
            return self.unmask(body | {"text": file.extraction.text}, name) | {"format": format_}
        mapping = Mapping.from_dict(field(body, "mapping", dict))
        document = Editable(body["data"], self._prepared.reading)
        inflect, placeholder = field(body, "inflect", bool, True), field(body, "placeholder", str, UNKNOWN)
        content, restored = restored_copy(document, mapping, inflect, placeholder)
        reply = restored_reply(restored, document.text, mapping, name)
        return reply | {"format": format_, "file": in_base64(content)}
