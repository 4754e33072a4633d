"""Markdown as a flat list of paragraphs and tables, which both writers take."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ...located import NOT_IN_XML

# While Markdown is parsed, a value is its number between two characters for private use.
_OPEN, _CLOSE = "\U000f0000", "\U000f0001"
_VALUE = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_BREAK = re.compile(r"<br ?/?>")
_BAR = re.compile(r"(?<!\\)\|")
_TABLE = re.compile(r"^\|.*\n\| ?:?-[-:| ]*\r?\n(?:\|.*\n?)+", re.MULTILINE)
_WHOLE_IN_FENCE = re.compile(r"\s*```(?:markdown|md)[ \t]*\r?\n(.*)\n```\s*", re.DOTALL)


class Run(NamedTuple):
    text: str
    styles: frozenset[str] = frozenset()  # of strong, em, s and code
    is_value: bool = False  # it was restored, so it is never a number


@dataclass
class Paragraph:
    runs: list[Run]
    heading: int = 0  # its level
    depth: int = 0  # how many lists it is in
    marker: str = ""  # «•» or «3.», on the first paragraph of a list's item
    is_quote: bool = False


@dataclass
class Table:
    rows: list[list[list[Run]]]  # the header first
    alignments: list[str] = field(default_factory=list)  # left, center, right or empty


Block = Paragraph | Table


def plain(runs: list[Run]) -> str:
    return "".join(run.text for run in runs)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url  # a value's number must survive in it


class _Reader:
    def __init__(self, values: list[str]) -> None:
        self._values = values

    def _text(self, text: str, styles: frozenset[str]) -> Iterator[Run]:
        for index, piece in enumerate(_VALUE.split(_BREAK.sub("\n", text))):
            is_value = bool(index % 2)
            if piece:
                yield Run(
                    NOT_IN_XML.sub(" ", self._values[int(piece)] if is_value else piece), styles, is_value
                )

    def _runs(self, parent: SyntaxTreeNode, styles: frozenset[str] = frozenset()) -> Iterator[Run]:
        for node in parent.children:
            if node.type in ("softbreak", "hardbreak"):
                yield Run("\n")  # an address or a signature keeps its lines
            elif node.type == "link":
                shown, target = (
                    list(self._runs(node, styles)),
                    list(self._text(str(node.attrs["href"]), styles)),
                )
                is_shown = re.sub(r"^(?:mailto|tel):", "", plain(target)) in plain(shown)
                yield from shown if is_shown else [*shown, Run(" ("), *target, Run(")")]
            elif node.children:
                yield from self._runs(node, styles | ({node.type} & {"strong", "em", "s"}))
            else:
                yield from self._text(
                    node.content, styles | {"code"} if node.type == "code_inline" else styles
                )

    def _table(self, table: SyntaxTreeNode) -> Table:
        rows = [row.children for section in table.children for row in section.children]
        alignments = [str(cell.attrs.get("style", "")).removeprefix("text-align:") for cell in rows[0]]
        return Table([[list(self._runs(cell)) for cell in row] for row in rows], alignments)

    def _list(self, node: SyntaxTreeNode, depth: int) -> Iterator[Block]:
        # A clause keeps its number, since others refer to it. Only «1. 1. 1.» is counted.
        written = [int(item.info or 1) for item in node.children]
        numbers = written if len(set(written)) > 1 else count(written[0])
        for number, item in zip(numbers, node.children, strict=False):
            blocks = list(self.blocks(item, depth + 1))
            if not blocks or isinstance(blocks[0], Table) or blocks[0].marker:
                blocks.insert(0, Paragraph([], depth=depth + 1))
            assert isinstance(blocks[0], Paragraph)
            blocks[0].marker = f"{number}{node.markup}" if node.type == "ordered_list" else "•"
            yield from blocks

    def blocks(self, parent: SyntaxTreeNode, depth: int = 0) -> Iterator[Block]:
        for node in parent.children:
            if node.type == "table":
                yield self._table(node)
            elif node.type in ("bullet_list", "ordered_list"):
                yield from self._list(node, depth)
            elif node.type == "blockquote":
                yield from self.blocks(node, depth)
            elif node.type == "fence":
                yield Paragraph(list(self._text(node.content.rstrip("\n"), frozenset({"code"}))), depth=depth)
            else:
                heading = int(node.tag[1]) if node.type == "heading" else 0
                yield Paragraph(list(self._runs(node)), heading, depth, is_quote=parent.type == "blockquote")


def _with_wide_headers(text: str) -> str:
    """Markdown drops the cells that a row has beyond its header, so the header gets more."""

    def widened(table: re.Match[str]) -> str:
        header, rule, *rows = (row.rstrip().removesuffix("|") for row in table[0].rstrip("\n").split("\n"))
        missing = max(len(_BAR.findall(row)) for row in rows) - len(_BAR.findall(header))
        if missing <= 0:
            return table[0]
        return "".join(f"{row}|\n" for row in (header + "| " * missing, rule + "|-" * missing, *rows))

    return _TABLE.sub(widened, text)


def parse(markdown: str, replacements: Sequence[tuple[int, int, str]]) -> list[Block]:
    markdown = markdown.replace(_OPEN, " ")
    pieces, position = [], 0
    for number, (start, end, value) in enumerate(replacements):
        pieces += [markdown[position:start], f"{_OPEN}{number}{_CLOSE}" if value else ""]
        position = end
    text = "".join([*pieces, markdown[position:]])
    if fenced := _WHOLE_IN_FENCE.fullmatch(text):
        text = fenced[1]
    # In a letter, an indented line is not code, and a line of dashes under another makes no heading.
    parser = _Parser("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tree = SyntaxTreeNode(parser.disable(["code", "lheading", "reference"]).parse(_with_wide_headers(text)))
    return list(_Reader([value for _, _, value in replacements]).blocks(tree))
