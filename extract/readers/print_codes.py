"""Excel's print headers mix text with codes for fonts, places and page numbers."""

import re

from ..located import strip, substitute

_CODE = re.compile(r'&(?:"[^"]*"|K[\dA-Fa-f+-]{6}|\d+|[A-Z&])')
_MEANINGS = {"&&": "&", "&L": "\n", "&C": "\n", "&R": "\n"}


def without_codes(header: str) -> str:
    return strip(substitute(_CODE, lambda code: _MEANINGS.get(code[0], " "), header))
