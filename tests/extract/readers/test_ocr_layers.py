"""Another program's OCR layer is read only where the scan still shows its words."""

import pytest
from PIL import ImageDraw, ImageOps
from reportlab.lib.utils import ImageReader

from support import needs
from support.documents import pdf, read
from support.pages import changed, redacted, rendered

pytestmark = needs.font
SIZE = (300, 100)
WORDS = {"Скидка:": 20, "37": 80, "пунктов": 100, "от": 160, "цены": 180, "товара": 220}
# A page of few words would be recognised anew.
TERMS = ["срок и цена не меняются до конца года, а товар идёт со склада в срок"] * 4
WHOLE, WITHOUT = (
    [*line.split(), *" ".join(TERMS).split()] for line in (" ".join(WORDS), "Скидка: от цены товара")
)


def layer(canvas, mode=0, shift=0):
    for word, x in WORDS.items():
        canvas.drawString(x, 50 + shift, word, mode=mode)
    canvas.setFontSize(6)
    for number, line in enumerate(TERMS):
        canvas.drawString(20, 34 - 9 * number + shift, line, mode=mode)


def searchable(shade=None, right=155, is_under=False, quarters=0, shift=0, retouch=lambda picture: picture):
    picture = rendered(pdf(layer, pagesize=SIZE), dpi=216).convert("RGB")
    if shade:
        ImageDraw.Draw(picture).rectangle([3 * edge for edge in (78, 40, right, 53)], shade)

    def draw(canvas):
        canvas.translate(150, 150)
        canvas.rotate(90 * quarters)
        canvas.translate(-150, -50)
        if is_under:
            layer(canvas, 0, shift)
        canvas.drawImage(ImageReader(retouch(picture)), 0, 0, *SIZE)
        if not is_under:
            layer(canvas, 3, shift)

    return pdf(draw, pagesize=(300, 300), cropBox=(100, 0, 200, 300) if quarters % 2 else (0, 100, 300, 200))


@pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
@pytest.mark.parametrize("is_under", [False, True])
@pytest.mark.parametrize("shade", ["black", "white", "orange"])
def test_words_that_were_painted_over_are_left_out_and_told_of(shade, is_under, engine):
    extraction = read(searchable(shade, is_under=is_under), pdf_engine=engine)
    assert extraction.text.split() == WITHOUT
    assert "text hidden under a box on page 1" in extraction.unread


@pytest.mark.parametrize(("drawn", "shown"), [(0, 90), (1, 90), (2, 0), (3, 270)])
def test_however_the_page_is_turned(drawn, shown):
    data = changed(searchable("black", quarters=drawn), lambda writer: writer.pages[0].rotate(shown))
    assert read(data).text.split() == WITHOUT


def test_a_word_that_is_half_blacked_out_goes_whole():
    assert read(searchable("black", right=125)).text.split() == WITHOUT


@pytest.mark.parametrize("options", [{}, {"retouch": ImageOps.invert}, {"shift": 40}])
def test_a_clean_scan_white_letters_and_a_layer_that_does_not_fit_lose_nothing(options):
    extraction = read(searchable(**options))
    assert (extraction.text.split(), extraction.unread) == (WHOLE, ("1 picture",))


@needs.tesseract
def test_a_redacted_copy_lacks_them_too():
    assert redacted(searchable("black")).layers()[0].split()[:4] == WITHOUT[:4]
