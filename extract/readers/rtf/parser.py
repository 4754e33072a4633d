"""Walks the groups and control words of RTF, and gives each piece of text to its story."""

import re
from dataclasses import dataclass, field, replace

from ...errors import ExtractError
from ...records import Limits
from ...styles import Style, nudged
from ..equation_fields import equation_in_field
from ..symbols import as_signs, is_font_of_signs, tick_box
from ..text import encoding_of_code_page
from .colours import Colours, black_colours
from .story import Story

_TOKEN = re.compile(
    rb"\\([a-zA-Z]+)(-?\d+)? ?|((?:\\'[0-9a-fA-F]{2})++)|\\(.)|([{}])|([^\\{}\r\n]+)|[\r\n]+", re.DOTALL
)
_CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’",
    "ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "nestcell": "; ", "nestrow": "\n",
    "~": "\xa0", "_": "‑", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_MARGINS = "header headerl headerr headerf footer footerl footerr footerf".split()
FIELDS = "fields"
_ASIDES = {
    **dict.fromkeys(_MARGINS, "Headers and footers"),
    "footnote": "Notes",
    "annotation": "Comments",
    "shptxt": "Text boxes",
    "dptxbxtext": "Text boxes",
    "fldinst": FIELDS,
}
_NOT_TEXT = frozenset(
    """fonttbl colortbl stylesheet info pict objdata listtable listoverridetable sp shprslt nonshppict
    nonesttables mmathPict mfPr mdPr mradPr maccPr mbarPr mmPr meqArrPr mgroupChrPr mboxPr mborderBoxPr
    moMathParaPr mlimLoc msubHide msupHide mgrow""".split()
)
_LOOK_INSIDE = frozenset(
    {"shpinst", "shppict", "do", "nesttableprops", "ud", "moMath", "moMathPara", "htmltag"}
)
# A part of an equation -> what opens it. A bracket closes each.
_EQUATION_PARTS = {"mnum": "(", "mden": "/(", "msup": "^(", "msub": "_(", "mrad": "√(", "md": "("}
_STYLES = {"strike": Style.STRUCK, "striked": Style.STRUCK, "super": Style.RAISED, "sub": Style.LOWERED}
# A font's character set -> its code page.
_CODE_PAGES = {204: 1251, 238: 1250, 161: 1253, 162: 1254, 186: 1257, 128: 932, 134: 936, 89: 10007}
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{1,3}) .*?\\f "([^"]+)"')
_USUAL_NUDGE = 6  # half-points
_AS_DEFAULT = 25  # a tick box with this result shows its default


@dataclass
class _Group:
    story: Story
    font: int | None = None  # the document's default
    style: Style = Style.PLAIN
    colours: Colours = field(default_factory=Colours)
    stand_ins: int = 1  # how many bytes follow each \u character for older readers
    silent: bool = False
    deleted: bool = False
    in_font_table: bool = False
    not_html: bool = False  # in a mail that wraps HTML, text that is only for readers of RTF
    opened_by: str = field(default="", init=False)  # not inherited by inner groups


