"""How a reader says which files are its own."""

import zipfile
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath

from ..records import Extraction, Reading

PLAIN_SUFFIXES = (".txt", ".md", ".markdown")
_HEAD_BYTES = 4000
_UTF16_MARKS = b"\xff\xfe"


class Sample:
    """What a file is recognised by. A container is opened once, for all the readers that ask."""

    def __init__(self, data: bytes, name: str) -> None:
        self.data = data
        self.suffix = PurePath(name).suffix.lower()
        # The file's start, in which Latin letters look the same in UTF-16 as in any other encoding.
        self.head = (
            data[:_HEAD_BYTES].replace(b"\0", b"").removeprefix(BOM_UTF8).lstrip(_UTF16_MARKS).lstrip()
        )
        # A file named as plain text stays text, whatever markup it starts with.
        self.markup = b"" if self.suffix in PLAIN_SUFFIXES else self.head
        self.is_zip = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        self.is_old_office = data.startswith(b"\xd0\xcf\x11\xe0")
        # The names of a ZIP's members, or of an old Office file's streams, in lower case.
        self.parts: frozenset[str] = frozenset()
        self.open_document = ""  # its kind, if it is one: "text", "spreadsheet"
        if self.is_zip:
            self._open_zip()
        elif self.is_old_office:
            self._open_old_office()

    def _open_zip(self) -> None:
        with zipfile.ZipFile(BytesIO(self.data)) as archive:
            self.parts = frozenset(name.lower().replace("\\", "/") for name in archive.namelist())
            if "mimetype" in archive.namelist():
                kind = archive.open("mimetype").read(100).decode("latin-1").partition("opendocument.")[2]
                self.open_document = kind.partition("-")[0].strip()  # a template is "text-template"

    def _open_old_office(self) -> None:
        import olefile

        with olefile.OleFileIO(BytesIO(self.data)) as container:
            self.parts = frozenset(path[0].lower() for path in container.listdir())


@dataclass(frozen=True)
class Format:
    """Every reader's module is imported at start-up, so it loads its libraries inside `read`."""

    name: str
    suffixes: tuple[str, ...]  # a folder run takes files with these
    read: Callable[[bytes, Reading], Extraction]
    recognises: Callable[[Sample], bool] = lambda _: False
    # A file with one of these suffixes is of this format if no reader recognises its content.
    by_suffix: tuple[str, ...] = ()
