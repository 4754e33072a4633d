"""Text and files that are spelt in ASCII inside a text. The masker could not read them, but a model can."""

import re

_BACKSLASH_ESCAPE = re.compile(
    r"(?i)\\u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})"
    r"|\\u([\da-f]{4})"
    r"|\\\\u(04[\da-f]{2})"  # a Russian letter in JSON that is itself a JSON string
    r"|\\\\"
)
_REFERENCE = re.compile(r"&(?:amp;)?#(?:(\d{3,6})|[xX]0{0,4}([\da-fA-F]{2,5}));")
_ESCAPED_RUSSIAN = re.compile(r"(?i)(?:\\{1,2}u04[\da-f]{2}|&#(?:1[01]\d\d|x0?4[\da-f]{2});){3}")
# These would end a line, or are no characters.
_STAYS_ESCAPED = re.compile("[\0-\x7f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")

_BASE64 = r"(?:[A-Za-z\d+/]|\\/|\\u002[Bb])"
_LINE_END = r"(?:\r?\n[ \t]*|(?:\\r)?\\n|&#(?:1[03]|x[AD]);\s*){1,2}"
_BLOCK = re.compile(
    rf"(?:(?<![\w+/\\])|(?<=\\n)){_BASE64}{{60,}}+(?:{_LINE_END}{_BASE64}{{60,}}+)*+"
    rf"(?:{_LINE_END}{_BASE64}++(?=\s*[=<\"\\\]&]))?={{0,2}}"
)
# A hash or a signature's value is shorter, and holds nothing.
_SHORTEST_BLOCK = 160
_DATA_LINK = re.compile(
    r"data:[\w.+/-]{0,80}(?:;[\w=.-]{1,40}){0,3};base64,[A-Za-z\d+/=%]+(?:\r?\n[A-Za-z\d+/=]{40,})*"
)
LEFT_OUT = "left-out"


def _character(code: int, escape: str) -> str:
    return escape if _STAYS_ESCAPED.match(chr(code)) else chr(code)


def _from_backslashes(escape: re.Match[str]) -> str:
    if escape[1]:
        return bytes.fromhex(escape[1] + escape[2]).decode("utf-16-be")
    code = escape[3] or escape[4]
    return _character(int(code, 16), escape[0]) if code else escape[0]


def _from_reference(reference: re.Match[str]) -> str:
    return _character(int(reference[1]) if reference[1] else int(reference[2], 16), reference[0])


def has_escaped_russian(text: str) -> bool:
    return bool(_ESCAPED_RUSSIAN.search(text))


def letters_written_out(text: str) -> str:
    """`\\u0418` and `&#1048;` become И. Escapes of ASCII stay, since the syntax may need them."""
    return _REFERENCE.sub(_from_reference, _BACKSLASH_ESCAPE.sub(_from_backslashes, text))


def without_data_links(text: str) -> tuple[str, int]:
    """The text without the pictures that are written into it, and their number."""
    return _DATA_LINK.subn(LEFT_OUT, text)


def without_encoded_blocks(text: str) -> tuple[str, int]:
    """The text without its Base64, and the number of blocks. A certificate there names its owner."""
    count = 0

    def left_out(block: re.Match[str]) -> str:
        nonlocal count
        if len(block[0]) < _SHORTEST_BLOCK or block[0].isdigit():
            return block[0]
        count += 1
        return LEFT_OUT

    return _BLOCK.sub(left_out, text), count
