from concurrent.futures import ThreadPoolExecutor

import pytest
from pypdf.annotations import Link, Text

from pii_ingest.extract import ExtractError
from support import acts, needs
from support.documents import CAREER, SIDEBAR, pdf, read, two_column_resume
from support.pages import changed

pytestmark = needs.font
ENGINES = pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
NAME = "Ветрова Анна Сергеевна"
IN_ORDER = " ".join(" ".join([title, *lines]) for title, lines in (SIDEBAR | CAREER).items())


@ENGINES
@pytest.mark.parametrize("by_line", [False, True])
def test_a_two_column_resume_reads_column_by_column(by_line, engine):
    assert IN_ORDER in " ".join(read(two_column_resume(by_line), pdf_engine=engine).text.split())


@needs.chromium
def test_two_column_resumes_from_a_browser():
    side, main = (
        "".join(f"<h3>{title}</h3><p>{'<p>'.join(lines)}" for title, lines in sections.items())
        for sections in (SIDEBAR, CAREER)
    )
    bodies = [
        f"<div style='display:flex;gap:30px'><div style='width:30%'>{side}</div><div>{main}</div></div>",
        f"<table rules=all cellpadding=6><tr valign=top><td width=200>{side}<td>{main}</table>",
        f"<div style='columns:2;text-align:justify'>{side}{main}</div>",
    ]
    for data in acts.printed_by_chromium(*(f"<meta charset=utf-8><h1>{NAME}</h1>{body}" for body in bodies)):
        assert IN_ORDER in " ".join(read(data).text.split())


def test_justified_prose_and_lists_are_not_tables():
    def draw(canvas):
        canvas.drawString(60, 780, "стороны обязуются хранить сведения", wordSpace=14)
        canvas.drawString(60, 765, "которые становятся известны каждой", wordSpace=13)
        for number in range(1, 8):
            canvas.drawString(60, 740 - 15 * number, f"{number}.")
            canvas.drawString(95, 740 - 15 * number, "Передать товар")

    text = read(pdf(draw), pdf_mode="layout").text
    assert "|" not in text
    assert "7. Передать товар" in text


@ENGINES
@pytest.mark.parametrize("mode", ["auto", "layout", "stream"])
def test_a_hyphen_at_a_line_end_is_kept(mode, engine):
    text = read(
        pdf("Подписала Констан-\nтинова, тел. 8-912-\n555-01-42"), pdf_mode=mode, pdf_engine=engine
    ).text
    assert text == "Подписала Констан-\nтинова, тел. 8-912-\n555-01-42\n"


@ENGINES
@pytest.mark.parametrize("pieces", [[NAME], NAME], ids=["by line", "by letter"])
def test_fake_bold_does_not_double_letters(pieces, engine):
    def draw(canvas):
        x = 60
        for piece in pieces:
            canvas.drawString(x, 700, piece)
            canvas.drawString(x + 0.3, 700, piece)
            x += canvas.stringWidth(piece)

    assert read(pdf(draw), pdf_engine=engine).text == f"{NAME}\n"


@ENGINES
@pytest.mark.parametrize("angle", [90, 180, 270])
def test_text_that_runs_sideways(angle, engine):
    def draw(canvas):
        canvas.translate(300, 400)
        canvas.rotate(angle)
        canvas.drawString(0, 0, NAME)
        canvas.drawString(0, -15, "счёт №5от банка")

    text = read(pdf(draw), pdf_engine=engine, pdf_mode="layout").text
    assert text == f"{NAME}\nсчёт №5от банка\n"


@ENGINES
def test_a_form_value_stands_beside_its_label(engine):
    def draw(canvas):
        canvas.drawString(60, 705, "Фамилия:")
        canvas.acroForm.textfield(name="f1", value="Vetrova", x=130, y=700, height=20)

    assert "Фамилия: Vetrova" in read(pdf(draw), pdf_engine=engine).text


def test_annotations_links_and_attachments():
    def add(writer):
        writer.add_annotation(0, Text(rect=(0, 0, 9, 9), text="Спросить у Ветровой"))
        writer.add_annotation(0, Link(rect=(0, 0, 9, 9), url="mailto:vetrova@example.org"))
        writer.add_attachment("list.csv", "Имя;Город\nАнна;Казань".encode())
        writer.add_attachment("sign.sig", b"\x30\x82")

    extraction = read(changed(pdf("Договор"), add))
    for piece in ("Спросить у Ветровой", "vetrova@example.org", "| Анна | Казань |"):
        assert piece in extraction.text
    assert extraction.unread == ("1 signature",)


@ENGINES
def test_passwords(engine):
    open_to_all = changed(pdf(NAME), lambda writer: writer.encrypt("", "owner", algorithm="AES-256"))
    locked = changed(pdf(NAME), lambda writer: writer.encrypt("пароль", algorithm="AES-256"))
    assert NAME in read(open_to_all, pdf_engine=engine).text
    assert NAME in read(locked, pdf_engine=engine, passwords=("other", "пароль")).text
    with pytest.raises(ExtractError, match=r"password; give it with Options\.password_file"):
        read(locked, pdf_engine=engine)
    with pytest.raises(ExtractError, match=r"none in Options\.password_file fits"):
        read(locked, pdf_engine=engine, passwords=("other",))


def test_pdfminer_reads_what_pdfium_cannot(monkeypatch):
    import pypdfium2

    def refuse(*_, **__):
        raise pypdfium2.PdfiumError("cannot")

    monkeypatch.setattr(pypdfium2, "PdfDocument", refuse)
    assert NAME in read(pdf(NAME)).text


def test_many_threads_read_at_once():
    data = acts.drawn(acts.rows(40), acts.Style(rules="hv"))
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: read(data).text, range(30))) == {read(data).text}


def test_a_blank_page_is_no_fault():
    extraction = read(pdf(NAME, "", "Конец"))
    assert extraction.text.split() == [*NAME.split(), "Конец"]
    assert not extraction.ocr
