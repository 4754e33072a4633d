"""Finds the names and values of XML in a text. No parser tells the offsets of attributes."""

import re
from dataclasses import dataclass

from .records import NAMES_KEPT, Document, Stretch, Syntax, Value

_NAME = r"[^\W\d][\w.:-]*+"
_ATTRIBUTE = re.compile(rf"""\s*+({_NAME})\s*=\s*(?:"([^"<]*+)"|'([^'<]*+)')""")
_TOKEN = re.compile(
    r"(?P<text>[^<]++)(?=<)"
    rf"""|<(?P<open>{_NAME})(?P<attributes>(?:\s*+{_NAME}\s*=\s*(?:"[^"<]*+"|'[^'<]*+'))*+)\s*(?P<empty>/)?>"""
    rf"|</(?P<close>{_NAME})\s*>"
    r"|<(?P<special>!\[CDATA\[|!--|\?|!DOCTYPE(?=[^>\[]*\[)|!(?=DOCTYPE))"
)
_SPECIAL_ENDS = {"![CDATA[": "]]>", "!--": "-->", "?": "?>", "!DOCTYPE": "]>", "!": ">"}
_DECLARATION = re.compile(r"""<\?xml(?:\s+(?:version|encoding|standalone)\s*=\s*["'][\w.-]+["'])*\s*\?>""")
_STANDARD_ADDRESS = re.compile(r"https?://(?:www\.w3\.org|schemas\.xmlsoap\.org|uri\.etsi\.org)/[\w./#-]*")


@dataclass(slots=True)
class _Element:
    name: str
    path: tuple[str, ...]
    record: list[Value]
    first_text: int  # where its own texts start among the scan's
    is_prose: bool  # it, or an element around it, has text beside tags: <p>Анна <b>Ветрова</b></p>
    has_children: bool = False


class _Scan:
    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.document = Document(start, start)
        self.stack: list[_Element] = []
        self.texts: list[Stretch] = []  # those that no value has taken yet

    def add_text(self, stretch: Stretch) -> None:
        if self.stack[-1].is_prose or not self.text[stretch.start : stretch.end].isspace():
            self.texts.append(stretch)
            self.stack[-1].is_prose = True

    def _attributes(self, tag: re.Match[str], element: _Element) -> None:
        for attribute in _ATTRIBUTE.finditer(self.text, *tag.span("attributes")):
            self.document.add_name(self.text, attribute.span(1), Syntax.XML_NAME)
            span = attribute.span(attribute.lastindex or 0)
            if not _STANDARD_ADDRESS.fullmatch(self.text, *span):
                syntax = Syntax.XML_NAME if attribute[1].startswith("xmlns") else Syntax.XML_TEXT
                element.record.append(Value((*element.path, attribute[1]), [Stretch(*span, syntax)]))

    def open(self, tag: re.Match[str]) -> None:
        above, in_prose = (self.stack[-1].path, self.stack[-1].is_prose) if self.stack else ((), False)
        if self.stack:
            self.stack[-1].has_children = True
        path = (*above, tag["open"])[-NAMES_KEPT:]
        self.stack.append(_Element(tag["open"], path, self.document.new_record(), len(self.texts), in_prose))
        self.document.add_name(self.text, tag.span("open"), Syntax.XML_NAME)
        self._attributes(tag, self.stack[-1])

    def close(self) -> None:
        element = self.stack.pop()
        parent = self.stack[-1] if self.stack else None
        if len(self.texts) == element.first_text or (parent and parent.is_prose):
            return
        is_simple = not element.record and not element.has_children
        record = parent.record if parent and is_simple else element.record
        record.append(Value(element.path, self.texts[element.first_text :]))
        del self.texts[element.first_text :]

    def special(self, token: re.Match[str]) -> int:
        """A comment, CDATA or an instruction. Gives its end."""
        ending = _SPECIAL_ENDS[token["special"]]
        end = self.text.find(ending, token.end())
        if end < 0:
            return len(self.text)
        stretch = Stretch(token.end(), end, Syntax.VERBATIM)
        if ending == "]]>" and self.stack:
            self.add_text(stretch)
        else:
            self.document.new_record().append(Value((), [stretch]))
        return end + len(ending)


def scan_xml(text: str, start: int) -> Document:
    """An element that is closed counts as XML, and so does whatever follows a declaration."""
    scan = _Scan(text, start)
    document, declaration = scan.document, _DECLARATION.match(text, start)
    document.end = declaration.end() if declaration else start
    while (token := _TOKEN.match(text, document.end)) and not _DECLARATION.match(text, document.end):
        if token["special"]:
            document.end = scan.special(token)
            if document.end == len(text):  # it has no end, and so it has hidden all that follows
                return document
            continue
        if token["text"] and scan.stack:
            scan.add_text(Stretch(*token.span(), Syntax.XML_TEXT))
        elif token["open"]:
            scan.open(token)
        elif token["close"] and scan.stack and token["close"] == scan.stack[-1].name:
            document.add_name(text, token.span("close"), Syntax.XML_NAME)
        elif not token[0].isspace():
            break
        document.end = token.end()
        if token["close"] or token["empty"]:
            scan.close()
            if not scan.stack:
                rest_of_line = text[document.end : document.end + 80].partition("\n")[0].strip()
                document.is_markup = bool(declaration) or rest_of_line[:1] in ("", "<")
                return document
    while scan.stack:
        scan.close()
    document.is_markup = bool(declaration)
    return document
