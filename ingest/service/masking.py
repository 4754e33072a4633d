"""What the API's routes do. Each request gets a masker of its own."""

import base64
import binascii
from dataclasses import replace
from typing import Any

from pii_ingest import presets
from pii_ingest.jobs.naming import COPIES
from pii_ingest.jobs.one_file import Draft
from pii_ingest.jobs.pool import Pool
from pii_ingest.jobs.prepared import Prepared, auditor_of
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.masker import Masked, Masker
from pii_ingest.mask.restore import restore
from pii_ingest.mask.settings import TYPES, Settings, parse_types
from pii_ingest.service.errors import RequestError

Body = dict[str, Any]
_KINDS = {str: "a string", bool: "true or false", list: "a list of strings", dict: "an object"}


def _field(body: Body, name: str, kind: type, default: Any = ...) -> Any:
    value = body.get(name)
    if value is None and default is not ...:
        return default
    if not isinstance(value, kind) or (
        isinstance(value, list) and not all(isinstance(item, str) for item in value)
    ):
        raise RequestError(f"{name} must be {_KINDS[kind]}", 422)
    return value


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


class Masking:
    def __init__(self, prepared: Prepared, pool: Pool) -> None:
        self._prepared, self._pool = prepared, pool
        self._built_in = {name: presets.load(name).settings for name in presets.BUILT_IN}

    def warm_up(self) -> None:
        """Loads the models and compiles the patterns before the first request."""
        Masker(self._built_in["all"]).mask(
            "Иван Петров из ООО «Пример», тел. +7 900 000-00-00, ул. Мира, д. 1"
        )

    def _settings(self, body: Body, text: str) -> tuple[Settings, str]:
        settings, name, _ = self._prepared.settings_for(text)
        if asked := _field(body, "preset", str, ""):
            # A request may not name a file of the server's.
            if asked not in (*presets.BUILT_IN, presets.AUTO):
                raise RequestError(f"preset must be one of {', '.join(presets.BUILT_IN)}, auto", 422)
            name = presets.choose(text)[0] if asked == presets.AUTO else asked
            own = tuple(pattern.type for pattern in settings.patterns)
            settings = replace(
                settings,
                types=self._built_in[name].types + own,
                bare_organisations=self._built_in[name].bare_organisations,
            )
        if (types := body.get("types")) is not None:
            try:
                wanted = types.split(",") if isinstance(types, str) else _field(body, "types", list)
                settings = replace(
                    settings, types=parse_types(wanted, (pattern.type for pattern in settings.patterns))
                )
            except SettingsError:
                raise RequestError(f"types must be some of {', '.join(TYPES)}", 422) from None
        return replace(
            settings,
            ner=_field(body, "ner", bool, settings.ner),
            auditor=auditor_of(self._prepared.options)
            if _field(body, "audit", bool, False)
            else settings.auditor,
            never_mask=(*settings.never_mask, *filter(str.strip, _field(body, "keep", list, ()))),
            always_mask=(*settings.always_mask, *filter(str.strip, _field(body, "hide", list, ()))),
        ), name

    def _mask(self, body: Body, text: str) -> tuple[Body, Masked, Masker]:
        earlier = _field(body, "mapping", dict, None)
        settings, preset = self._settings(body, text)
        masker = Masker(settings, Mapping.from_dict(earlier) if earlier else None, self._prepared.label_key)
        masked = masker.mask(text)
        self._prepared.check_case(masked.text)
        reply: Body = {"masked_text": masked.text, "mapping": masker.mapping.to_dict()}
        if _field(body, "review", bool, False):
            reply |= {"review": _review(text, masked), "preset": preset}
        return reply, masked, masker

    def mask(self, body: Body) -> Body:
        return self._mask(body, _field(body, "text", str))[0]

    def mask_file(self, body: Body) -> Body:
        try:
            data = (
                body["data"]
                if isinstance(body.get("data"), bytes)
                else base64.b64decode(_field(body, "data", str), validate=True)
            )
        except (binascii.Error, ValueError):
            raise RequestError("data must be base64", 422) from None
        # Parsers can hang or crash on a bad file, so they run in a worker.
        draft: Draft = self._pool.submit(
            "draft_of", data, _field(body, "name", str, ""), self._prepared.reading
        ).result()
        reply, masked, masker = self._mask(body, draft.extraction.text)
        reply |= {"format": draft.format, "unread": draft.extraction.unread, "ocr": draft.extraction.ocr}
        if _field(body, "keep_format", bool, False) and draft.format in COPIES:
            from pii_ingest.jobs.copies import masked_copy

            reply["masked_file"] = base64.b64encode(
                masked_copy(data, draft.extraction.text, masked, masker, self._prepared)
            ).decode()
        return reply

    def unmask(self, body: Body) -> Body:
        mapping = Mapping.from_dict(_field(body, "mapping", dict))
        restored = restore(_field(body, "text", str), mapping, _field(body, "inflect", bool, True))
        return {"text": restored.text} | ({"unknown": restored.unknown} if restored.unknown else {})
