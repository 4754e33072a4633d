"""Words an error or a notice for a terminal or an HTTP client. The page has its own words, by code."""

import re
from collections.abc import Callable

from pii_ingest.extract.messages import CodedError, Notice
from pii_ingest.mask.errors import MaskError

_OPTION = re.compile(r"\b(?:Run)?Options\.(\w+)")


def _flag(option: re.Match[str]) -> str:
    return f"--{option[1].replace('_', '-')}"


def _worded(value: object, name_option: Callable[[re.Match[str]], str]) -> object:
    if not isinstance(value, Notice | CodedError | MaskError) or not value.code:
        return value
    values = {name: _worded(inner, name_option) for name, inner in value.values.items()}
    return _OPTION.sub(name_option, value.template).format(**values)


def for_terminal(message: object) -> str:
    return str(_worded(message, _flag))


def _servers_flag(option: re.Match[str]) -> str:
    is_of_a_run = option[0].startswith("Run")  # the server has no such option
    return f"{_flag(option)} of `pii-ingest run`" if is_of_a_run else f"the server's {_flag(option)}"


def for_http(message: object) -> str:
    return str(_worded(message, _servers_flag))


def as_json(value: object) -> object:
    """A message as its code and values, for a client that words it itself."""
    if isinstance(value, Notice | CodedError | MaskError) and value.code:
        return {"code": value.code, "values": {name: as_json(inner) for name, inner in value.values.items()}}
    return value if isinstance(value, int | float) else str(value)
