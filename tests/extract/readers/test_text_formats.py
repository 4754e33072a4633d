from email.message import EmailMessage

import pytest

from pii_ingest.extract import ExtractError
from support.documents import read

TEXT = "Добрый день!\r\nДоговор подписала Ветрова Анна Сергеевна, копия у юриста.\r\n"
TABLE = "| ФИО | Сумма |\n|---|---|\n| Ветрова Анна | 1500,50 |\n| Громов Илья | 20,00 |\n"
HTML_TABLE = "<table><tr><th>ФИО<th>Сумма<tr><td>Ветрова Анна<td>1500,50<tr><td>Громов Илья<td>20,00</table>"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1251", "koi8-r", "cp866"])
def test_text_passes_through_unchanged(encoding):
    assert read(TEXT.encode(encoding), "a.txt").text == TEXT


@pytest.mark.parametrize("text", ["Ия", "Ли Ян", "№ 5", "ИНН 7700123450", "ok ✓", "«Луг»", "é"])
def test_short_utf8_is_not_taken_for_another_encoding(text):
    assert read(text.encode(), "a.txt").text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_one_russian_line_in_a_long_export(encoding):
    figures = "2026-03-12;1234567;99,50\n"
    text = figures * 2000 + "Ветрова Анна Сергеевна;1;2\n" + figures * 3333
    assert read(text.encode(encoding), "a.txt").text == text


def test_utf8_with_a_damaged_byte_is_refused():
    with pytest.raises(ExtractError, match="damaged UTF-8"):
        read(TEXT.encode() * 3 + "Ветрова".encode()[:-1], "a.txt")


@pytest.mark.parametrize("separator", ";,\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_csv_with_a_title_and_empty_rows(separator, end):
    rows = ["Реестр, март" if separator != "," else "Реестр", "", "ФИО;Сумма", 'Ветрова Анна;"1500,50"', ";"]
    text = end.join([*rows, 'Громов Илья;"20,00"']).replace(";", separator)
    assert read(text.encode("utf-8-sig"), "a.csv").text == f"{rows[0]}\n\n{TABLE}"


def test_csv_with_a_declared_separator_and_a_cell_of_two_lines():
    assert read('sep=;\nа;б\n"в\nг";д'.encode(), "a.csv").text == "| а | б |\n|---|---|\n| в<br>г | д |\n"


@pytest.mark.parametrize("name", ["a.html", "statement.xls", "resume.doc"])
def test_html_whatever_its_name(name):
    assert read(HTML_TABLE.encode("cp1251"), name).text == TABLE


def test_html_shows_links_and_fields_but_no_scripts():
    page = (
        "<html><h2>Анкета</h2><script>var a</script><ul><li><a href='mailto:a@example.org'>почта</a></ul>"
        "<input value='Ветрова'><img src='a.png'></html>После конца"
    )
    extraction = read(page.encode(), "a.html")
    assert extraction.text == "## Анкета\n\n- почта (a@example.org)\n\nВетрова После конца\n"
    assert extraction.unread == ("1 picture",)


def test_html_cells_stay_under_their_headers_beside_a_tall_cell():
    page = "<table><tr><td>а<td>б<tr><td rowspan=2>в<td>г<tr><td>д</table>"
    assert read(page.encode(), "a.html").text.endswith("| в | г |\n| в | д |\n")


def test_rtf_saved_as_doc():
    data = (
        rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}{\header Top\par}\'c0\'ed\'ed\'e0 \u1071?\u1085?"
        rb'{\deleted old}{\footnote Note}\par{\field{\*\fldinst HYPERLINK "https://example.org"}'
        rb"{\fldrslt site}}\par\intbl a\cell b\cell\row\pard{\pict 00ff}}"
    )
    extraction = read(data, "resume.doc")
    assert extraction.text.strip().split("\n\n") == [
        *("Анна Ян", "site", "| a | b |\n|---|---|"),
        *("## Headers and footers", "Top", "## Notes", "Note", "## Links", "https://example.org"),
    ]
    assert extraction.unread == ("1 picture",)


def test_mail_with_attachments():
    forwarded, message = EmailMessage(), EmailMessage()
    forwarded.set_content("Пересланное письмо")
    message["From"], message["Subject"] = "Анна Ветрова <anna@example.org>", "Реестр"
    message.set_content("Смотрите вложение")
    message.add_alternative("<p>Смотрите <b>вложение</b>", subtype="html")
    message.add_attachment(HTML_TABLE.encode(), "application", "octet-stream", filename="Реестр.xls")
    message.add_attachment(b"7z\xbc\xaf", "application", "octet-stream", filename="a.7z")
    message.add_attachment(forwarded, filename="Письмо от 12.03")
    extraction = read(message.as_bytes(), "a.eml")
    assert extraction.text.startswith("From: Анна Ветрова <anna@example.org>\nSubject: Реестр\n")
    assert extraction.text.count("Смотрите вложение") == 1
    assert f"## Attachment: Реестр.xls\n\n{TABLE}" in extraction.text
    assert "Пересланное письмо" in extraction.text
    assert extraction.unread == ("attachment 2 (a 7z archive is not read; unpack it, or pack it as ZIP)",)


@pytest.mark.parametrize("charset", ["windows-1251", "utf-8", "x-unknown"])
def test_mail_in_bare_bytes_with_a_wrong_charset(charset):
    message = f"Subject: Договор для Ветровой Анны\nContent-Type: text/plain; charset={charset}\n\n{TEXT}"
    text = read(message.encode("cp1251"), "a.eml").text
    assert "Subject: Договор для Ветровой Анны" in text
    assert "подписала Ветрова Анна" in text


def test_a_long_cell_is_read():
    assert read(f'а;б\n1;"{"слово " * 25_000}конец"'.encode(), "a.csv").text.endswith("слово конец |\n")


def test_utf8_with_a_stray_control_character_is_read():
    assert read(f"{TEXT}\x0f".encode(), "a.txt").text == f"{TEXT}\x0f"


def test_mail_in_utf8_that_names_another_charset():
    message = f"Content-Type: text/plain; charset=iso-8859-1\n\n{TEXT}"
    assert "подписала Ветрова Анна" in read(message.encode(), "a.eml").text
