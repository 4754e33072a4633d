"""DOC, ODT, PPT and ODP, which LibreOffice turns into DOCX or PPTX for us."""

import os
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from .. import programs
from ..errors import ExtractError
from ..records import SCRATCH_PREFIX, Extraction, Reading
from .ods import open_document
from .ooxml import DOCX, PPTX
from .recognition import Format

_TIMEOUT = 300
# Without this, LibreOffice would fetch the pictures and sections that a document links to.
_NO_LINKS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution" oor:op="fuse"><value>true</value></prop></item></oor:items>"""
# The format that we ask for -> the old Office format and the OpenDocument one that turn into it.
_SOURCES = {"docx": ("doc", "odt"), "pptx": ("ppt", "odp")}


def program() -> str | None:
    return programs.LIBREOFFICE.path()


def _convert_in(folder: Path, soffice: str, source: Path, target: str) -> None:
    # A profile of its own, since a running LibreOffice would otherwise swallow the request.
    (folder / "profile/user").mkdir(parents=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(_NO_LINKS, "utf-8")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", target, "--outdir", str(folder), str(source)]
    # It makes temporary copies of the document, and leaves them if it is killed.
    temporary = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(folder))
    try:
        with suppress(subprocess.CalledProcessError):  # its exit code says less than a missing result does
            programs.run(command, _TIMEOUT, b"", **temporary)
    except subprocess.TimeoutExpired:
        raise ExtractError(
            "LibreOffice did not convert it in {seconds} s", code="libreoffice-timeout", seconds=_TIMEOUT
        ) from None


def converted(data: bytes, target: str, reading: Reading) -> bytes:
    """A DOC or ODT file as "docx", or a PPT or ODP file as "pptx"."""
    old_office, open_format = _SOURCES[target]
    format_ = open_format if data.startswith(b"PK") else old_office
    if format_ == open_format:
        open_document(data, reading)  # LibreOffice knows nothing of our limits
    soffice = program()
    if not soffice:
        raise ExtractError(
            "{format} files need LibreOffice; {install}, or save the file as {target}",
            code="needs-libreoffice",
            format=format_.upper(),
            install=programs.LIBREOFFICE.how_to_install(),
            target=target.upper(),
        )
    # If we are killed, the next run knows this folder by its name, and removes it.
    with tempfile.TemporaryDirectory(
        prefix=f"{SCRATCH_PREFIX}{os.getpid()}-", ignore_cleanup_errors=True
    ) as name:
        source, result = Path(name, f"in.{format_}"), Path(name, f"in.{target}")
        source.write_bytes(data)
        _convert_in(Path(name), soffice, source, target)
        if not result.exists():
            raise ExtractError(
                "LibreOffice cannot open it: it is damaged or protected by a password",
                code="libreoffice-failed",
            )
        return result.read_bytes()


def _read_text(data: bytes, reading: Reading) -> Extraction:
    return DOCX.read(converted(data, "docx", reading), reading)


def _read_slides(data: bytes, reading: Reading) -> Extraction:
    return PPTX.read(converted(data, "pptx", reading), reading)


FORMATS = (
    Format("doc", (".doc",), _read_text, lambda file: "worddocument" in file.parts),
    Format("odt", (".odt",), _read_text, lambda file: file.open_document == "text"),
    Format("ppt", (".ppt", ".pps"), _read_slides, lambda file: "powerpoint document" in file.parts),
    Format("odp", (".odp",), _read_slides, lambda file: file.open_document == "presentation"),
)
