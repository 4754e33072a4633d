"""What the API's routes do. Each request gets a masker of its own."""

import base64
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pii_ingest import presets
from pii_ingest.extract.rewrite.ooxml.editable import Editable
from pii_ingest.jobs.copies import masked_copy, restored_copy
from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.one_file import ReadFile
from pii_ingest.jobs.prepared import Choice, Prepared, auditor_of
from pii_ingest.jobs.storage.naming import COPIES
from pii_ingest.mask.errors import LeakError, SettingsError
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masked
from pii_ingest.mask.restore.text import Restored, restore
from pii_ingest.mask.settings import TYPES, Settings, parse_types

from ..errors import RequestError
from .bodies import Body, field


def _review(text: str, masked: Masked) -> list[dict[str, str]]:
    """The source in pieces, so that a client needs no offsets."""
    pieces, position = [], 0
    for finding, (start, end, label) in zip(masked.findings, masked.replacements, strict=True):
        pieces += [
            {"text": text[position:start]},
            {"text": text[start:end], "type": finding.type, "rule": finding.rule, "label": label},
        ]
        position = end
    return [*pieces, {"text": text[position:]}]


def _types(body: Body, settings: Settings) -> tuple[str, ...]:
    asked = body.get("types")
    if asked is None:
        return settings.types
    wanted = asked.split(",") if isinstance(asked, str) else field(body, "types", list)
    try:
        return parse_types(wanted, (pattern.type for pattern in settings.patterns))
    except SettingsError:
        raise RequestError(
            "types must be some of {choices}", 422, code="bad-types", choices=", ".join(TYPES)
        ) from None


def _phrases(body: Body, name: str) -> tuple[str, ...]:
    return tuple(phrase for phrase in field(body, name, list, ()) if any(map(str.isalnum, phrase)))


def _restored_reply(restored: Restored) -> Body:
    return {"text": restored.text} | ({"unknown": restored.unknown} if restored.unknown else {})


class Operations:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self._built_in = {name: presets.load(name).settings for name in presets.BUILT_IN}

    def warm_up(self) -> None:
        """Loads the models and compiles the patterns before the first request."""
        masking = Masking(self._prepared, choose=lambda _: Choice(self._built_in["all"], "all"))
        with suppress(LeakError):  # the user's own list may name a word of this text
            masking.mask("Иван Петров из ООО «Пример», тел. +7 900 000-00-00, ул. Мира, д. 1")
        restore("Передать {{PERSON_1}}", masking.mapping)

    def _preset(self, body: Body, text: str) -> tuple[Settings, str]:
        """The server's own lists and patterns hold under any preset."""
        settings, name, _ = self._prepared.settings_for(text)
        asked = field(body, "preset", str, "")
        if not asked:
            return settings, name
        if asked not in (*presets.BUILT_IN, presets.AUTO):  # a request may not name a file of the server's
            raise RequestError(
                "preset must be one of {choices}, auto",
                422,
                code="bad-preset",
                choices=", ".join(presets.BUILT_IN),
            )
        name = presets.choose(text)[0] if asked == presets.AUTO else asked
        chosen = self._built_in[name]
        types = chosen.types + tuple(pattern.type for pattern in settings.patterns)
        return replace(settings, types=types, bare_organisations=chosen.bare_organisations), name

    def _choose(self, body: Body, text: str) -> Choice:
        preset, name = self._preset(body, text)
        audited = field(body, "audit", bool, False)
        settings = replace(
            preset,
            types=_types(body, preset),
            ner=field(body, "ner", bool, preset.ner),
            auditor=auditor_of(self._prepared.options) if audited else preset.auditor,
            never_mask=preset.never_mask + _phrases(body, "keep"),
            always_mask=preset.always_mask + _phrases(body, "hide"),
        )
        return Choice(settings, name)

    def _mask(self, body: Body, text: str) -> tuple[Body, Masked, Masking]:
        earlier = field(body, "mapping", dict, None)
        mapping = Mapping.from_dict(earlier) if earlier else None
        masking = Masking(self._prepared, mapping, partial(self._choose, body))
        outcome = masking.mask(text)
        masked = outcome.masked
        reply: Body = {"masked_text": masked.text, "mapping": masking.mapping.to_dict()}
        if field(body, "review", bool, False):
            reply |= {"review": _review(text, masked), "preset": outcome.choice.preset}
        return reply, masked, masking

    def mask(self, body: Body) -> Body:
        return self._mask(body, field(body, "text", str))[0]

    def mask_file(self, body: Body, draft: ReadFile) -> Body:
        extraction = draft.extraction
        reply, masked, masking = self._mask(body, extraction.text)
        reply |= {"format": draft.format, "unread": extraction.unread, "ocr": extraction.ocr}
        if field(body, "keep_format", bool, False) and draft.format in COPIES:
            copy = masked_copy(body["data"], extraction.text, masked, masking)
            reply["masked_file"] = base64.b64encode(copy).decode()
        return reply

    def unmask(self, body: Body) -> Body:
        mapping = Mapping.from_dict(field(body, "mapping", dict))
        return _restored_reply(restore(field(body, "text", str), mapping, field(body, "inflect", bool, True)))

    def unmask_file(self, body: Body, draft: ReadFile) -> Body:
        if draft.format not in COPIES:
            return self.unmask(body | {"text": draft.extraction.text}) | {"format": draft.format}
        mapping = Mapping.from_dict(field(body, "mapping", dict))
        document = Editable(body["data"], self._prepared.reading)
        content, restored = restored_copy(document, mapping, field(body, "inflect", bool, True))
        return _restored_reply(restored) | {
            "format": draft.format,
            "file": base64.b64encode(content).decode(),
        }
