"""A DOCX or XLSX opened for rewriting. It takes offsets and new strings, whatever they mean."""

import zipfile
from collections.abc import Callable, Iterable
from io import BytesIO

from ...formats import detect, explained
from ...located import write_back
from ...readers.ooxml import word, workbook
from ...records import Reading
from . import unshown
from .dates import store_dates
from .references import Names
from .scrub import scrub
from .writable import WritablePackage

Replacements = Iterable[tuple[int, int, str]]


class Editable:
    """Good for one call of `cleaned` or `edited`."""

    def __init__(self, data: bytes, reading: Reading) -> None:
        self._format = detect(data, "")
        with explained(self._format):
            self._package = WritablePackage(data, reading)
            walk = workbook.walk if self._format == "xlsx" else word.walk
            self._text = walk(self._package).text
        self.text = self._text[:]  # the same as `extract` gives

    def cleaned(self, replacements: Replacements, is_unwanted: Callable[[str], bool]) -> bytes:
        """The file with `text` changed, and without what `text` does not show.

        The names of styles, number formats and the like are needed, and go only if `is_unwanted`.
        """
        with explained(self._format):
            self._replace(replacements)
            return self._zipped(scrub(self._package, is_unwanted))

    def edited(self, replacements: Replacements, elsewhere: Callable[[str], Replacements]) -> bytes:
        """The whole file with `text` changed. `elsewhere` is asked about prose that `text` leaves out."""
        with explained(self._format):
            prose = unshown.prose(self._package)
            write_back(prose, elsewhere(prose[:]))
            self._replace(replacements)
            return self._zipped(self._package.archive.members)

    def markup(self) -> str:
        """Every string in every part that `text` does not show, for a last look before the file leaves."""
        with explained(self._format):
            # The bar keeps two strings from being read as one value.
            return " |\n\n".join(dict.fromkeys(unshown.strings(self._package)))

    def _replace(self, replacements: Replacements) -> None:
        if self._format == "xlsx":
            names = Names(self._package)
            written = write_back(self._text, replacements)
            names.follow(written)
            store_dates(self._package, set(written.values()))
        else:
            write_back(self._text, replacements)

    def _zipped(self, parts: Iterable[str]) -> bytes:
        output = BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for part in sorted(parts, key=lambda part: (not part.startswith("[content_types]"), part)):
                # A fresh entry has a fixed date, so the same input gives the same bytes.
                entry = zipfile.ZipInfo(self._package.archive.members[part].filename.replace("\\", "/"))
                archive.writestr(entry, self._package.content(part), zipfile.ZIP_DEFLATED)
        return output.getvalue()
