"""A spreadsheet's number as text: dates as dates, and every digit with its leading zeros."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache

BUILT_IN_FORMATS = {
    2: "0.00", 4: "0.00", 9: "0%", 10: "0.00%", 22: "d.m.y h:mm",
    **dict.fromkeys((14, 15, 16, 17, *range(27, 37), *range(50, 59)), "d.m.y"),
    **dict.fromkeys((18, 19, 20, 21, 45, 47), "h:mm"),
    46: "[h]:mm",
}  # fmt: skip
_LITERALS = re.compile(r'"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)
_PADDING = re.compile(r"[_*].")
_CURRENCY = re.compile(
    r"(?<!\[)((?:тыс|млн|млрд)\.? ?)?"
    r"([$€£¥₽₸₴₺₹]|(?<![^\W\d])(?:(?:руб|долл|грн|тг|[рp](?=\.)|у\.е)\.?|евро|тенге|сум|сом|юан\w+"
    r"|RU[BR]|USD|EUR|CNY|GBP|CHF|JPY|KZT|BYN|UAH|AED|TRY|Br)(?![^\W\d]))"
)
_LAST_DAY = 2_957_000


def plain(number: float) -> str:
    if number.is_integer() and abs(number) < 2**53:
        return str(int(number))
    # A spreadsheet keeps 15 digits; the rest are the noise of binary fractions.
    return format(Decimal(f"{number:.15g}"), "f")


def _as_date(number: float, code: str, since_1904: bool) -> str:
    if not 0 <= number < _LAST_DAY:
        return plain(number)
    seconds = round(number * 86400)
    clock = f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}"
    if seconds % 60:
        clock += f":{seconds % 60:02}"
    if "[" in code:
        return f"{seconds // 3600}{clock[2:]}"
    if "y" not in code and "d" not in code and "mmm" not in code:
        return clock
    moment = (datetime(1904, 1, 1) if since_1904 else datetime(1899, 12, 30)) + timedelta(seconds=seconds)
    date = moment.strftime("%Y-%m-%d" if code.startswith("y") else "%d.%m.%Y")
    return f"{date} {clock}" if seconds % 86400 and "h" in code else date


def _in_template(number: float, template: str) -> str:
    """000-000-000 00, as identifiers are formatted."""
    if not number.is_integer() or number < 0:
        return plain(number)
    digits, shown = list(plain(number)), []
    for piece in reversed(re.findall(r'"[^"]*"|[\\_*].|.', template)):
        if piece[0] in "_*":  # padding
            continue
        if piece in "0#":
            shown.append(digits.pop() if digits else piece.strip("#"))
        else:
            shown.append(re.sub(r'["\\]', "", piece))
    return plain(number) if digits else "".join(reversed(shown)).strip()


def _with_decimals(number: float, places: int) -> str:
    """Pads with zeros, but never rounds a digit away."""
    if abs(number) < 1e13 and abs(round(number, places) - number) < 1e-9:
        return f"{number:.{places}f}"
    return plain(number)


def _currency(section: str) -> str:
    if named := re.search(r"\[\$([^\]-]{1,8})[\]-]", section):  # [$€-407]
        return named[1]
    found = _CURRENCY.search(re.sub(r'["\\]', "", _PADDING.sub("", section)))
    if not found:
        return ""
    # A comma after the digits shows thousands, while we give the whole number.
    return found[2] if re.search(r"[0#],(?![0#])", section) else found[0]


@lru_cache(1024)
def formatter(format_code: str, since_1904: bool) -> Callable[[float], str]:
    """The currency always follows the number, which is how the masker knows a sum."""
    digits = without_currency(format_code, since_1904)
    currency = _currency(format_code.split(";")[0])
    return (lambda number: f"{digits(number)} {currency}") if currency else digits


def without_currency(format_code: str, since_1904: bool) -> Callable[[float], str]:
    sections = format_code.split(";")
    section = re.sub(r"\[[^\]]*\]", "", sections[-1]) if format_code.startswith("[<") else sections[0]
    code = _LITERALS.sub("", section).lower().strip()
    if re.search(r"[dyhs]|mm", code):
        return lambda number: _as_date(number, code, since_1904)
    if "%" in code:
        return lambda number: f"{plain(number * 100)}%"
    is_template = re.fullmatch(r"[0#() +-]+", code) and (code.count("0") > 1 or "-" in section)
    if is_template and "[" not in section and not _currency(section):
        return lambda number: _in_template(number, section)
    if decimals := re.search(r"\.(0+)", code):
        return lambda number: _with_decimals(number, len(decimals[1]))
    return plain
