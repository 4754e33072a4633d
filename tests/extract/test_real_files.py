"""Other people's files, as their manifest describes them."""

import csv

import pytest

from pii_ingest.extract import ExtractError
from support import needs
from support.documents import read


@needs.outside_data
@pytest.mark.parametrize("name", ["documents", "formats"])
def test_each_file_gives_the_text_that_it_must(name):
    folder = needs.OUTSIDE_DATA / name
    with (folder / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    # Whole pages of OCR and LibreOffice take too long here; benchmarks/score_documents.py reads them.
    slow = ("scan", "broken", "image", "acroform_usn", ".odt", ".odp")
    for row in [row for row in rows if not any(word in row["file"] for word in slow)]:
        data = (folder / row["file"]).read_bytes()
        if row["expect"] == "refuse:password":
            with pytest.raises(ExtractError, match="password"):
                read(data, row["file"])
            continue
        text = " ".join(read(data, row["file"]).text.split())
        for wanted in row["must_extract"].split(" | "):
            assert " ".join(wanted.split()) in text, row["file"]
