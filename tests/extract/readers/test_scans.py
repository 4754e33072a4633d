from io import BytesIO

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from pii_ingest.extract import ExtractError
from pii_ingest.extract.page import Page, PageWord
from pii_ingest.extract.readers.pdf.legibility import trusted_words
from support import acts, needs
from support.documents import pdf, read

pytestmark = needs.font
TEXT = "Заявление принято от Ветровой Анны Сергеевны\nтелефон для связи указан в договоре"


def scan(data, height=120):
    """The top of the first page, at 300 dpi."""
    picture = pypdfium2.PdfDocument(data)[0].render(scale=300 / 72, grayscale=True).to_pil()
    return picture.crop((0, 0, picture.width, height * 300 // 72))


def saved_as(kind, picture, **options):
    output = BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def scanned_page(canvas):
    canvas.drawImage(ImageReader(scan(pdf(TEXT))), 0, 700, 595, 120)


@needs.tesseract
def test_each_page_is_judged_alone():
    extraction = read(pdf("Первая страница", scanned_page))
    assert extraction.text.split() == ["Первая", "страница", *TEXT.split()]
    assert extraction.ocr


@needs.tesseract
@pytest.mark.parametrize(("kind", "angle"), [("PNG", 0), ("JPEG", 180)])
def test_a_picture_whichever_way_up(kind, angle):
    assert read(saved_as(kind, scan(pdf(TEXT)).rotate(angle))).text == f"{TEXT}\n"


@needs.tesseract
def test_every_frame_of_a_tiff():
    data = saved_as(
        "TIFF", scan(pdf(TEXT)), save_all=True, append_images=[scan(pdf("Вторая страница заявления"))]
    )
    assert read(data).text.split() == [*TEXT.split(), "Вторая", "страница", "заявления"]


@needs.tesseract
def test_a_skewed_table_keeps_its_rows():
    picture = scan(acts.drawn(acts.rows(3), acts.Style(rules="hv", size=9)), height=200)
    text = read(saved_as("PNG", picture.rotate(1.5, Image.Resampling.BICUBIC, fillcolor=255))).text
    for _, name, _, date, *_ in acts.rows(3)[1:]:
        assert any(f"| {name} |" in line and date in line for line in text.splitlines())


@needs.tesseract
def test_a_picture_with_no_text_is_refused():
    with pytest.raises(ExtractError, match="only 1 illegible picture"):
        read(saved_as("PNG", Image.new("L", (200, 200), 255)))


def test_without_tesseract_the_message_names_the_pages_and_the_package(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ExtractError, match=r"pages 2, 4 can only be read by OCR.*tesseract-ocr-rus"):
        read(pdf("Текст", scanned_page, "Текст", scanned_page))
    with pytest.raises(ExtractError, match="tesseract-ocr-rus"):
        read(saved_as("PNG", scan(pdf(TEXT))))


@pytest.mark.parametrize(
    ("text", "is_nonsense"),
    [
        (TEXT, False),
        ("Skills: PostgreSQL, iOS, JavaScript, GitHub and café management", False),
        (TEXT.encode("cp1251").decode("latin-1"), True),
        (TEXT.encode().decode("cp1251", "ignore"), True),
        (TEXT.title().encode("koi8-r").decode("cp1251"), True),
        ("(cid:12)(cid:40) (cid:7)(cid:9)", True),
    ],
)
def test_a_text_layer_of_nonsense_needs_ocr(text, is_nonsense):
    page = Page([PageWord(0, 0, 1, 1, word, 0, False) for word in text.split()])
    assert trusted_words(page) == ([] if is_nonsense else page.words)
