"""Reads a preset file. docs/presets.md describes the format."""

import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.settings import TYPE_NAME, Pattern, Settings, parse_types

BUILT_IN = tuple(sorted(path.stem for path in Path(__file__).parent.glob("*.toml")))
_WORD_LISTS = ("always_mask", "never_mask", "keep_columns")
_KINDS: dict[str, type] = {
    "version": int,
    "description": str,
    "extends": str,
    "bare_organisations": bool,
    "mask_columns": dict,
    "patterns": list,
    **dict.fromkeys(("types", "add_types", "remove_types", *_WORD_LISTS), list),
}
_KIND_NAMES = {int: "a number", str: "a string", bool: "true or false", dict: "a table", list: "a list"}


class PresetError(SettingsError):
    """A preset is unknown, or its file has a mistake."""


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    settings: Settings


def _check_keys(table: dict[str, Any], kinds: dict[str, type], prefix: str = "") -> None:
    for key, value in table.items():
        if key not in kinds:
            raise PresetError(
                "unknown key {prefix}{key}; the keys are {choices}",
                code="preset-unknown-key",
                prefix=prefix,
                key=key,
                choices=", ".join(kinds),
            )
        if type(value) is not kinds[key]:
            raise PresetError(
                "{prefix}{key} must be {kind}",
                code="preset-wrong-kind",
                prefix=prefix,
                key=key,
                kind=_KIND_NAMES[kinds[key]],
            )
        if (
            isinstance(value, list)
            and key != "patterns"
            and not all(isinstance(v, str) and v.strip() for v in value)
        ):
            raise PresetError(
                "{prefix}{key} must be a list of strings, none of them empty",
                code="preset-empty-string",
                prefix=prefix,
                key=key,
            )


def _type_name(name: object, key: str) -> str:
    if not isinstance(name, str) or not TYPE_NAME.fullmatch(name):
        raise PresetError(
            "{key} must be a type's name in capital Latin letters, such as MY_NUMBER",
            code="preset-type-name",
            key=key,
        )
    return name


def _pattern(table: object, key: str) -> Pattern:
    if not isinstance(table, dict):
        raise PresetError("{key} must be a table; write [[patterns]]", code="preset-not-a-table", key=key)
    _check_keys(table, {"type": str, "regex": str, "context": list}, f"{key}.")
    try:
        if re.compile(table.get("regex", "")).match(""):
            raise PresetError(
                "{key}.regex is missing, or matches an empty text", code="preset-empty-regex", key=key
            )
    except re.error as error:
        raise PresetError(
            "{key}.regex is not a regular expression (at character {position})",
            code="preset-bad-regex",
            key=key,
            position=error.pos,
        ) from None
    return Pattern(
        _type_name(table.get("type"), f"{key}.type"), table["regex"], tuple(table.get("context", ()))
    )


def _types(table: dict[str, Any], base: Settings, own: list[str]) -> tuple[str, ...]:
    named = {}
    for key in ("types", "add_types", "remove_types"):
        try:
            named[key] = (
                parse_types(table[key], own) if table.get(key) or (key == "types" and key in table) else ()
            )
        except SettingsError as error:
            raise PresetError("{key}: {cause}", code="in-preset-key", key=key, cause=error) from None
    wanted = dict.fromkeys((*(named["types"] or base.types), *own, *named["add_types"]))
    if not (types := tuple(name for name in wanted if name not in named["remove_types"])):
        raise PresetError("remove_types leaves no type to mask", code="preset-no-types")
    return types


def _settings(table: dict[str, Any]) -> Settings:
    _check_keys(table, _KINDS)
    if table.get("version", 1) != 1:
        raise PresetError("version must be 1", code="preset-version")
    if table.get("extends", "all") not in BUILT_IN:
        raise PresetError(
            "extends must be one of {choices}", code="preset-extends", choices=", ".join(BUILT_IN)
        )
    base = load(table["extends"]).settings if "extends" in table else Settings()
    patterns = tuple(
        _pattern(one, f"patterns[{number}]") for number, one in enumerate(table.get("patterns", ()), 1)
    )
    columns = table.get("mask_columns", {})
    return replace(
        base,
        types=_types(table, base, [pattern.type for pattern in patterns]),
        bare_organisations=table.get("bare_organisations", base.bare_organisations),
        mask_columns=tuple(
            (header, _type_name(name, f"mask_columns.{header}")) for header, name in columns.items()
        ),
        patterns=patterns,
        always_mask=tuple(table.get("always_mask", ())),
        never_mask=tuple(table.get("never_mask", ())),
        keep_columns=tuple(table.get("keep_columns", ())),
    )


def load(name: str) -> Preset:
    """Takes a built-in preset's name or the path of a TOML file."""
    path = Path(__file__).with_name(f"{name}.toml") if name in BUILT_IN else Path(name)
    if not path.is_file():
        raise PresetError(
            "unknown preset {name}; choose {choices}, auto or the path of a TOML file",
            code="unknown-preset",
            name=name,
            choices=", ".join(BUILT_IN),
        )
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        return Preset(path.stem, table.get("description", ""), _settings(table))
    except OSError as error:
        raise PresetError(
            "preset {name}: {reason}", code="unreadable-preset", name=name, reason=error.strerror
        ) from None
    except UnicodeDecodeError:
        raise PresetError(
            "preset {name}: save it as UTF-8, which TOML requires", code="preset-not-utf8", name=name
        ) from None
    except (tomllib.TOMLDecodeError, PresetError) as error:
        raise PresetError("preset {name}: {cause}", code="in-preset", name=name, cause=error) from None
