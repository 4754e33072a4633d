"""RTF, with the headers, notes and text boxes that general converters leave out."""

import re
from dataclasses import dataclass, field, replace

from .. import markdown
from ..errors import ExtractError
from ..records import Extraction, Reading, counted
from .recognition import Format

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d+)? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)|[\r\n]+", re.DOTALL
)
_CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "nestcell": "; ", "nestrow": "\n",
    "~": "\xa0", "_": "‑", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_MARGINS = "header headerl headerr headerf footer footerl footerr footerf".split()
_ASIDES = {
    **dict.fromkeys(_MARGINS, "Headers and footers"),
    "footnote": "Notes",
    "annotation": "Comments",
    "shptxt": "Text boxes",
    "dptxbxtext": "Text boxes",
    "fldinst": "fields",
}
_NOT_TEXT = frozenset(
    """fonttbl colortbl stylesheet info pict objdata listtable listoverridetable sp shprslt nonshppict
    nonesttables""".split()
)
_PARAGRAPH_ENDS = ("par", "sect", "page", "\n", "\r")
_LOOK_INSIDE = frozenset({"shpinst", "shppict", "do", "nesttableprops", "ud"})
_CODE_PAGES = {
    204: "cp1251",
    238: "cp1250",
    161: "cp1253",
    162: "cp1254",
    186: "cp1257",
    128: "cp932",
    134: "gbk",
}


@dataclass
class _Story:
    """The body, or one header, note or text box."""

    blocks: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    in_table: bool = False

    def take(self) -> str:
        text, self.pending = "".join(self.pending), []
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()

    def end_paragraph(self) -> None:
        self.blocks += [markdown.table([*self.rows, self.cells]), self.take()]
        self.rows, self.cells = [], []

    def control(self, word: str) -> None:
        if word in ("intbl", "pard"):
            self.in_table = word == "intbl"
        elif word == "cell":
            self.cells.append(self.take())
        elif word == "row":
            self.rows.append(self.cells)
            self.cells = []
        elif word in _PARAGRAPH_ENDS and self.in_table:
            self.pending.append("\n")
        elif word in _PARAGRAPH_ENDS:
            self.end_paragraph()
        elif word in _CHARACTERS:
            self.pending.append(_CHARACTERS[word])


@dataclass
class _Group:
    story: _Story
    font: int = 0
    stand_ins: int = 1  # how many bytes follow each \u character for older readers
    silent: bool = False
    deleted: bool = False


class _Parser:
    def __init__(self) -> None:
        self.body = _Story()
        self.groups = [_Group(self.body)]
        self.asides: dict[str, list[_Story]] = {}
        self.fonts: dict[int, str] = {}
        self.code_page = "cp1251"
        self.pictures = self.objects = self.to_skip = 0
        self.optional = False

    def text(self, data: bytes) -> None:
        group = self.groups[-1]
        data, self.to_skip = data[self.to_skip :], max(0, self.to_skip - len(data))
        if not group.silent and not group.deleted:
            group.story.pending.append(data.decode(self.fonts.get(group.font, self.code_page), "replace"))

    def control(self, word: str, number: int | None) -> None:
        group = self.groups[-1]
        optional, self.optional = self.optional, word == "*"
        self.pictures += word == "pict" and not group.silent
        self.objects += word == "object"
        if word == "f":
            group.font = number or 0
        elif word == "fcharset" and number in _CODE_PAGES:
            self.fonts[group.font] = _CODE_PAGES[number]
        elif word == "ansicpg" and number:
            self.code_page = f"cp{number}"
        elif word == "uc":
            group.stand_ins = number or 0
        elif word in ("deleted", "plain"):
            group.deleted = word == "deleted" and number != 0
        elif group.silent:
            return
        elif word in _ASIDES:
            group.story = _Story()
            self.asides.setdefault(_ASIDES[word], []).append(group.story)
        elif word in _NOT_TEXT or (optional and word not in _LOOK_INSIDE):
            group.silent = True
        elif word == "u" and number is not None:
            if not group.deleted:
                group.story.pending.append(chr(number % 65536))
            self.to_skip = group.stand_ins
        else:
            group.story.control(word)

    def parse(self, data: bytes) -> None:
        position = 0
        while token := _TOKEN.match(data, position):
            word, number, code, symbol, brace, text = token.groups()
            position = token.end()
            if word == b"bin":
                position += max(0, int(number or 0))
            if word or symbol:
                self.control((word or symbol).decode("latin-1"), int(number) if number else None)
            elif code or text:
                self.text(text or bytes.fromhex(code.decode()))
            elif brace == b"{":
                self.groups.append(replace(self.groups[-1]))
            elif brace and len(self.groups) > 1:
                self.groups.pop()
                self.to_skip = 0
        if len(self.groups) > 1:
            raise ExtractError("truncated RTF: it ends in the middle", code="truncated-rtf")


def _finished(story: _Story) -> str:
    story.end_paragraph()
    return markdown.blocks(story.blocks).replace("\0", "")


def read(data: bytes, reading: Reading) -> Extraction:
    reading.limits.check_cells(data.count(b"\\cellx"))
    parser = _Parser()
    parser.parse(data)
    asides = {title: list(dict.fromkeys(map(_finished, stories))) for title, stories in parser.asides.items()}
    asides["Links"] = re.findall(r'HYPERLINK\s+"(?:mailto:)?([^"]+)"', " ".join(asides.pop("fields", ())))
    parts = [_finished(parser.body), *(markdown.section(*aside) for aside in asides.items())]
    return Extraction(
        markdown.document(parts),
        counted(parser.pictures, "picture") + counted(parser.objects, "embedded object"),
    )


FORMAT = Format("rtf", (".rtf",), read, lambda file: file.head.startswith(b"{\\rtf"))
