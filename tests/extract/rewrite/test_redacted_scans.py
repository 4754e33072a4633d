"""Redacted copies of pictures and of scanned PDFs."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from pii_ingest import ExtractError, Options
from pii_ingest.extract import extract
from pii_ingest.extract.ocr import tesseract
from pii_ingest.jobs.copies import make_copy
from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import prepare
from pii_ingest.mask.errors import LeakError
from support import needs, pages
from support.documents import pdf, read
from support.pages import ink, redacted, saved_as, scan

pytestmark = [needs.font, needs.tesseract]
LINES = ["Справку получила Ветрова Анна Сергеевна", "Средняя зарплата составляет 81 050,00 рублей"]
PICTURES = (0, 400, 2480, 800)  # in pixels of the scan


def letter():
    def draw(canvas):
        for number, line in enumerate(LINES):
            canvas.drawString(60, 800 - 18 * number, line)
        for x, picture in zip(
            (60, 200, 320, 420), (pages.signature, pages.photo, pages.qr_code, pages.bar_code), strict=True
        ):
            picture(canvas, 1, x, 665)

    return scan(pdf(draw), height=200)


def assert_only_the_name_is_gone(picture):
    text = read(saved_as("PNG", picture)).text
    assert "Справку получила" in text
    assert LINES[1] in text
    assert not any(word in text for word in ("Ветрова", "Анна", "Сергеевна"))


def test_a_crooked_photo_on_its_side_loses_its_values_its_pictures_and_its_exif():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Vetrova"  # turn it to show it; the author
    crooked = letter().rotate(1.5, Image.Resampling.BICUBIC, fillcolor=255)
    copy = redacted(saved_as("JPEG", crooked.rotate(90, expand=True), exif=exif, comment="Vetrova"), "a.jpg")
    assert (copy.picture().size, copy.data[:2]) == (crooked.size, b"\xff\xd8")
    assert not Image.open(BytesIO(copy.data)).getexif()
    assert b"Vetrova" not in copy.data
    assert ink(copy.picture(), PICTURES) == 0
    assert copy.notices["copy-covered-pictures"] == 4
    assert_only_the_name_is_gone(copy.picture())


def test_pictures_are_kept_on_request_but_codes_are_not():
    copy = redacted(saved_as("PNG", letter()), "a.png", keep_pictures=True)
    assert ink(copy.picture(), (0, 400, 1200, 800)) == ink(letter(), (0, 400, 1200, 800))
    assert ink(copy.picture(), (1250, 400, 2480, 800)) == 0
    assert copy.notices["copy-kept-pictures"] == 2


def test_a_scan_upside_down_in_a_pdf_is_not_read_twice(monkeypatch):
    picture = ImageReader(letter().crop((0, 0, 2480, 350)).rotate(180))
    data = pdf(lambda canvas: canvas.drawImage(picture, 0, 0, 595, 84), pagesize=(595, 84))
    calls, recognise = [], tesseract.recognise
    monkeypatch.setattr(tesseract, "recognise", lambda image: calls.append(1) or recognise(image))
    copy = redacted(data)
    assert len(calls) == 1
    assert sorted(copy.layers()[0].split()) == sorted(copy.markdown.split())
    assert_only_the_name_is_gone(copy.picture(dpi=300).rotate(180))


def test_a_scan_with_another_programs_ocr_layer_keeps_only_what_both_readings_agree_on():
    lines = [*LINES, *["Стороны подписали акт и не имеют претензий друг к другу"] * 6]

    def typed(canvas, mode):
        for number, line in enumerate(lines):
            canvas.drawString(60, 170 - 18 * number, line, mode=mode)

    def printed(canvas):
        typed(canvas, 0)
        canvas.drawString(60, 15, "Ершов Олег Львович")  # the layer has something else here

    picture = ImageReader(scan(pdf(printed, pagesize=(595, 200)), height=200))

    def searchable(canvas):
        canvas.drawImage(picture, 0, 0, 595, 200)
        typed(canvas, 3)
        canvas.drawString(60, 15, "срок один месяц", mode=3)

    copy = redacted(pdf(searchable, pagesize=(595, 200)))
    assert ink(copy.picture(), (0, 172, 595, 200)) == 0
    assert_only_the_name_is_gone(copy.picture(dpi=300))


def test_every_page_of_a_tiff_and_no_other_picture_of_several_frames():
    first, second = (scan(pdf(line), height=80).crop((200, 150, 1600, 330)) for line in LINES)
    copy = redacted(saved_as("TIFF", first, save_all=True, append_images=[second]), "a.tif")
    assert Image.open(BytesIO(copy.data)).n_frames == 2
    assert LINES[1] in read(copy.data).text
    with pytest.raises(ExtractError, match="several frames"):
        redacted(saved_as("PNG", first, save_all=True, append_images=[second]), "a.png")


def test_the_gate_reads_the_finished_picture():
    data, masking = saved_as("WEBP", scan(pdf(LINES[0]))), Masking(prepare(Options(ner=False)))
    extraction = extract(data, "a.webp", masking.prepared.reading)
    unmasked = replace(masking.mask(extraction.text).masked, replacements=[])
    with pytest.raises(LeakError, match="PERSON value in the picture of the masked copy"):
        make_copy(data, "a.webp", extraction, unmasked, masking)
