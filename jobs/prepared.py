"""Options, checked and with their files read. Every mistake in them shows here, before any work."""

import hashlib
import ipaddress
import math
import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from pii_ingest import presets
from pii_ingest.extract import Limits, Reading
from pii_ingest.mask.errors import LeakError, SettingsError
from pii_ingest.mask.settings import OTHER, TYPES, Auditor, Settings, parse_types

from .option_files import Dictionary, read_dictionary, read_identifiers, read_key, read_lines
from .options import PDF_ENGINES, PDF_MODES, Options, RunOptions, option_name

if TYPE_CHECKING:
    from pii_ingest.mask.verify.check import CaseList


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def auditor_of(options: Options) -> Auditor:
    try:
        address = urlsplit(options.ollama_url)
        valid = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise SettingsError("Options.ollama_url must look like http://127.0.0.1:11434", code="bad-ollama-url")
    if not is_loopback(address.hostname) and not options.allow_remote_ollama:
        raise SettingsError(
            "Options.ollama_url is not on this machine; add Options.allow_remote_ollama if you trust it",
            code="remote-ollama",
        )
    return Auditor(options.ollama_url, options.audit_model, options.audit_timeout)


class Choice(NamedTuple):
    """The settings for one text."""

    settings: Settings
    preset: str
    reason: str = ""  # why `auto` chose that preset


@dataclass(frozen=True, repr=False)
class Prepared:
    options: Options
    presets: dict[str, Settings]  # one, or those that `auto` chooses from
    reading: Reading
    case_entries: dict[int, str]
    label_key: bytes | None
    mapping_key: bytes | None

    @property
    def default_settings(self) -> Settings:
        """For what every preset of a run has in common."""
        return next(iter(self.presets.values()))

    def settings_for(self, text: str) -> Choice:
        name, reason = presets.choose(text) if len(self.presets) > 1 else (next(iter(self.presets)), "")
        return Choice(self.presets[name], name, reason)

    @cached_property
    def case_list(self) -> "CaseList":
        from pii_ingest.mask.verify.check import CaseList

        return CaseList(self.case_entries)

    def check_case_list(self, masked: str) -> None:
        if self.case_entries and (leaks := self.case_list.leaks(masked)):
            lines = ", ".join(map(str, sorted({leak.list_line for leak in leaks})[:10]))
            raise LeakError(
                "the masked text still has an identifier from the Options.case list (list line {lines})",
                code="listed-identifier-left",
                lines=lines,
            )

    @property
    def label_types(self) -> set[str]:
        """Every type that a label may have under these options."""
        from pii_ingest.mask.link.entity import POSTCODE  # a run with nothing to do loads no dictionary

        return {*TYPES, OTHER, POSTCODE}.union(*(settings.types for settings in self.presets.values()))

    @property
    def output_options(self) -> tuple[bool, ...]:
        options = self.options
        return options.irreversible, options.keep_format, options.keep_pictures, options.legend

    def fingerprint(self, *more: object) -> str:
        """Changes with anything that could change an output."""
        inputs = (self.presets, self.reading, self.case_entries, self.label_key, self.mapping_key)
        return hashlib.sha256(ascii((*inputs, *self.output_options, *more)).encode()).hexdigest()


def _type_names(options: Options) -> tuple[str, ...] | None:
    if options.types is None:
        return None
    return tuple(options.types.split(",") if isinstance(options.types, str) else options.types)


def _presets(options: Options) -> dict[str, Settings]:
    names = presets.BUILT_IN if options.preset == presets.AUTO else (os.fspath(options.preset),)
    companies = (
        Dictionary()
        if options.org_dict is None
        else read_dictionary(options.org_dict, option_name("org_dict"))
    )
    auditor = auditor_of(options) if options.audit else None
    wanted = _type_names(options)
    loaded = {}
    for preset in map(presets.load, names):
        base = preset.settings
        own_types = [pattern.type for pattern in base.patterns]
        types = base.types if wanted is None else parse_types(wanted, own_types)
        loaded[preset.name] = replace(
            base,
            types=types,
            ner=options.ner,
            cautious=options.cautious,
            organisations=companies.names,
            always_mask=base.always_mask + companies.numbers,
            auditor=auditor,
        )
    return loaded


def _reading(options: Options) -> Reading:
    if options.pdf_mode not in PDF_MODES or options.pdf_engine not in PDF_ENGINES:
        raise SettingsError(
            "the PDF modes are {modes}, and the engines {engines}",
            code="bad-pdf-option",
            modes=", ".join(PDF_MODES),
            engines=", ".join(PDF_ENGINES),
        )
    lines = (
        []
        if options.password_file is None
        else read_lines(options.password_file, option_name("password_file"))
    )
    limits = Limits(
        options.max_file_mb, options.max_unzipped_mb, options.max_pages, options.max_cells, options.max_depth
    )
    return Reading(options.pdf_mode, options.pdf_engine, tuple(filter(None, lines)), limits)


def check_positive(options: Options | RunOptions, *names: str) -> None:
    for name in names:
        number = getattr(options, name)
        if number is not None and not 0 < number < math.inf:
            raise SettingsError(
                "{option} must be a number above zero", code="not-positive", option=option_name(name)
            )


def prepare(options: Options) -> Prepared:
    check_positive(options, "audit_timeout", "max_file_mb", "max_unzipped_mb", "max_pages", "max_cells")
    if options.irreversible and options.mapping_key:
        raise SettingsError(
            "Options.irreversible makes no mapping, so Options.mapping_key has nothing to encrypt",
            code="irreversible-key",
        )
    if options.keep_pictures and not options.keep_format:
        raise SettingsError(
            "Options.keep_pictures is about the copy, so it needs Options.keep_format",
            code="pictures-need-copy",
        )
    return Prepared(
        options,
        _presets(options),
        _reading(options),
        {} if options.case is None else read_identifiers(options.case, option_name("case")),
        read_key(options.label_key, option_name("label_key")),
        read_key(options.mapping_key, option_name("mapping_key")),
    )


def files_named_in(options: Options) -> dict[str, Path]:
    """The user's lists, keys, preset and journal, by their option."""
    names = ["org_dict", "case", "label_key", "mapping_key", "password_file", "journal"]
    if options.preset not in (*presets.BUILT_IN, presets.AUTO):
        names.append("preset")
    return {name: Path(getattr(options, name)).resolve() for name in names if getattr(options, name)}


def for_workers(options: Options) -> Options:
    """Workers read the files again, and may have another working folder."""
    paths: dict[str, Any] = files_named_in(options)
    for name, path in paths.items():
        if name != "journal" and not path.is_file():
            raise SettingsError(
                "{option} must be a file, not a pipe: each worker reads it",
                code="option-is-a-pipe",
                option=option_name(name),
            )
    return replace(options, types=_type_names(options), **paths)
