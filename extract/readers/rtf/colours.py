"""RTF's colours, which matter only where they black text out."""

import re
from typing import NamedTuple

_TABLE = re.compile(rb"\\colortbl([^{}]*)")
_BLACK = re.compile(rb"\\red0 ?\\green0 ?\\blue0")
_AUTOMATIC = 0


def black_colours(data: bytes) -> set[int]:
    """Their numbers in the document's table."""
    table = _TABLE.search(data)
    entries = table[1].split(b";") if table else []
    return {number for number, entry in enumerate(entries) if _BLACK.search(entry)} - {_AUTOMATIC}


class Colours(NamedTuple):
    """Of the letters, the highlighter and the fill. Each is named as its control word."""

    cf: int = _AUTOMATIC
    highlight: int = _AUTOMATIC
    chcbpat: int = _AUTOMATIC

    def hide_text(self, black: set[int]) -> bool:
        """Automatic letters turn white on a black fill, but stay black under a black highlighter."""
        if self.highlight in black:
            return self.cf in black or self.cf == _AUTOMATIC
        return self.chcbpat in black and self.cf in black
