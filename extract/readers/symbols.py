"""Fonts of signs. Their letters are not letters: in Wingdings, þ is a ticked box."""

_TICKED, _UNTICKED = "☒", "☐"

# By the font's name, and then by the sign's code in it.
SIGNS = {
    "wingdings": {
        **dict.fromkeys(b"\xa8opqr\xa1m", _UNTICKED),
        **dict.fromkeys(b"\xfdx", _TICKED),
        **dict(zip(b"\xfe\xfc\xfb\xa4\xe0\xdf", "☑✓✗◉→←", strict=True)),
    },
    "wingdings 2": {
        **dict.fromkeys(b"\xa3*0\x99", _UNTICKED),
        **dict.fromkeys(b"QST", _TICKED),
        **dict(zip(b"RPO", "☑✓✗", strict=True)),
    },
    "symbol": {
        **{code: chr(code) for code in b"!#%&()+,./0123456789:;<=>?[]_{|}"},
        **dict(
            zip(
                b"-*\xa3\xb3\xb9\xbb\xb1\xb4\xb8\xb0\xd7\xd6\xa5\xe5\xae\xac\xbe\xa2\xb2\xd2\xd3",
                "−*≤≥≠≈±×÷°·√∞∑→←—′″®©",
                strict=True,
            )
        ),
        **dict(zip(b"abgdezhqiklmnxoprstufcywDSWPF", "αβγδεζηθικλμνξοπρστυφχψωΔΣΩΠΦ", strict=True)),
    },
}
_PRIVATE_USE = 0xF000  # Office stores a sign under its number, or under this plus its number


def is_font_of_signs(font: str) -> bool:
    return font.lower() in SIGNS


def _sign(character: str, signs: dict[int, str]) -> str:
    code = ord(character) - (_PRIVATE_USE if "\uf000" <= character <= "\uf0ff" else 0)
    return chr(code) if code <= ord(" ") or code > 0xFF else signs.get(code, "•")


def as_signs(text: str, font: str) -> str:
    """One character for each. Words stay: a program that lacks a letter in the font takes another font."""
    signs = SIGNS.get(font.lower())
    if signs is None or sum(map(str.isalnum, text)) > 3:
        return text
    return "".join(_sign(character, signs) for character in text)


def tick_box(is_ticked: bool) -> str:
    return _TICKED if is_ticked else _UNTICKED
