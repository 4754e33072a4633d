"""HTML. Banks save their statements as this and name them .xls."""

import re
from collections.abc import Iterable

from .. import markdown
from ..errors import ExtractError
from ..records import Extraction, Limits, Reading, counted
from ..styles import Run, Style, blacked_out, styled
from .container import Element
from .merged import Merge, filled_down
from .recognition import Format, Sample
from .symbols import tick_box
from .text import decode
from .web_looks import Looks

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
_INVISIBLE = frozenset({"script", "style", "template", "annotation"})
_MARKERS = {"li": "- ", **{f"h{level}": "#" * level + " " for level in range(1, 7)}}
_EQUATIONS = {
    "mfrac": "({})/({})", "msup": "{}^({})", "msub": "{}_({})", "msubsup": "{}_({})^({})", "msqrt": "√({})",
    "mroot": "({})^(1/{})",
}  # fmt: skip
_LEADS_OUT = re.compile(r"://|@|^\+?\d")
_OF_BLOCKS = Style.STRUCK | Style.BLACKED_OUT  # a raised paragraph or cell is only aligned so
_WIDEST_SPAN = 1000
_SPACES = re.compile(r"[ \t\r\n]+")


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n *|\n +", "\n", text)).strip()


def _span(cell: Element, name: str) -> int:
    span = cell.get(name, "")
    return min(max(int(span), 1), _WIDEST_SPAN) if span.isdecimal() else 1


def _field(field: Element) -> str:
    kind = field.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return f" {tick_box('checked' in field.attrib)} "
    return "" if kind == "hidden" else f" {field.get('value', '')} "


def _letters(elements: Iterable[Element]) -> int:
    return sum(len("".join(text.split())) for element in elements for text in element.itertext())


def _is_plain_table(table: Element) -> bool:
    """Not one that lays out a page, nor one with text outside its cells."""
    if table.find(".//table") is not None:
        return False
    cells = [cell for row in table.iter("tr") for cell in row.iterchildren("td", "th")]
    return _letters([*cells, *table.iterfind("caption")]) == _letters([table])


class _Page:
    def __init__(self, root: Element, limits: Limits) -> None:
        self._looks = Looks(root)
        self._limits = limits

    def _table(self, table: Element, style: Style) -> str:
        rows: dict[int, markdown.Row] = {}
        merges = []
        covered_until: dict[int, int] = {}  # a column -> the first row that no cell above spans
        for number, row in enumerate(table.iter("tr")):
            column, rows[number] = 0, {}
            for cell in row.iterchildren("td", "th"):
                while covered_until.get(column, 0) > number:
                    column += 1
                look = (style | self._looks.style(row) | self._looks.style(cell)) & _OF_BLOCKS
                if text := _tidy(self.text(cell, look)).replace("\n\n", "\n"):
                    rows[number][column] = text
                across, down = _span(cell, "colspan"), _span(cell, "rowspan")
                if down > 1:
                    covered_until |= dict.fromkeys(range(column, column + across), number + down)
                    merges.append(Merge(column, number, number + down - 1))
                column += across
        return markdown.sheet(filled_down(rows, merges, self._limits))

    def _whole(self, element: Element, style: Style, keep_lines: bool) -> str | None:
        """The finished text of an element that is not simply a piece of its line."""
        tag = str(element.tag)
        if tag == "table" and _is_plain_table(element):
            captions = "".join(self.text(caption, style) for caption in element.iterfind("caption"))
            return f"\n\n{captions}\n\n{self._table(element, style)}\n\n"
        if tag == "br":
            return "\n"
        if tag == "input":
            return _field(element)
        if tag in _INVISIBLE:
            return ""
        if tag in _EQUATIONS:
            parts = [self.text(part, style).strip() for part in ([element] if tag == "msqrt" else element)]
            return _EQUATIONS[tag].format(*parts, "", "", "")
        if tag not in _BLOCKS:
            return None
        marker = f"{tick_box(True)} " if "selected" in element.attrib else _MARKERS.get(tag, "")
        text = self.text(element, style & _OF_BLOCKS, keep_lines or tag == "pre")
        return f"\n\n{marker}{text.strip()}\n\n"

    def _add_runs(self, element: Element, style: Style, keep_lines: bool, runs: list[Run]) -> None:
        def add(text: str | None) -> None:
            if text:
                runs.append((text if keep_lines else _SPACES.sub(" ", text), style))

        add(self._looks.own_text(element))
        for child in element:
            own = style | self._looks.style(child)
            if (whole := self._whole(child, own, keep_lines)) is not None:
                runs.append((whole, Style.PLAIN))
            else:
                first = len(runs)
                self._add_runs(child, own, keep_lines, runs)
                link = child.get("href", "").removeprefix("mailto:").removeprefix("tel:")
                if child.tag == "a" and _LEADS_OUT.search(link) and link not in styled(runs[first:]):
                    runs.append((f" ({link})", Style.PLAIN))
            add(child.tail)

    def text(self, element: Element, style: Style = Style.PLAIN, keep_lines: bool = False) -> str:
        runs: list[Run] = []
        self._add_runs(element, style, keep_lines, runs)
        return styled(runs)


def from_html(html: str, reading: Reading) -> Extraction:
    import lxml.html

    reading.limits.check_cells(len(re.findall(r"(?i)<t[dh]\b", html)))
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
    text = _tidy(_Page(root, reading.limits).text(root)) + "\n"
    return Extraction(text, pictures + objects + blacked_out(text))


def read(data: bytes, reading: Reading) -> Extraction:
    return from_html(decode(data), reading)


def _recognises(file: Sample) -> bool:
    return bool(_START.match(file.markup)) or (
        file.suffix in (".xls", ".doc") and b"<table" in file.head.lower()
    )


FORMAT = Format("html", (".html", ".htm"), read, _recognises, by_suffix=(".html", ".htm"))
