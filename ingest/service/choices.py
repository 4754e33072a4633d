"""The masking settings of one request: the server's own, as the request's fields change them."""

from dataclasses import replace

from pii_ingest import presets
from pii_ingest.jobs.prepared import Choice, Prepared, auditor_of
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.settings import TYPES, Settings, parse_types

from ..errors import RequestError
from .bodies import Body, field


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


def below_floor(name: str) -> RequestError:
    return RequestError(
        "{name} would hide less than this server's settings, which are a floor",
        403,
        code="below-floor",
        name=name,
    )


def _check_floor(body: Body, asked: Settings, floor: Settings) -> None:
    hides_less = {
        "types": body.get("types") is not None and not set(asked.types) >= set(floor.types),
        "preset": not set(asked.types) >= set(floor.types)
        or asked.bare_organisations < floor.bare_organisations,
        "ner": asked.ner < floor.ner,
        "cautious": asked.cautious < floor.cautious,
        "keep": asked.never_mask != floor.never_mask,
    }
    for name, is_lower in hides_less.items():
        if is_lower:
            raise below_floor(name)


class Choices:
    """With `floor`, a request may hide more than the server's settings do, and never less."""

    def __init__(self, prepared: Prepared, floor: bool) -> None:
        self.floor = floor
        self._prepared = prepared
        self._built_in = {name: presets.load(name).settings for name in presets.BUILT_IN}

    def _with_preset(self, own: Choice, asked: str, text: str) -> Choice:
        """The server's own lists and patterns hold under any preset."""
        if not asked:
            return own
        if asked not in (*presets.BUILT_IN, presets.AUTO):  # a request may not name a file of the server's
            raise RequestError(
                "preset must be one of {choices}, auto",
                422,
                code="bad-preset",
                choices=", ".join(presets.BUILT_IN),
            )
        name = presets.choose(text)[0] if asked == presets.AUTO else asked
        chosen = self._built_in[name]
        types = chosen.types + tuple(pattern.type for pattern in own.settings.patterns)
        return Choice(replace(own.settings, types=types, bare_organisations=chosen.bare_organisations), name)

    def for_text(self, body: Body, text: str) -> Choice:
        own = self._prepared.settings_for(text)
        preset, name, _ = self._with_preset(own, field(body, "preset", str, ""), text)
        audited = field(body, "audit", bool, False)
        settings = replace(
            preset,
            types=_types(body, preset),
            ner=field(body, "ner", bool, preset.ner),
            cautious=field(body, "cautious", bool, preset.cautious),
            auditor=auditor_of(self._prepared.options) if audited else preset.auditor,
            never_mask=preset.never_mask + _phrases(body, "keep"),
            always_mask=preset.always_mask + _phrases(body, "hide"),
        )
        if self.floor:
            _check_floor(body, settings, own.settings)
        return Choice(settings, name)
