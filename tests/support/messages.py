"""The errors and notices that the source can give."""

import ast
import builtins
from typing import NamedTuple

from support.needs import ROOT


class Message(NamedTuple):
    place: str
    code: str
    template: str


def _is_message(node):
    if (
        not isinstance(node, ast.Call)
        or not node.args
        or not isinstance(node.args[0], ast.Constant | ast.JoinedStr)
    ):
        return False
    name = getattr(node.func, "id", "")
    return name == "Notice" or (
        name.endswith("Error") and name != "ArgumentTypeError" and not hasattr(builtins, name)
    )


def messages_in_source():
    for package in ("extract", "mask", "presets", "jobs", "ingest"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in filter(_is_message, ast.walk(ast.parse(path.read_text("utf-8")))):
                code = next((named.value.value for named in node.keywords if named.arg == "code"), "")
                template = getattr(node.args[0], "value", "")
                yield Message(f"{path.relative_to(ROOT).as_posix()}:{node.lineno}", code, template)
