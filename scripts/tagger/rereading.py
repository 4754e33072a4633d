"""A labelled document, saved as a file and read back, so that it has the marks that our readers leave."""

import random
import re
import textwrap
from collections import defaultdict
from difflib import SequenceMatcher
from io import BytesIO
from itertools import groupby

import pypdfium2
from openpyxl import Workbook
from PIL import ImageFilter
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from variations import EITHER, Piece, Pieces

from pii_ingest.extract import Reading, extract

_WORD = re.compile(r"[^\W_]+")
_FONT = "DejaVuSans"
_LINES_A_PAGE = 60


def _lines(text: str) -> list[str]:
    return [line.strip("| #") for line in text.replace("<br>", " ").splitlines() if "---" not in line]


def _pdf(text: str, columns: int) -> bytes:
    registerFont(TTFont(_FONT, f"{_FONT}.ttf"))
    width = random.randint(70, 88) // columns
    lines = [part for line in _lines(text) for part in textwrap.wrap(line.replace("|", " "), width) or [""]]
    height = min(_LINES_A_PAGE, len(lines) // columns + 1)
    canvas = Canvas(output := BytesIO())
    canvas.setFont(_FONT, 9)
    for number, line in enumerate(lines[: height * columns]):
        canvas.drawString(40 + 270 * (number // height), 800 - 12.5 * (number % height), line)
    canvas.save()
    return output.getvalue()


def in_pdf_columns(text: str) -> str:
    return extract(_pdf(text, columns=2), "file.pdf", Reading()).text


def as_a_poor_scan(text: str) -> str:
    picture = pypdfium2.PdfDocument(_pdf(text, columns=1))[0].render(scale=1.6, grayscale=True).to_pil()
    picture.filter(ImageFilter.GaussianBlur(random.uniform(0.4, 0.8))).save(output := BytesIO(), "JPEG")
    return extract(output.getvalue(), "file.jpg", Reading()).text


def in_merged_cells(text: str) -> str:
    book = Workbook()
    for row, line in enumerate(_lines(text), 1):
        column = random.choice((1, 1, 2))
        for part in re.split(r"\||(?<=:) |\t", line):
            last = column + random.randint(0, 3)
            book.active.cell(row, column, part.strip(" =") or None)
            book.active.merge_cells(None, row, column, row, last)
            column = last + 1
    book.save(output := BytesIO())
    return extract(output.getvalue(), "file.xlsx", Reading()).text


def _owners(pieces: Pieces, read: list[str]) -> list[int | None]:
    """The piece that each read word comes from, or None where that is not plain."""
    written = [(word, at) for at, piece in enumerate(pieces) for word in _WORD.findall(piece.text)]
    holders = defaultdict(list)
    for word, at in written:
        holders[word].append(at)
    owners: list[int | None] = []
    matcher = SequenceMatcher(None, [word for word, _ in written], read, autojunk=False)
    for action, start, end, read_start, read_end in matcher.get_opcodes():
        for step, word in enumerate(read[read_start:read_end]):
            in_place = action == "equal" or end - start == read_end - read_start
            likely = [written[start + step][1]] if in_place else holders[word]
            owners.append(likely[0] if len({pieces[at].type for at in likely}) == 1 else None)
    return owners


def relabelled(pieces: Pieces, read: str) -> Pieces:
    """The text that a reader gave, with the labels of the one that was written."""
    words, result, position = list(_WORD.finditer(read)), [], 0
    owners = _owners(pieces, [word[0] for word in words])
    for owner, group in groupby(zip(owners, words, strict=True), lambda pair: pair[0]):
        if type_ := EITHER if owner is None else pieces[owner].type:
            run = [word for _, word in group]
            start, end = run[0].start(), run[-1].end()
            result += [Piece(read[position:start], ""), Piece(read[start:end], type_)]
            position = end
    return [*result, Piece(read[position:], "")]
