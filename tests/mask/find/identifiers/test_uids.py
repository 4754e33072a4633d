import re

import pytest

from pii_ingest import Options, mask_text
from support import acts, needs
from support.documents import read

UID = "56024d94-f48b-1b6c-b3df-66132b12c1a2-0"


def masked(text):
    return mask_text(text, Options(types=("UID",), ner=False)).text


@pytest.mark.parametrize(
    "uid",
    [
        UID,
        UID[:-2],
        UID.upper(),
        UID.replace("-", ""),
        UID.replace("c", "с"),
        "80823684-4876-1150-9238-989264543575",
    ],
)
def test_a_whole_uid(uid):
    assert masked(f"По договору {uid}, от 14.10.2021") == "По договору {{UID_1}}, от 14.10.2021"


@pytest.mark.parametrize(
    "broken",
    [
        "56024d94-f48b-\n1b6c-b3df-\n66132b12c1a2-\n0",
        "56024d94\n-f48b-1b6c-b3df-66132b12\nc1a2-0",
        "56024d 94-f48b-1b 6c-b3df-661 32b12c1a2-0",
        "56024d94 14.10.2021\nАРСЕНОВИЧ -f48b-1b6c-b3df-66132b12c1a2-0",
        "| 56024d94-f48b-<br>1b6c-b3df-66132b12c1a2-0 |",
        "| 56024d94-f48b-1b6c- | b3df-66132b12c1a2-0 |",
        "1 КУЗЬМИН 56024d94-f48b-1b6c- 14.10.2021 Реестр №\nАРСЕНОВИЧ b3df-66132b12c1a2-0 64/10001",
        "1 КУЗЬМИН 56024d94-f48b-1b6c-\nАРСЕНОВИЧ b3df-66132b12c1a2-0",
        "56024d94-f48b-1b6c-\n\nСтр. 1\n\nАкт от 12.03.2026\n\nb3df-66132b12c1a2-0",
    ],
)
def test_fragments_take_the_label_of_the_whole(broken):
    text = masked(f"{UID}.\n\n{broken}")
    assert set(re.findall(r"{{.+?}}", text)) == {"{{UID_1}}"}
    assert not re.search("[a-f]", text.replace("<br>", ""))
    for kept in ("14.10.2021", "64/10001", "Стр. 1"):
        assert (kept in text) == (kept in broken)


@pytest.mark.parametrize(
    "fragment",
    ["5ff186a1-447c-", "8d17-a769729b24be-8", "a769729b24be-", "1dca-8d17-", "a769729b24be-\n17 ИЯ"],
)
def test_a_fragment_that_cannot_be_joined_is_still_masked(fragment):
    assert not re.search("[a-f]", masked(f"{UID} и ещё {fragment} в конце"))


@pytest.mark.parametrize(
    "uid", ["O5bace57-5224-118b-9a33-9e6004913af5-9", "1e2951f4-3851-1e5b-9150-efilecb2e419b-7"]
)
def test_a_uid_that_ocr_misread(uid):
    assert masked(f"УИД {uid} закрыт") == "УИД {{UID_1}} закрыт"


def test_other_numbers_beside_a_uid_stay():
    rest = "20260312 2025-2026, заказ 12345678-1, 14-3/2026, 581293,27, 2026-03-12, артикул 1234 5678"
    assert masked(f"{UID} {rest}") == f"{{{{UID_1}}}} {rest}"


@needs.font
@pytest.mark.parametrize(
    "style", [{}, {"by_line": True}, {"by_line": True, "valign": "bottom", "split_rows": True}]
)
def test_no_group_is_left_in_a_table_read_in_stream_order(style):
    rows = acts.rows(60)
    text = masked(read(acts.drawn(rows, acts.Style(**style)), pdf_mode="stream").text)
    groups = {group for row in rows[1:] for group in row[2].split("-")[:5]}
    assert groups.isdisjoint(re.findall(r"\w+", re.sub(r"\d\d\.\d\d\.\d{4}", "", text)))
    assert all(row[3] in text and row[4] in text for row in rows)
