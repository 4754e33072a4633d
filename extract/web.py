"""HTML. Banks save their statements as this and name them .xls."""

import re
from collections.abc import Iterator

import lxml.html

from pii_ingest.extract import markdown
from pii_ingest.extract.archive import Element
from pii_ingest.extract.errors import ExtractError
from pii_ingest.extract.records import Extraction, Reading, counted
from pii_ingest.extract.text import decode

_BLOCKS = frozenset(
    (
        "p div section article header footer main aside nav blockquote ul ol li dl dt dd pre hr form "
        "fieldset address caption title center figure tr td th option h1 h2 h3 h4 h5 h6"
    ).split()
)
_INVISIBLE = frozenset({"script", "style", "template"})
_SPACES = re.compile(r"[ \t\r\n]+")


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" +\n *|\n +", "\n", text)).strip()


def _table(table: Element) -> str:
    rows: list[markdown.Row] = []
    covered_until: dict[int, int] = {}  # a column -> the first row that no cell above spans
    for number, row in enumerate(r for r in table.iter("tr")):
        column, filled = 0, {}
        for cell in row.iterchildren("td", "th"):
            while covered_until.get(column, 0) > number:
                column += 1
            if text := _tidy("".join(_inside(cell))).replace("\n\n", "\n"):
                filled[column] = text
            across, down = (
                min(int(span), 1000) if (span := cell.get(name, "")).isdecimal() else 1
                for name in ("colspan", "rowspan")
            )
            covered_until |= dict.fromkeys(range(column, column + across), number + down)
            column += max(across, 1)
        rows.append(filled)
    return markdown.sheet(rows)


def _is_plain_table(table: Element) -> bool:
    """Not one that lays out a page, nor one with text outside its cells."""
    inside = sum(
        len("".join(text.split()))
        for cell in table.iterfind(".//tr/*")
        if cell.tag in ("td", "th")
        for text in cell.itertext()
    )
    captions = sum(
        len("".join(text.split())) for caption in table.iterfind("caption") for text in caption.itertext()
    )
    return table.find(".//table") is None and inside + captions == sum(
        len("".join(text.split())) for text in table.itertext()
    )


def _inside(element: Element, keep_lines: bool = False) -> Iterator[str]:
    def spaced(text: str | None) -> str:
        return (text or "") if keep_lines else _SPACES.sub(" ", text or "")

    yield spaced(element.text)
    for child in element:
        tag = str(child.tag)
        if tag == "table" and _is_plain_table(child):
            yield "\n\n" + "".join(text for caption in child.iterfind("caption") for text in _inside(caption))
            yield f"\n\n{_table(child)}\n\n"
        elif tag == "br":
            yield "\n"
        elif tag == "input" and child.get("type") != "hidden":
            yield f" {child.get('value', '')} "
        elif tag not in _INVISIBLE:
            text = "".join(_inside(child, keep_lines or tag == "pre"))
            link = child.get("href", "").removeprefix("mailto:").removeprefix("tel:") if tag == "a" else ""
            text += f" ({link})" if re.search(r"://|@|^\+?\d", link) and link not in text else ""
            marker = "- " if tag == "li" else "#" * int(tag[1]) + " " if re.fullmatch(r"h\d", tag) else ""
            yield f"\n\n{marker}{text.strip()}\n\n" if tag in _BLOCKS else text
        yield spaced(child.tail)


def from_html(html: str, reading: Reading) -> Extraction:
    reading.limits.check_cells(html.count("<td") + html.count("<TD"))
    # Whatever follows the closing tags is shown by browsers, but dropped by the parser.
    html = re.sub(r"(?i)</(?:html|body)\s*>", "", html.lstrip("\ufeff"))
    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root = lxml.html.document_fromstring(html.encode("utf-8", "replace") + b"<p>", parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise ExtractError("HTML that is nested too deeply or damaged, and cannot be read to its end")
    unread = counted(len(root.findall(".//img")), "picture") + counted(
        len(list(root.iter("iframe", "object", "embed"))), "embedded object"
    )
    return Extraction(_tidy("".join(_inside(root))) + "\n", unread)


def read(data: bytes, reading: Reading) -> Extraction:
    return from_html(decode(data), reading)
