"""Word 97-2003 and ODT, which LibreOffice turns into DOCX for us."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..errors import ExtractError
from ..records import SCRATCH_PREFIX, Extraction, Reading
from .ods import open_document
from .ooxml import word

_TIMEOUT = 300
_USUAL_PLACES = (
    "soffice",
    "libreoffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
)
# Without this, LibreOffice would fetch the pictures and sections that a document links to.
_NO_LINKS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks" oor:op="fuse"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution" oor:op="fuse"><value>true</value></prop></item></oor:items>"""


def program() -> str | None:
    return next(filter(None, map(shutil.which, _USUAL_PLACES)), None)


def read(data: bytes, reading: Reading) -> Extraction:
    is_odt = data.startswith(b"PK")
    if is_odt:
        open_document(data, reading.limits)  # LibreOffice knows nothing of our limits
    soffice = program()
    if not soffice:
        raise ExtractError(
            "DOC and ODT files need LibreOffice; install it, or save the file as DOCX",
            code="needs-libreoffice",
        )
    with tempfile.TemporaryDirectory(prefix=f"{SCRATCH_PREFIX}{os.getpid()}-") as name:
        folder = Path(name)
        source = folder / ("in.odt" if is_odt else "in.doc")
        source.write_bytes(data)
        # A profile of its own, since a running LibreOffice would otherwise swallow the request.
        (folder / "profile/user").mkdir(parents=True)
        (folder / "profile/user/registrymodifications.xcu").write_text(_NO_LINKS)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [soffice, profile, "--headless", "--convert-to", "docx", "--outdir", name, str(source)]
        try:
            subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=False)
        except subprocess.TimeoutExpired:
            raise ExtractError(
                "LibreOffice did not convert it in {seconds} s", code="libreoffice-timeout", seconds=_TIMEOUT
            ) from None
        if not (folder / "in.docx").exists():
            raise ExtractError(
                "LibreOffice cannot open it: it is damaged or protected by a password",
                code="libreoffice-failed",
            )
        return word.read((folder / "in.docx").read_bytes(), reading)
