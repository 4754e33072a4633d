"""XML, JSON and JSON Lines keep their own syntax. If that is broken, values lose their names."""

import json
import re
from xml.parsers import expat

from ..errors import ExtractError, declares_entities
from ..records import Extraction, Reading, counted
from .encoded import letters_written_out, without_encoded_blocks
from .recognition import Format, Sample
from .text import decode

_DECLARED_ENCODING = re.compile(r"""^(.{0,10}<\?xml[^>]{0,80}?encoding\s*=\s*["'])([\w.:-]+)""", re.DOTALL)
_NEXT_VALUE = re.compile(r"[^ \t\r\n]")


def _broken(format_: str, line: int) -> ExtractError:
    return ExtractError(
        "damaged or truncated {format} (line {line}); to mask it as plain text, name it .txt",
        code="broken-syntax",
        format=format_,
        line=line,
    )


def _extraction(text: str) -> Extraction:
    text, blocks = without_encoded_blocks(letters_written_out(text))
    return Extraction(text, counted(blocks, "encoded block"))


def xml_text(data: bytes) -> str:
    """Its declaration then names UTF-8, in which every output is written."""
    declared = _DECLARED_ENCODING.match(data[:200].decode("latin-1"))
    # A declaration that reads as 8-bit text is not in UTF-16, whatever it says.
    encoding = declared[2] if declared and "16" not in declared[2] else ""
    text = decode(data, encoding).lstrip("\ufeff \t\r\n")
    return _DECLARED_ENCODING.sub(lambda old: old[0] if old[2].upper() == "UTF-8" else f"{old[1]}UTF-8", text)


def _refuse_entities(*_: object) -> None:
    raise declares_entities()


def _read_xml(data: bytes, reading: Reading) -> Extraction:
    text = xml_text(data)
    parser = expat.ParserCreate()  # lxml rejects the pension fund's namespaces, which are in Cyrillic
    parser.EntityDeclHandler = _refuse_entities
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise _broken("XML", error.lineno) from None
    return _extraction(text)


def _read_json(data: bytes, reading: Reading) -> Extraction:
    """One value, or many after one another: JSON Lines is often named .json."""
    text = decode(data).lstrip("\ufeff")
    checker = json.JSONDecoder(object_pairs_hook=len, parse_int=len, strict=False)  # builds nothing
    position = 0
    try:
        while value := _NEXT_VALUE.search(text, position):
            position = checker.raw_decode(text, value.start())[1]
    except json.JSONDecodeError as error:
        raise _broken("JSON", error.lineno) from None
    return _extraction(text)


def _is_xml(file: Sample) -> bool:
    if file.suffix in (".html", ".htm") or re.search(rb"(?i)<html\b", file.head[:600]):
        return False
    is_declared = file.markup.startswith(b"<?xml") and file.data[-100:].rstrip(b"\0 \t\r\n").endswith(b">")
    return is_declared or (file.suffix == ".xml" and file.head.startswith(b"<"))


_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
XML = Format("xml", (".xml",), _read_xml, _is_xml, by_suffix=(".xml",))
JSON = Format("json", _JSON_SUFFIXES, _read_json, by_suffix=_JSON_SUFFIXES)
