"""Numbers that the text around them explains as sums, article codes and the like."""

import re

from .passage import Passage

_NOT_PERSONAL = (
    r"артикул|арт\.|штрих-? ?код|ean|gtin|sku|isbn|сумм[аыуе]|итого|цен[аыуе]|стоимост|бюджет|оборот|сальдо"
    r"|остат[ок]|заказ(?!чик)|накладн|упд|чек|трек|отправлени|код (?:операции|товара|авторизации)|транзакци"
    r"|серийн|заводск|инвентарн|инв\.|парти[яи]|окпд2?|оквэд2?|кбк|окуд|октмо|окато|уин|гтд|тн вэд|гост|iso"
    r"|вх\.|исх\.|входящ(?!\w+: [78+])|исходящ|заявк|обращени|тикет|верси|сборк|лот|приказ|поручени|п/п"
    r"|iec|предписани|счетчик|пломб|отслеживани|пробег|отчет|ордер|бронь|наряд|стать|статей"
    r"|rrn|order|invoice"
)
_NOT_PERSONAL_BEFORE = re.compile(
    rf"\b(?<!для (?!отсл))(?:{_NOT_PERSONAL}|договор|контракт|(?:документ|звонка|реестр)(?= №)|фп|ст\.)"
    r"[а-я]{0,4}[ :=№#n|(-]{0,6}(?:номер:? ?)?$"
)
NOT_PERSONAL_HEADER = re.compile(
    rf"\b(?:{_NOT_PERSONAL})|^код\b(?! подр)|деклараци|^(?:дебет|кредит|оклад|кол-во|количество|время)$"
)
AMOUNT_AFTER = re.compile(
    r"(?:[.,]\d\d)? ?(?:руб|р\.|₽|коп|тыс|млн|шт|usd|eur|\$|€|%|долл|евро)|[.,]\d\d(?![\d.])"
)


def only_digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


def _may_be_amount(number: str) -> bool:
    """A range or a sum with its kopecks has one hyphen, and a phone more."""
    return number[-1].isdigit() and number.count("-") < 2


def is_ordinary_number(passage: Passage, start: int, end: int, since: int = 0) -> bool:
    """Whether its surroundings call a number a sum, an article code or the like.

    `since` is where its cue ends. A cue in the number's own cell knows better than the column's header.
    """
    folded = passage.folded
    return bool(
        (AMOUNT_AFTER.match(folded, end) and _may_be_amount(folded[start:end]))
        or _NOT_PERSONAL_BEFORE.search(folded, max(since, start - 30), start)
        or (
            NOT_PERSONAL_HEADER.search(passage.header_at(start)) and (not since or "|" in folded[since:start])
        )
    )
