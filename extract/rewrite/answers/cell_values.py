"""Which cells of a model's table are sums or dates. An identifier is neither, however it looks."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

_EXACT_DIGITS = 15  # Excel's own limit
_THOUSANDS = r"(?:\s\d{3})+|(?:,\d{3})+(?=\.\d)|(?:\.\d{3})+(?=,\d)"
_NUMBER = re.compile(
    rf"(?:(?P<minus>[-−–])\s?|\+)?(?P<currency>[$€])?(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?:{_THOUSANDS}))"
    r"(?:[.,](?P<fraction>\d+))?\s?(?P<unit>%|₽|руб(?:\.|л[ья]|лей)?|р\.|\$|€|RUB|USD|EUR)?",
)
_IDENTIFIERS = re.compile(
    r"(?i)\b(?:инн|кпп|огрн\w*|бик|снилс|окпо|октмо|оквэд|кбк|уин|телефон\w*|тел|паспорт\w*|индекс|артикул|код"
    r"|номер|сч[её]т|карта|пункт|статья|договор|штрих\w*|id)\b|№ ?(?!п/п)\w|\w ?№"
)
_SUMS = re.compile(r"(?i)сумм|долг|цена|стоимост|итог|сальдо|остат|оборот|оклад|дебет|кредит|руб|₽|оплат")
# «ИНН кредитора» and «Счёт оплаты» hold no sums.
_OPENS_WITH_IDENTIFIER = re.compile(r"(?i)\W*(?:инн|кпп|огрн|бик|снилс|код|номер|телефон|сч[её]т\b|№)")
# A longer run of bare digits is an identifier, unless its column is called a sum.
_LONGEST_BARE_NUMBER = 8
_DATES = {"%d.%m.%Y": r"\d\d?\.\d\d\.(?:19|20)\d\d", "%Y-%m-%d": r"(?:19|20)\d\d-\d\d-\d\d"}


def as_number(text: str, caption: str) -> tuple[Decimal, str] | None:
    """The value and its format in Excel."""
    is_called_sum = _SUMS.search(caption) and not _OPENS_WITH_IDENTIFIER.match(caption)
    if is_called_sum and text.startswith("(") and text.endswith(")"):  # as accounts write a loss
        text = f"-{text[1:-1]}"
    if not (number := _NUMBER.fullmatch(text)):
        return None
    whole, fraction = re.sub(r"\D", "", number["whole"]), number["fraction"] or ""
    unit = number["unit"] or number["currency"]
    is_identifier = _IDENTIFIERS.search(caption) or (
        text.lstrip("+").isdigit() and len(text) > _LONGEST_BARE_NUMBER
    )
    # Under «№», 1.10 is a clause and not 1.1.
    is_clause = fraction and caption.strip().startswith("№")
    if len(whole + fraction) > _EXACT_DIGITS or (
        not (unit or is_called_sum) and (is_identifier or is_clause)
    ):
        return None
    value = Decimal(f"{'-' if number['minus'] else ''}{whole}.{fraction or 0}")
    shown = ("0" if number["whole"].isdigit() else "#,##0") + f".{'0' * len(fraction)}".rstrip(".")
    if unit == "%":
        return value / 100, f"{shown}%"
    return value, f'{shown} "{unit}"' if unit else shown


def as_date(text: str) -> date | None:
    for layout, pattern in _DATES.items():
        if re.fullmatch(pattern, text):
            with suppress(ValueError):
                return datetime.strptime(text, layout).date()
    return None
