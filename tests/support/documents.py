"""Small documents of each format, built for the tests of the readers."""

import subprocess
import textwrap
import zipfile
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from pii_ingest.extract import Limits, Reading, extract
from pii_ingest.extract.readers import libreoffice
from support.acts import font

SIDEBAR = {
    "Контакты": ["+7 912 555-01-42", "vetrova@example.org", "Казань"],
    "Навыки": ["Налоговый учёт", "Расчёт зарплаты", "Отчётность по МСФО", "Excel"],
    "Языки": ["Русский", "Английский"],
}
CAREER = {
    "Опыт работы": [
        "ООО «Северный луг», главный бухгалтер",
        "Вела учёт трёх юридических лиц, готовила отчётность и прошла две проверки без доначислений.",
        "АО «Речной склад», бухгалтер",
        "Отвечала за расчёты с поставщиками, сверки и закрытие месяца, перевела архив в электронный вид.",
    ],
    "Образование": ["Казанский федеральный университет, экономический факультет, диплом с отличием"],
}


def read(data, name="file", limits=None, **options):
    return extract(data, name, Reading(limits=Limits(**limits or {}), **options))


def pdf(*pages, **options):
    """Each page is a function that draws on a canvas, or a text."""
    output = BytesIO()
    canvas = Canvas(output, **options)
    for page in pages:
        canvas.setFont(font(), 12)
        if callable(page):
            page(canvas)
        else:
            for number, line in enumerate(page.splitlines()):
                canvas.drawString(60, 780 - 15 * number, line)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def two_column_resume(by_line):
    strings = []
    for x, width, sections in ((40, 24, SIDEBAR), (230, 48, CAREER)):
        y = 740
        for title, paragraphs in sections.items():
            for line in [title, *(line for text in paragraphs for line in textwrap.wrap(text, width))]:
                strings.append((x, y, line))
                y -= 15
            y -= 15

    def draw(canvas):
        canvas.drawString(40, 790, "Ветрова Анна Сергеевна, главный бухгалтер")
        for string in sorted(strings, key=lambda string: -string[1]) if by_line else strings:
            canvas.drawString(*string)

    return pdf(draw)


def zipped(parts):
    output = BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    output = BytesIO()
    document.save(output)
    return output.getvalue()


def converted(data, name, suffix, folder):
    """As LibreOffice saves it in another format."""
    (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [libreoffice.program(), profile, "--headless", "--convert-to", suffix, name]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / name).with_suffix(f".{suffix}").read_bytes()
