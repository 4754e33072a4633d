import zipfile
from io import BytesIO

import pytest

from pii_ingest.extract import ExtractError
from support.documents import read, zipped


def with_bare_name(name):
    """As an archiver that does not set the flag for UTF-8."""
    placeholder = "x" * len(name)
    return zipped({placeholder: "text"}).replace(placeholder.encode(), name)


def test_members_nested_archives_and_what_is_not_read():
    inner = zipped({"акт.csv": "а;б\n1;2", "акт.csv.sig": b"0\x82"})
    mapping = '{"version": 1, "labels": {"{{PERSON_1}}": {"original": "Ветрова"}}}'
    parts = {
        "Папка/а.txt": "один",
        "__MACOSX/._а.txt": b"\0\5",
        "в.zip": inner,
        "г.exe": "MZ",
        "д.txt": mapping,
    }
    extraction = read(zipped(parts), "a.zip")
    assert extraction.text.strip().split("\n\n") == [
        *(
            "## File: Папка/а.txt",
            "один",
            "## File: в.zip",
            "## File: акт.csv",
            "| а | б |\n|---|---|\n| 1 | 2 |",
        ),
        *("## File: акт.csv.sig", "## File: г.exe", "## File: д.txt"),
    ]
    assert [part.partition(",")[0] for part in extraction.unread] == [
        *("1 signature in file 2", "file 4 (a mapping", "1 unsupported file")
    ]


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [("cp866", "Счёт Ветровой.txt"), ("utf-8", "Счёт Ветровой.txt"), ("cp1251", "unnamed.txt")],
)
def test_a_name_without_the_flag(encoding, shown):
    assert (
        read(with_bare_name("Счёт Ветровой.txt".encode(encoding)), "a.zip").text
        == f"## File: {shown}\n\ntext\n"
    )


@pytest.mark.parametrize(
    ("limit", "option"), [("unzipped_mb", "max_unzipped_mb"), ("file_mb", "max_file_mb")]
)
def test_a_limit_holds_over_the_whole_archive(limit, option):
    inner = zipped({"a.json": "[]" + " " * 400_000 + "1"})
    assert read(zipped({"1.zip": inner, "2.zip": inner}), "a.zip", {limit: 1}).text.count("[]") == 2
    with pytest.raises(ExtractError, match=option):
        read(zipped({f"{number}.zip": inner for number in range(3)}), "a.zip", {limit: 1})


def packed_by_bzip2():
    output = BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "text")
    return output.getvalue()


def encrypted():
    data = bytearray(zipped({"a.txt": "text"}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "the file is empty"),
        (zipped({"a.sig": "x"}), "no text to read, only 1 signature"),
        (zipped({"a.txt": "text", "Vetrova.pdf": "%PDF-1.4"}), "^file 2: truncated PDF"),
        (zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({"a.txt": "x"})})})}), "max_depth"),
        (packed_by_bzip2(), "pack it as an ordinary ZIP"),
        (encrypted(), "protected by a password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_that_cannot_be_read(data, cause):
    with pytest.raises(ExtractError, match=cause):
        read(data, "a.zip")
