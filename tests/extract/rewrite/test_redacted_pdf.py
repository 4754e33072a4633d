"""Redacted copies of typed PDFs.

The surest test for a leak: two files that differ only in a secret must give the very same copy.
"""

import shutil
import subprocess
from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from PIL import ImageChops
from pypdf import PdfReader
from pypdf.annotations import FreeText, Text
from pypdf.generic import NameObject, RectangleObject, TextStringObject

from pii_ingest import ExtractError, Options
from pii_ingest.extract import extract
from pii_ingest.extract.rewrite.redacted import glyphs
from pii_ingest.extract.rewrite.redacted.painting import LABEL_COLOUR
from pii_ingest.jobs.copies import make_copy
from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import prepare
from pii_ingest.mask.errors import LeakError
from support import acts, needs, pages
from support.command import pii_ingest
from support.documents import pdf
from support.pages import changed, ink, redacted, rendered

pytestmark = needs.font
# Digits are all as wide, so either number takes the same room.
NUMBERS = ("4509 123456", "7318 902817")


def plain(canvas, number):
    canvas.drawString(60, 780, f"Предъявлен паспорт {number}, сумма 274 400,00")


def wrapped(canvas, number):
    canvas.drawString(60, 780, f"Предъявлен паспорт {number[:4]}")
    canvas.drawString(60, 765, f"{number[5:]}, сумма 274 400,00")


def in_fake_bold(canvas, number):
    plain(canvas, number)
    canvas.translate(0.4, 0)
    plain(canvas, number)


def with_a_shadow(canvas, number):
    pages.with_a_shadow(canvas, f"Предъявлен паспорт {number}, сумма 274 400,00")


def sideways(canvas, number):
    canvas.translate(842, 100)
    canvas.rotate(90)
    plain(canvas, number)


def in_a_form_object(canvas, number):
    canvas.beginForm("inner")
    canvas.setFont(acts.font(), 12)
    plain(canvas, number)
    canvas.endForm()
    canvas.translate(30, 100)
    canvas.scale(0.8, 0.8)
    canvas.doForm("inner")


def in_a_clipped_form_object(canvas, number):
    canvas.beginForm("inner", 0, 770, 450, 800)
    canvas.setFont(acts.font(), 12)
    plain(canvas, number)
    canvas.drawString(60, 740, f"срезано {number}")
    canvas.endForm()
    canvas.translate(30, -100)
    canvas.doForm("inner")


def in_a_watermark(canvas, number):
    canvas.drawString(60, 780, "Итого сумма 274 400,00")
    canvas.translate(60, 700)
    canvas.rotate(40)
    canvas.drawString(0, 0, f"Копия: паспорт {number}")


def in_a_field(canvas, number):
    canvas.drawString(60, 780, "Итого сумма 274 400,00")
    canvas.drawString(60, 705, "Паспорт")
    canvas.acroForm.textfield(name="f", value=number, x=130, y=700, height=20)


def in_a_cell_merged_down(canvas, number):
    canvas.grid([60, 260, 460], [800, 780, 740])
    canvas.line(260, 760, 460, 760)
    for x, y, text in [(65, 785, "Документ"), (265, 785, "Оплата"), (65, 765, f"паспорт {number}")]:
        canvas.drawString(x, y, text)
    canvas.drawString(265, 765, "сумма 274 400,00")
    canvas.drawString(265, 745, "пеня 1 200,00")


def under_a_picture(canvas, number):
    canvas.drawString(60, 780, f"Итого сумма 274 400,00        {number[5:]}         рублей")
    pages.photo(canvas, 1, 235, 750)


@pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
@pytest.mark.parametrize(
    "draw",
    [
        plain,
        wrapped,
        in_fake_bold,
        with_a_shadow,
        sideways,
        in_a_form_object,
        in_a_clipped_form_object,
        in_a_watermark,
        in_a_field,
        in_a_cell_merged_down,
        under_a_picture,
    ],
)
def test_nothing_of_a_value_is_in_the_copy(draw, engine):
    first, second = (redacted(pdf(lambda canvas, n=n: draw(canvas, n)), pdf_engine=engine) for n in NUMBERS)
    assert first.data == second.data
    assert "сумма 274 400,00" in first.layers()[0]
    assert first.layers()[0].count("{{PASSPORT_1}}") == (draw not in (in_a_watermark, under_a_picture))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_and_cropped_page_looks_as_it_did_but_for_its_values(rotation):
    def turn(writer):
        writer.pages[0].cropbox = RectangleObject((30, 720, 500, 810))
        writer.pages[0].rotate(rotation)

    sources = [changed(pdf(lambda canvas, n=n: plain(canvas, n)), turn) for n in NUMBERS]
    first, second = map(redacted, sources)
    assert first.data == second.data
    pictures = (rendered(data, dpi=200).convert("L") for data in (sources[0], first.data))
    before, after = (picture.rotate(rotation, expand=True).reduce(3) for picture in pictures)
    left, _, right, _ = ImageChops.difference(before, after).point(lambda step: step > 130).getbbox()
    assert before.size == after.size
    assert 150 < left < right < 235


