import pytest
from PIL import Image, ImageChops
from reportlab.lib.utils import ImageReader

from pii_ingest.extract import ExtractError, system
from pii_ingest.extract.page import Page, PageWord
from pii_ingest.extract.readers.pdf.legibility import trusted_words
from support import acts, needs
from support.documents import pdf, read
from support.pages import changed, saved_as, scan

pytestmark = needs.font
TEXT = "Заявление принято от Ветровой Анны Сергеевны\nтелефон для связи указан в договоре"


def scanned_page(canvas):
    canvas.drawImage(ImageReader(scan(pdf(TEXT))), 0, 700, 595, 120)


@needs.tesseract
def test_each_page_is_judged_alone():
    extraction = read(pdf("Первая страница", scanned_page))
    assert extraction.text.split() == ["Первая", "страница", *TEXT.split()]
    assert extraction.ocr


@needs.tesseract
@pytest.mark.parametrize(("kind", "angle"), [("PNG", 0), ("WEBP", 0), ("JPEG", 180)])
def test_a_picture_whichever_way_up(kind, angle):
    assert read(saved_as(kind, scan(pdf(TEXT)).rotate(angle))).text == f"{TEXT}\n"


@needs.tesseract
def test_a_small_photo_with_a_shadow_across_it():
    picture = scan(pdf(TEXT)).reduce(4)
    shadow = Image.linear_gradient("L").rotate(90).resize(picture.size).point(lambda shade: 130 + shade // 3)
    assert read(saved_as("JPEG", ImageChops.multiply(picture, shadow))).text == f"{TEXT}\n"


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


@needs.tesseract
def test_a_scan_is_read_under_a_long_stamp_whose_words_stay_as_typed():
    stamp = [
        f"Документ подписан электронной подписью, сертификат 0l1I0O{n} действует до конца года"
        for n in range(7)
    ]

    def draw(canvas):
        canvas.drawImage(ImageReader(scan(pdf(TEXT))), 0, 0, 595, 120)
        canvas.setFontSize(4)
        for number, line in enumerate(stamp):
            canvas.drawString(60, 30 - 4.5 * number, line)

    assert read(pdf(draw, pagesize=(595, 120))).text.split() == " ".join([TEXT, *stamp]).split()


@needs.tesseract
def test_a_garbled_line_goes_to_ocr_and_the_others_stay_as_typed():
    lines = ["Стороны подписали акт 0l1I0O сверки и не имеют претензий"] * 4
    data = pdf("\n".join(["ПОКУПАТЕЛЬ ВЕТРОВА", *lines]))

    def spoil_the_font_table(writer):
        for font in writer.pages[0]["/Resources"]["/Font"].values():
            if table := font.get_object().get("/ToUnicode"):
                content = table.get_object().get_data()
                for letter in set("ПОКУПАТЕЛЬВЕТРОВА"):
                    content = content.replace(b"<%04X>" % ord(letter), b"<%04X>" % letter.encode("cp1251")[0])
                table.get_object().set_data(content)

    extraction = read(changed(data, spoil_the_font_table))
    assert extraction.text.split() == ["ПОКУПАТЕЛЬ", "ВЕТРОВА", *" ".join(lines).split()]
    assert extraction.ocr


def test_without_tesseract_the_message_names_the_pages_and_the_package(monkeypatch):
    monkeypatch.setattr(system, "NAME", "linux")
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
