"""Writes a PDF of pictures, each under an invisible text. It has no other parts, and no dates or ids."""

import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby, pairwise

from .compression import Compressed
from .records import Mark

_CATALOG, _PAGES, _FONTS = 1, 2, 3
# The text is never seen, so any standard font will do, with a table of what its codes stand for.
_CODES = [*range(33, 127), *range(161, 173), *range(174, 256)]
_SPACE, _ADVANCE, _DESCENT = 32, 0.6, 0.2


class PdfWriter:
    """A page is written as soon as it is added."""

    def __init__(self) -> None:
        self._file = BytesIO()
        self._file.write(b"%PDF-1.5\n%\xe2\xe3\xcf\xd3\n")
        self._offsets = dict.fromkeys((_CATALOG, _PAGES, _FONTS), 0)
        self._pages: list[int] = []
        self._characters: dict[str, int] = {}

    def _add(self, entries: str, stream: bytes | None = None, number: int = 0) -> int:
        number = number or len(self._offsets) + 1
        self._offsets[number] = self._file.tell()
        if stream is None:
            self._file.write(f"{number} 0 obj\n<<{entries}>>\nendobj\n".encode())
        else:
            self._file.write(f"{number} 0 obj\n<<{entries}/Length {len(stream)}>>\nstream\n".encode())
            self._file.writelines([stream, b"\nendstream\nendobj\n"])
        return number

    def _add_text(self, text: str) -> int:
        return self._add("/Filter/FlateDecode", zlib.compress(text.encode()))

    def _shown(self, text: str) -> Iterator[str]:
        places = (self._characters.setdefault(char, len(self._characters)) for char in text)
        for font, same in groupby(places, key=lambda place: place // len(_CODES)):
            yield f"/F{font} 1 Tf<{bytes(_CODES[place % len(_CODES)] for place in same).hex()}>Tj"

    def _text_layer(self, marks: list[Mark], across: float, down: float, height: float) -> Iterator[str]:
        """`across` and `down` are the points in a pixel."""
        for mark, following in pairwise([*marks, None]):
            assert mark
            (top_x, top_y), _, (end_x, end_y), (x, y) = (
                (x * across, height - y * down) for x, y in mark.quad
            )
            length, up_x, up_y = _ADVANCE * len(mark.text), top_x - x, top_y - y
            matrix = (
                (end_x - x) / length,
                (end_y - y) / length,
                up_x,
                up_y,
                x + _DESCENT * up_x,
                y + _DESCENT * up_y,
            )
            yield " ".join(f"{number:.2f}" for number in matrix) + " Tm"
            for index, word in enumerate(mark.text.split(" ")):
                yield from ("( )Tj",) * bool(index)
                yield from self._shown(word)
            if following and not following.goes_on:
                yield "( )Tj"

    def add_page(
        self, points: tuple[float, float], pixels: tuple[int, int], picture: Compressed, marks: Iterable[Mark]
    ) -> None:
        width, height = points
        image = self._add(
            f"/Type/XObject/Subtype/Image/Width {pixels[0]}/Height {pixels[1]}{picture.entries}", picture.data
        )
        said = [mark for mark in marks if mark.text.strip()]
        layer = "\n".join(self._text_layer(said, width / pixels[0], height / pixels[1], height))
        contents = self._add_text(f"q {width:.3f} 0 0 {height:.3f} 0 0 cm/Page Do Q BT 3 Tr\n{layer}\nET")
        self._pages.append(
            self._add(
                f"/Type/Page/Parent {_PAGES} 0 R/MediaBox[0 0 {width:.3f} {height:.3f}]"
                f"/Contents {contents} 0 R/Resources<</XObject<</Page {image} 0 R>>/Font {_FONTS} 0 R>>"
            )
        )

    def _add_font(self, characters: list[str]) -> int:
        meanings = [(_SPACE, " "), *zip(_CODES, characters, strict=False)]
        table = "".join(
            f"1 beginbfchar<{code:02x}><{char.encode('utf-16-be', 'replace').hex()}>endbfchar\n"
            for code, char in meanings
        )
        to_unicode = self._add_text(
            "/CIDInit/ProcSet findresource begin 12 dict begin begincmap/CMapName/Text def/CMapType 2 def\n"
            f"1 begincodespacerange<00><ff>endcodespacerange\n{table}"
            "endcmap CMapName currentdict/CMap defineresource pop end end"
        )
        return self._add(
            f"/Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding/ToUnicode {to_unicode} 0 R"
        )

    def finish(self) -> bytes:
        characters = list(self._characters)
        starts = range(0, len(characters), len(_CODES))
        fonts = [self._add_font(characters[start : start + len(_CODES)]) for start in starts]
        self._add("".join(f"/F{index} {font} 0 R" for index, font in enumerate(fonts)), number=_FONTS)
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        self._add(f"/Type/Pages/Count {len(self._pages)}/Kids[{kids}]", number=_PAGES)
        self._add(f"/Type/Catalog/Pages {_PAGES} 0 R", number=_CATALOG)
        start, count = self._file.tell(), len(self._offsets) + 1
        table = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets.values())
        self._file.write(f"xref\n0 {count}\n0000000000 65535 f \n{table}".encode())
        self._file.write(
            f"trailer\n<</Size {count}/Root {_CATALOG} 0 R>>\nstartxref\n{start}\n%%EOF\n".encode()
        )
        return self._file.getvalue()