class Parser:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.body = Story(limits)
        self.asides: dict[str, list[Story]] = {}
        self.pictures = self.objects = 0
        self.is_html = False  # whether the body is HTML, as Outlook wraps it
        self._groups = [_Group(self.body)]
        self._encodings: dict[int | None, str] = {}
        self._fonts_of_signs: dict[int | None, str] = {}
        self._numbers = {"ansicpg": 1251, "deff": 0, "ffres": 0, "ffdefres": 0}  # the latest of each
        self._black: set[int] = set()
        self._to_skip = 0
        self._optional = False

    def _font(self) -> int:
        font = self._groups[-1].font
        return self._numbers["deff"] if font is None else font

    def _add(self, text: str) -> None:
        group = self._groups[-1]
        if not (group.silent or group.deleted or (self.is_html and group.not_html)):
            signs = self._fonts_of_signs.get(self._font())
            style = Style.BLACKED_OUT if group.colours.hide_text(self._black) else group.style
            group.story.add(as_signs(text, signs) if signs else text, Style.PLAIN if self.is_html else style)

    def _text(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        font = self._font()
        if self._groups[-1].in_font_table and is_font_of_signs(name := data.decode("latin-1").strip("; ")):
            self._fonts_of_signs[font], self._encodings[font] = name, "latin-1"
        encoding = self._encodings.get(font) or encoding_of_code_page(self._numbers["ansicpg"] or 1251)
        self._add(data.decode(encoding, "replace"))

    def _sets_a_property(self, word: str, number: int | None) -> bool:
        group = self._groups[-1]
        if word == "f":
            group.font = number or 0
        elif word in self._numbers:
            self._numbers[word] = number or 0
        elif word == "fcharset" and number in _CODE_PAGES:
            self._encodings[group.font] = encoding_of_code_page(_CODE_PAGES[number])
        elif word == "cpg" and number:
            self._encodings[group.font] = encoding_of_code_page(number)
        elif word == "uc":
            group.stand_ins = number or 0
        elif word in _STYLES:
            group.style = group.style & ~_STYLES[word] if number == 0 else group.style | _STYLES[word]
        elif word in ("up", "dn"):
            half_points = (_USUAL_NUDGE if number is None else number) * (1 if word == "up" else -1)
            level = group.style & Style.STRUCK if Style.NUDGED in group.style else group.style
            group.style = level | nudged(half_points / 2)
        elif word in Colours._fields:
            group.colours = group.colours._replace(**{word: number or 0})
        elif word == "nosupersub":
            group.style &= Style.STRUCK
        elif word == "deleted":
            group.deleted = number != 0
        elif word == "plain":
            group.font, group.style, group.colours, group.deleted = None, Style.PLAIN, Colours(), False
        elif word == "fromhtml":
            self.is_html = True
        elif word == "htmlrtf":
            group.not_html = number != 0
        else:
            return False
        return True

    def _control(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        optional, self._optional = self._optional, word == "*"
        self.pictures += word == "pict" and not group.silent
        self.objects += word == "object"
        if self._sets_a_property(word, number) or group.silent:
            return
        if word in _ASIDES:
            group.story, group.opened_by, group.style = Story(self._limits), word, Style.PLAIN
            self.asides.setdefault(_ASIDES[word], []).append(group.story)
        elif word in _NOT_TEXT or (optional and word not in _LOOK_INSIDE):
            group.silent, group.in_font_table = True, word == "fonttbl"
        elif word == "htmltag":
            group.not_html, group.font = False, -1  # tags are in the document's own code page
        elif word in _EQUATION_PARTS:
            group.opened_by = word
            self._add(_EQUATION_PARTS[word])
        elif word == "u" and number is not None:
            self._add(chr(number % 65536))
            self._to_skip = group.stand_ins
        elif word in _CHARACTERS or (self.is_html and word == "par"):
            self._add(_CHARACTERS.get(word, "\n"))
        elif not self.is_html:
            group.story.control(word)

    def _sign_of_field(self, code: str) -> str:
        if "FORMCHECKBOX" in code:
            result = self._numbers["ffres"]
            is_ticked = self._numbers["ffdefres"] if result == _AS_DEFAULT else result
            self._numbers |= {"ffres": 0, "ffdefres": 0}
            return tick_box(bool(is_ticked))
        symbol = _SYMBOL_FIELD.match(code)
        return as_signs(chr(int(symbol[1])), symbol[2]) if symbol else equation_in_field(code)

    def _close_group(self) -> None:
        group, self._to_skip = self._groups.pop(), 0
        if group.opened_by in _EQUATION_PARTS:
            self._add(")")
        elif group.opened_by == "fldinst":
            self._add(self._sign_of_field(group.story.finished()))

    def parse(self, data: bytes) -> None:
        position, self._black = 0, black_colours(data)
        while token := _TOKEN.match(data, position):
            word, number, codes, symbol, brace, text = token.groups()
            position = token.end()
            if word == b"bin":
                position += max(0, int(number or 0))
            if word or symbol:
                self._control((word or symbol).decode("latin-1"), int(number) if number else None)
            elif codes or text:
                self._text(text or bytes.fromhex(codes.decode().replace("\\'", "")))
            elif brace == b"{":
                self._groups.append(replace(self._groups[-1]))
            elif brace and len(self._groups) > 1:
                self._close_group()
        if len(self._groups) > 1:
            raise ExtractError("truncated RTF: it ends in the middle", code="truncated-rtf")