def test_a_value_in_a_header_that_repeats_is_covered_on_every_page():
    def page(canvas, number, count):
        canvas.drawString(60, 810, f"Реестр, паспорт {number}")
        canvas.drawString(280, 30, f"Страница {count} из 4")
        canvas.grid([60, 160, 400], [760, 740, 720, 700])
        for y, cells in zip(
            (745, 725, 705), [("Номер", f"паспорт {number}"), (count, "болт"), (9, "гайка")], strict=True
        ):
            canvas.drawString(65, y, str(cells[0]))
            canvas.drawString(165, y, cells[1])

    first, second = (
        redacted(pdf(*(lambda canvas, n=n, count=count: page(canvas, n, count) for count in range(1, 5))))
        for n in NUMBERS
    )
    assert first.markdown.count("Реестр") < 4
    assert first.data == second.data
    for count, layer in enumerate(first.layers(), 1):
        assert layer.count("паспорт {{PASSPORT_1}}") == 2
        assert f"Страница {count} из 4" in layer
    assert not first.notices


@pytest.mark.parametrize(
    "draw", [pages.photo, pages.signature, pages.spaced_digits, pages.qr_code, pages.bar_code]
)
def test_pictures_and_drawings_are_covered_and_counted(draw):
    def page(canvas):
        canvas.drawString(60, 740, "Руководитель")
        canvas.grid([50, 250, 450], [800, 680, 660])
        canvas.roundRect(50, 600, 400, 40, 5)
        draw(canvas, 1)

    copy, kept = redacted(pdf(page)), redacted(pdf(page), keep_pictures=True)
    inside, layout = (255, 46, 445, 158), (40, 30, 252, 260)
    assert copy.notices == {"copy-covered-pictures": 1}
    assert ink(copy.picture(), inside) == 0
    assert ink(copy.picture(), layout) == pytest.approx(ink(rendered(pdf(page)), layout), rel=0.35)
    is_code = draw in (pages.qr_code, pages.bar_code)
    assert (ink(kept.picture(), inside) == 0) is is_code
    assert kept.notices == {"copy-covered-pictures" if is_code else "copy-kept-pictures": 1}


def test_a_picture_that_is_only_a_clipping_path_is_covered_and_words_across_it_stay():
    def page(canvas):
        canvas.drawString(300, 730, "Директор")
        path = canvas.beginPath()
        path.circle(330, 735, 45)
        canvas.clipPath(path, stroke=0)
        canvas.setFillGray(0.2, 0.5)
        canvas.rect(0, 0, 595, 842, stroke=0, fill=1)

    picture = redacted(pdf(page)).picture()
    assert ink(picture, (280, 55, 380, 98)) == 0
    assert ink(picture, (300, 102, 360, 113)) > 0.15


def test_a_field_that_shows_something_else_than_its_value_is_covered():
    def set_value(writer):
        writer.pages[0]["/Annots"][0].get_object()[NameObject("/V")] = TextStringObject("-")

    first, second = (
        redacted(changed(pdf(lambda canvas, n=n: in_a_field(canvas, n)), set_value)) for n in NUMBERS
    )
    assert first.data == second.data
    assert first.notices == {"copy-covered-words": 1}


