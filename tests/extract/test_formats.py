import subprocess
import sys


def test_no_reader_loads_its_library_before_it_reads():
    program = "import sys, pii_ingest.extract; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    heavy = "lxml PIL numpy xlrd olefile pypdf pypdfium2 pdfminer charset_normalizer compressed_rtf"
    assert "pii_ingest.extract.readers.mail" in loaded.split()
    assert set(heavy.split()).isdisjoint(loaded.split())
