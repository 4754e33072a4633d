"""A request's body, and the checks of its fields. No message echoes a value."""

import base64
import email.policy
import json
import re
from email.message import Message
from email.parser import BytesHeaderParser
from typing import Any

from starlette.requests import Request

from ..errors import RequestError

Body = dict[str, Any]
_KINDS = {str: "a string", bool: "true or false", list: "a list of strings", dict: "an object"}
_REQUIRED = object()
# In a form or a query string, these fields are written as JSON.
_JSON_FIELDS = (
    "mapping",
    "ner",
    "cautious",
    "legend",
    "audit",
    "review",
    "keep_format",
    "inflect",
    "keep",
    "hide",
)


def field(body: Body, name: str, kind: type, default: Any = _REQUIRED) -> Any:
    value = body.get(name)
    if value is None and default is not _REQUIRED:
        return default
    items = value if isinstance(value, list) else []
    if not isinstance(value, kind) or not all(isinstance(item, str) for item in items):
        raise RequestError(
            "{name} must be {kind}", 422, code="wrong-field-kind", name=name, kind=_KINDS[kind]
        )
    return value


def _parsed(text: bytes | str, what: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise RequestError("{what} is not valid JSON", code="not-json", what=what) from None


async def json_body(request: Request) -> Body:
    body = _parsed(await request.body(), "the body")
    if not isinstance(body, dict):
        raise RequestError("the body must be a JSON object", 422, code="not-an-object")
    return body


def _form_parts(content_type: str, content: bytes) -> list[Message]:
    """Only a part's headers are parsed, or an uploaded letter would be taken apart as well."""
    parser = BytesHeaderParser(policy=email.policy.HTTP)
    boundary = parser.parsebytes(f"Content-Type: {content_type}".encode("latin-1")).get_boundary("")
    delimiter = rb"\r?\n--" + re.escape(boundary.encode("ascii", "replace")) + rb"(?=--|\s)"
    pieces = re.split(delimiter, b"\n" + content)
    is_whole = pieces[-1].startswith(b"--")
    return [parser.parsebytes(piece.partition(b"\n")[2]) for piece in pieces[1:-1]] if is_whole else []


def _form(content_type: str, content: bytes) -> Body:
    """Read in memory: a framework's own parser would put a large upload on the disk."""
    fields: Body = {}
    file_count = 0
    for part in _form_parts(content_type, content):
        name, value = part.get_param("name", header="content-disposition"), part.get_payload(decode=True)
        if name == "file":
            fields |= {"data": value, "name": part.get_filename()}
            file_count += 1
        elif isinstance(value, bytes):
            fields[str(name)] = value.decode("utf-8", "replace")
    if file_count != 1 or not isinstance(fields["data"], bytes):
        raise RequestError("the form must be whole, with one field called file", 422, code="no-file-field")
    return fields


async def file_body(request: Request) -> Body:
    """From a form, from JSON with the file in base64, or from the bare file. `data` comes out as bytes."""
    content_type = request.headers.get("content-type", "")
    if content_type.startswith("application/json"):
        body = await json_body(request)
        try:
            return body | {"data": base64.b64decode(field(body, "data", str), validate=True)}
        except ValueError:
            raise RequestError("data must be base64", 422, code="not-base64") from None
    content = await request.body()
    sent = _form(content_type, content) if content_type.startswith("multipart/") else {"data": content}
    body = {**request.query_params, **sent}
    return body | {name: _parsed(body[name], name) for name in _JSON_FIELDS if name in body}
