"""A browser counts a text in UTF-16, where an emoji is two characters. In Python it is one."""

import re
from bisect import bisect_left

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        self._wide = [match.start() for match in _TWO_UNITS.finditer(text)]
        self._wide_in_browser = [at + earlier for earlier, at in enumerate(self._wide)]

    def in_browser(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def in_python(self, offset: int) -> int:
        return offset - bisect_left(self._wide_in_browser, offset)