def test_the_copy_has_none_of_the_sources_parts():
    def add(writer):
        writer.add_metadata({"/Author": "Vetrova"})
        writer.add_outline_item(title="Vetrova", page_number=0)
        writer.add_attachment("list.txt", "Ветрова Анна Сергеевна".encode())
        writer.add_annotation(0, Text(rect=(0, 0, 30, 30), text="Спросить Ветрову А. С."))
        writer.add_annotation(0, FreeText(rect=(60, 500, 300, 520), text="anna@example.net"))
        writer.encrypt("", "owner", algorithm="AES-256")

    copy = redacted(changed(pdf(lambda canvas: in_a_field(canvas, NUMBERS[0])), add))
    reader = PdfReader(BytesIO(copy.data), strict=True)
    assert set(reader.trailer) == {"/Size", "/Root"}
    assert set(reader.root_object) == {"/Type", "/Pages"}
    assert set(reader.pages[0]) == {"/Type", "/Parent", "/MediaBox", "/Contents", "/Resources"}
    assert copy.layers() == ["Итого сумма 274 400,00 Паспорт {{PASSPORT_1}} user1@example.com"]
    assert "copy-without-extras" in copy.notices


def test_the_text_layer_holds_any_characters():
    words = [
        "".join(map(chr, range(start, start + 16)))
        for start in (*range(0x410, 0x450, 16), 0x3B1, 0x561, 0x10D0)
    ]
    lines = [
        *words,
        *map(str.upper, words[4:6]),
        *(" ".join(map(chr, range(at, at + 32))) for at in (0x2200, 0x2220, 0x21, 0x41)),
    ]
    copy = redacted(pdf("\n".join(lines)))
    assert copy.layers()[0].split() == copy.markdown.split()


@pytest.mark.parametrize(("after", "is_widened"), [("", True), (" — со слов", False)])
def test_the_box_of_a_short_value_takes_blank_paper_for_its_label(after, is_widened):
    def draw(canvas):
        canvas.drawString(60, 780, "Фамилия:")
        canvas.drawString(130, 780, f"Ли{after}")

    source = pdf(draw)
    colours = [colour for _, colour in redacted(source).picture().crop((155, 52, 165, 64)).getcolors()]
    assert (LABEL_COLOUR in colours) == is_widened


def test_a_dense_page_is_small():
    copy = redacted(acts.drawn(acts.rows(70), acts.Style(rules="hv")))
    assert len(copy.data) / len(copy.layers()) < 150_000


def copy_with(change):
    data, masking = pdf(lambda canvas: plain(canvas, NUMBERS[0])), Masking(prepare(Options(ner=False)))
    extraction = extract(data, "a.pdf", masking.prepared.reading)
    return make_copy(data, "a.pdf", extraction, change(masking.mask(extraction.text).masked), masking)


def test_the_gate_reads_the_finished_text_layer():
    with pytest.raises(LeakError, match="PASSPORT value in the text of the masked copy"):
        copy_with(lambda masked: replace(masked, replacements=[]))


def test_a_value_with_no_box_fails_the_file(monkeypatch):
    monkeypatch.setattr(glyphs, "_NEAR", 0)
    with pytest.raises(ExtractError, match="line 1 has no place on the page"):
        copy_with(lambda masked: masked)


def test_a_pdf_that_cannot_be_drawn_says_why_it_has_no_copy(monkeypatch):
    def refuse(*_, **__):
        raise pypdfium2.PdfiumError("cannot")

    monkeypatch.setattr(pypdfium2, "PdfDocument", refuse)
    with pytest.raises(ExtractError, match="too damaged to be drawn"):
        copy_with(lambda masked: masked)


def test_a_run_writes_the_copy_and_never_takes_it_for_an_input(tmp_path):
    shutil.copy(needs.SAMPLES / "resume.pdf", tmp_path)
    assert "covered in the copy: 1" in pii_ingest("run", tmp_path, "--keep-format").err
    assert "0 masked, 1 unchanged" in pii_ingest("run", tmp_path, "--keep-format").err
    assert {path.name for path in tmp_path.glob("*.pdf")} == {"resume.pdf", "resume.masked.pdf"}


@pytest.mark.skipif(not (shutil.which("qpdf") and shutil.which("pdftotext")), reason="needs qpdf and Poppler")
def test_other_programs_read_the_copy(tmp_path):
    path = tmp_path / "copy.pdf"
    path.write_bytes(redacted(pdf(lambda canvas: plain(canvas, NUMBERS[0]), "")).data)
    subprocess.run(["qpdf", "--check", path], check=True, capture_output=True)
    text = subprocess.run(["pdftotext", path, "-"], check=True, capture_output=True).stdout.decode()
    assert text.split() == "Предъявлен паспорт {{PASSPORT_1}}, сумма 274 400,00".split()
