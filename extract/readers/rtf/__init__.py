"""RTF, with the headers, notes and text boxes that general converters leave out."""

import re

from ... import markdown
from ...records import Extraction, Reading, counted
from ...styles import blacked_out
from ..recognition import Format
from ..web import from_html


def _read(data: bytes, reading: Reading) -> Extraction:
    from .parser import FIELDS, Parser

    reading.limits.check_cells(len(re.findall(rb"\\(?:nest)?cell\b", data)))
    parser = Parser(reading.limits)
    parser.parse(data)
    if parser.is_html:
        return from_html(parser.body.finished(), reading)
    asides = {
        title: dict.fromkeys(story.finished() for story in stories)
        for title, stories in parser.asides.items()
    }
    links = re.findall(r'HYPERLINK\s+"(?:mailto:)?([^"]+)"', " ".join(asides.pop(FIELDS, ())))
    sections = [*(markdown.section(*aside) for aside in asides.items()), markdown.section("Links", links)]
    text = markdown.document([parser.body.finished(), *sections])
    unread = counted(parser.pictures, "picture") + counted(parser.objects, "embedded object")
    return Extraction(text, unread + blacked_out(text))


FORMAT = Format("rtf", (".rtf",), _read, lambda file: file.head.startswith(b"{\\rtf"))
