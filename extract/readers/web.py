"""HTML. Banks save their statements as this and name them .xls."""

import re
from collections.abc import Iterable, Iterator

from .. import markdown
from ..errors import ExtractError
from ..records import Extraction, Reading, counted
from .archive import Element
from .recognition import Format, Sample
from .text import decode

_START = re.compile(
    rb"(?is)\W{0,20}(?:<\?xml.{0,200}?\?>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body"
    rb"|meta)\b"
)
_BLOCKS = frozenset(
    (
        "p div section article header footer main aside nav blockquote ul ol li dl dt dd pre hr form "
        "fieldset address caption title center figure tr td th option h1 h2 h3 h4 h5 h6"
    ).split()
)
_INVISIBLE = frozenset({"script", "style", "template"})
_MARKERS = {"li": "- ", **{f"h{level}": "#" * level + " " for level in range(1, 7)}}
_LEADS_OUT = re.compile(r"://|@|^\+?\d")
_WIDEST_SPAN = 1000
_SPACES = re.compile(r"[ \t\r\n]+")


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n *|\n +", "\n", text)).strip()


def _span(cell: Element, name: str) -> int:
    span = cell.get(name, "")
    return min(max(int(span), 1), _WIDEST_SPAN) if span.isdecimal() else 1


def _table(table: Element) -> str:
    rows: list[markdown.Row] = []
    covered_until: dict[int, int] = {}  # a column -> the first row that no cell above spans
    for number, row in enumerate(table.iter("tr")):
        column, filled = 0, {}
        for cell in row.iterchildren("td", "th"):
            while covered_until.get(column, 0) > number:
                column += 1
            if text := _tidy("".join(_inside(cell))).replace("\n\n", "\n"):
                filled[column] = text
            across, down = _span(cell, "colspan"), _span(cell, "rowspan")
            if down > 1:
                covered_until |= dict.fromkeys(range(column, column + across), number + down)
            column += across
        rows.append(filled)
    return markdown.sheet(rows)


def _letters(elements: Iterable[Element]) -> int:
    return sum(len("".join(text.split())) for element in elements for text in element.itertext())


def _is_plain_table(table: Element) -> bool:
    """Not one that lays out a page, nor one with text outside its cells."""
    if table.find(".//table") is not None:
        return False
    cells = [cell for row in table.iter("tr") for cell in row.iterchildren("td", "th")]
    return _letters([*cells, *table.iterfind("caption")]) == _letters([table])


def _element(element: Element, keep_lines: bool) -> str:
    tag = str(element.tag)
    if tag == "table" and _is_plain_table(element):
        captions = "".join(text for caption in element.iterfind("caption") for text in _inside(caption))
        return f"\n\n{captions}\n\n{_table(element)}\n\n"
    if tag == "br":
        return "\n"
    if tag == "input" and element.get("type") != "hidden":
        return f" {element.get('value', '')} "
    if tag in _INVISIBLE:
        return ""
    text = "".join(_inside(element, keep_lines or tag == "pre"))
    link = element.get("href", "").removeprefix("mailto:").removeprefix("tel:")
    if tag == "a" and _LEADS_OUT.search(link) and link not in text:
        text += f" ({link})"
    return f"\n\n{_MARKERS.get(tag, '')}{text.strip()}\n\n" if tag in _BLOCKS else text


def _inside(element: Element, keep_lines: bool = False) -> Iterator[str]:
    def spaced(text: str | None) -> str:
        return (text or "") if keep_lines else _SPACES.sub(" ", text or "")

    yield spaced(element.text)
    for child in element:
        yield _element(child, keep_lines)
        yield spaced(child.tail)


def from_html(html: str, reading: Reading) -> Extraction:
    import lxml.html

    reading.limits.check_cells(html.count("<td") + html.count("<TD"))
    # Whatever follows the closing tags is shown by browsers, but dropped by the parser.
    html = re.sub(r"(?i)</(?:html|body)\s*>", "", html.lstrip("\ufeff"))
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = lxml.html.document_fromstring(html.encode("utf-8", "replace") + b"<p>", parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise ExtractError(
            "HTML that is nested too deeply or damaged, and cannot be read to its end", code="damaged-html"
        )
    pictures = counted(len(root.findall(".//img")), "picture")
    objects = counted(len(list(root.iter("iframe", "object", "embed"))), "embedded object")
    return Extraction(_tidy("".join(_inside(root))) + "\n", pictures + objects)


def read(data: bytes, reading: Reading) -> Extraction:
    return from_html(decode(data), reading)


def _recognises(file: Sample) -> bool:
    return bool(_START.match(file.markup)) or (
        file.suffix in (".xls", ".doc") and b"<table" in file.head.lower()
    )


FORMAT = Format("html", (".html", ".htm"), read, _recognises, by_suffix=(".html", ".htm"))
