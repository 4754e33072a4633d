"""Skip marks for tests that need more than Python. With PII_INGEST_NO_SKIPS set, a skip fails instead."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from pii_ingest.extract.ocr import tesseract as tesseract_program
from pii_ingest.extract.readers import libreoffice

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"
# Other people's documents and corpora, which may not be copied here. docs/accuracy.md lists them.
OUTSIDE_DATA = Path(os.environ.get("PII_INGEST_TEST_DATA", ROOT.parent / "shared"))
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The folder that conda-forge installs Firefox and geckodriver into.
FIREFOX = Path(os.environ.get("PII_INGEST_TEST_FIREFOX", ""))
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# A running server that has OLLAMA_MODEL; .ci/ollama starts one.
OLLAMA_URL = os.environ.get("PII_INGEST_TEST_OLLAMA", "")
OLLAMA_MODEL = "smol"
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def _needs(present, what):
    return pytest.mark.skipif(not present, reason=f"needs {what}")


axe = _needs(AXE.exists(), "axe-core, from npm ci")
chromium = _needs(CHROMIUM, "Chromium on PATH")
dask = _needs(find_spec("distributed"), "the cluster extra")
firefox = _needs(
    (FIREFOX / "geckodriver").exists(), "Firefox, in the folder that PII_INGEST_TEST_FIREFOX names"
)
font = _needs(FONT.exists(), "the DejaVu Sans font, to draw Cyrillic in PDFs")
linux = _needs(sys.platform == "linux", "Linux")
office = _needs(libreoffice.program(), "LibreOffice")
ollama = _needs(OLLAMA_URL, "an Ollama server named in PII_INGEST_TEST_OLLAMA")
outside_data = _needs((OUTSIDE_DATA / "documents").is_dir(), "outside data in PII_INGEST_TEST_DATA")
poppler = _needs(shutil.which("pdftotext"), "Poppler's programs")
qpdf = _needs(shutil.which("qpdf"), "qpdf")
posix = _needs(os.name == "posix", "POSIX signals and permissions")
systemd = _needs(shutil.which("systemd-analyze"), "systemd-analyze")
tesseract = _needs(tesseract_program.is_available(), "Tesseract with Russian")
