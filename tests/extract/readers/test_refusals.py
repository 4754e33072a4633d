import json

import pytest

from pii_ingest.extract import ExtractError, OwnFileError, refusal_for
from support.documents import read, zipped

DBF = b"\3\x7d\3\x0c" + bytes(28) + b"FIO" + bytes(8) + b"C" + bytes(20)


@pytest.mark.parametrize(
    ("suffix", "data", "advice"),
    [
        (".7z", b"7z\xbc\xaf\x27\x1c", "a 7z archive is not read; unpack it"),
        (".rar", b"Rar!\x1a\x07", "a RAR archive is not read; unpack it"),
        (".HEIC", b"\0\0\0\x18ftypheic", "HEIC is not read; save it as JPEG"),
        (".xlsb", zipped({"_rels/.rels": "", "xl/workbook.bin": ""}), "XLSB is not read; save it as XLSX"),
        (".dbf", DBF, "DBF is not read; save it as XLSX"),
        (".djvu", b"AT&TFORM", "DjVu is not read; save it as PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_known_format_is_refused_by_its_name_and_by_its_content(suffix, data, advice):
    assert str(refusal_for(suffix)).startswith(advice)
    with pytest.raises(ExtractError, match=advice):
        read(data, "a.txt")


def test_word_xml_is_not_masked_as_xml():
    with pytest.raises(ExtractError, match="Word XML is not read; save it as DOCX"):
        read(b'<?xml version="1.0"?>\n<?mso-application?>\n<w:wordDocument xmlns:w="w"/>', "a.doc")


@pytest.mark.parametrize("name", ["a.json", "a.txt", "a.csv"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_mapping_is_no_input_however_it_is_saved(name, encoding):
    mapping = {"version": 1, "labels": {"{{PERSON_1}}": {"type": "PERSON", "original": "Ветрова"}}}
    with pytest.raises(OwnFileError):
        read(json.dumps(mapping, indent=4, sort_keys=True).encode(encoding), name)


def test_json_that_only_resembles_a_mapping_is_read():
    assert "bug" in read(b'{"version": 1, "labels": {"bug": {"colour": "red"}}}', "a.json").text
