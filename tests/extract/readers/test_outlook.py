import compressed_rtf
import pytest

from pii_ingest.extract import ExtractError
from support.documents import read
from support.outlook import message, storage

SUBJECT, PLAIN, RTF, HTML, DATA, FILE_NAME, NAME = 0x37, 0x1000, 0x1009, 0x1013, 0x3701, 0x3707, 0x3001


def test_headers_body_and_attachments():
    inner = storage(
        {SUBJECT: "Счёт", PLAIN: "Внутри"}, 24, attach=[storage({FILE_NAME: "б.txt", DATA: b"two"})]
    )
    data = message(
        {
            0x0C1A: "Анна Ветрова",
            0x0C1F: "/O=LUG/CN=AV",
            0x5D01: "anna@example.org",
            0x39: 133_862_112_000_000_000,
        }
        | {SUBJECT: "Реестр", PLAIN: "Добрый\r\nдень"},
        recip=[storage({NAME: "Илья Громов", 0x39FE: "ilya@example.org", 0x0C15: 2})],
        attach=[
            storage({FILE_NAME: "а.txt", DATA: b"one"}),
            storage({NAME: "Счёт от 12.03", DATA: inner}),
            storage({FILE_NAME: "logo.png", DATA: b"x", 0x3712: "logo", 0x370E: "image/png"}),
            storage({NAME: "Лист", DATA: {"CONTENTS": b"x"}}),
        ],
    )
    extraction = read(data, "a.msg")
    assert extraction.text.strip().split("\n\n") == [
        "From: Анна Ветрова <anna@example.org>\nCc: Илья Громов <ilya@example.org>\n"
        "Date: Wed, 12 Mar 2025 00:00:00 +0000\nSubject: Реестр",
        *("Добрый\nдень", "## Attachment: а.txt", "one", "## Attachment: Счёт от 12.03.msg"),
        *("Subject: Счёт", "Внутри", "## Attachment: б.txt", "two"),
    ]
    assert extraction.unread == ("1 picture", "1 embedded object")
    with pytest.raises(ExtractError, match=r"Options\.max_depth"):
        read(data, "a.msg", {"depth": 1})


@pytest.mark.parametrize("language", [{0x3FFD: 1251}, {0x3FF1: 1049}, {}])
def test_8_bit_strings(language):
    data = message({SUBJECT: "Договор для Ветровой Анны", **language}, encoding="cp1251")
    assert read(data, "a.msg").text == "Subject: Договор для Ветровой Анны\n"


@pytest.mark.parametrize(
    "body",
    [
        {HTML: "<p>Срок <s>30</s>45".encode("koi8-r"), 0x3FDE: 20866},
        {RTF: compressed_rtf.compress(rb"{\rtf1\ansicpg1251 \'d1\'f0\'ee\'ea {\strike 30}45}")},
        {
            RTF: compressed_rtf.compress(
                rb"{\rtf1\ansicpg1251\fromhtml1{\*\htmltag64 <p>}\'d1\'f0\'ee\'ea {\*\htmltag84 <s>}"
                rb"\htmlrtf {\strike\htmlrtf0 30\htmlrtf }x\htmlrtf0 {\*\htmltag92 </s>}45}"
            )
        },
    ],
)
def test_the_richest_body_is_read(body):
    assert read(message({PLAIN: "Срок 3045", **body}), "a.msg").text == "Срок ~~30~~45\n"
