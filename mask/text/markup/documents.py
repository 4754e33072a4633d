"""Finds the XML and JSON in a text. Each document starts a line, or follows another."""

import re
from collections.abc import Iterator

from .json_scan import scan_json
from .records import Document
from .xml_scan import scan_xml

_OPENING = r"""(?:<(?:\?xml|!--|!DOCTYPE|[^\W\d])|\{\s*"|\[\s*[{\["\d])"""
_AT_LINE_START = re.compile(rf"(?m)^[ \t\ufeff]*+(?={_OPENING})")
_RIGHT_AFTER = re.compile(rf"[ \t,]*+(?={_OPENING})")


def documents_in(text: str) -> Iterator[Document]:
    failed_until = {scan_xml: 0, scan_json: 0}  # a stretch that was no markup is not scanned again
    opening = _AT_LINE_START.search(text)
    while opening:
        start = opening.end()
        scan = scan_xml if text[start] == "<" else scan_json
        position = start + 1
        if start >= failed_until[scan]:
            document = scan(text, start)
            if document.is_markup:
                yield document
                position = document.end
            else:
                failed_until[scan] = document.end
        follows = _RIGHT_AFTER.match(text, position) if position > start + 1 else None
        opening = follows or _AT_LINE_START.search(text, position)
