"""A DOCX or XLSX opened for rewriting. It takes offsets and new strings, whatever they mean."""

import zipfile
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import NamedTuple

from ...errors import UnsupportedError
from ...formats import detect, explained
from ...located import write_back
from ...readers.ooxml import word, workbook
from ...readers.ooxml.package import Package
from ...records import Extraction, Reading
from . import scrub_word, scrub_workbook, unshown
from .dates import store_dates
from .references import Names
from .scrub import Clean, scrub
from .writable import WritablePackage

Replacements = Iterable[tuple[int, int, str]]


def _replace_in_word(_: WritablePackage, text: str, replacements: Replacements) -> None:
    write_back(text, replacements)


def _replace_in_workbook(package: WritablePackage, text: str, replacements: Replacements) -> None:
    names = Names(package)
    written = write_back(text, replacements)
    names.follow(written)
    store_dates(package, set(written.values()))


class _Kind(NamedTuple):
    """All that differs between the formats."""

    walk: Callable[[Package], Extraction]
    replace: Callable[[WritablePackage, str, Replacements], None]
    clean: Clean
    content_type: str


_KINDS = {
    "docx": _Kind(word.walk, _replace_in_word, scrub_word.clean, "wordprocessingml.document"),
    "xlsx": _Kind(workbook.walk, _replace_in_workbook, scrub_workbook.clean, "spreadsheetml.sheet"),
}


class Editable:
    """Good for one call of `cleaned` or `edited`."""

    def __init__(self, data: bytes, reading: Reading, plain: bool = False) -> None:
        self._data, self._reading = data, reading
        self._format = detect(data, "")
        if self._format not in _KINDS:
            raise UnsupportedError("not a DOCX or XLSX file, so it cannot be rewritten", code="not-editable")
        self._kind = _KINDS[self._format]
        with explained(self._format):
            self._package = WritablePackage(data, reading, plain)
            self._text = self._kind.walk(self._package).text
        self.text = self._text[:]  # the same as `extract` gives

    def read_plainly(self) -> "Editable":
        """With the `text` that earlier releases gave, in which struck text and the like have no marks."""
        return Editable(self._data, self._reading, plain=True)

    def cleaned(self, replacements: Replacements, is_unwanted: Callable[[str], bool]) -> bytes:
        """The file with `text` changed, and without what `text` does not show.

        The names of styles, number formats and the like are needed, and go only if `is_unwanted`.
        """
        with explained(self._format):
            self._kind.replace(self._package, self._text, replacements)
            return self._zipped(scrub(self._package, self._kind.clean, self._kind.content_type, is_unwanted))

    def edited(self, replacements: Replacements, elsewhere: Callable[[str], Replacements]) -> bytes:
        """The whole file with `text` changed. `elsewhere` is asked about prose that `text` leaves out."""
        with explained(self._format):
            prose = unshown.prose(self._package)
            write_back(prose, elsewhere(prose[:]))
            self._kind.replace(self._package, self._text, replacements)
            return self._zipped(self._package.archive.members)

    def markup(self) -> str:
        """Every string in every part that `text` does not show, for a last look before the file leaves."""
        with explained(self._format):
            # The bar keeps two strings from being read as one value.
            return " |\n\n".join(dict.fromkeys(unshown.strings(self._package)))

    def _zipped(self, parts: Iterable[str]) -> bytes:
        output = BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for part in sorted(parts, key=lambda part: (not part.startswith("[content_types]"), part)):
                # A fresh entry has a fixed date, so the same input gives the same bytes.
                entry = zipfile.ZipInfo(self._package.archive.members[part].filename.replace("\\", "/"))
                archive.writestr(entry, self._package.content(part), zipfile.ZIP_DEFLATED)
        return output.getvalue()
