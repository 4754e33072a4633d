"""Tax, pension and bank numbers. A keyword is enough without the checksum, because people mistype."""

import re

from ...records import Strength
from ...text.numbers import only_digits
from . import checksums
from .rule import MISTYPED, Rule, alone, digits


def _is_not_years(value: str) -> bool:
    return not re.fullmatch(r"(?:(?:19|20)\d\d\D*)+", value)


def _has_many_digits(value: str) -> bool:
    return len(only_digits(value)) > 13


_INN_CUE = (
    r"инн(?![а-я])|inn\b|tin\b|идентификационн\w+ номер\w* налог|налогов\w+ номер|(?:плательщик"
    r"|получатель)инн|унп\b|[иб]ин\b"
)
_KPP_CUE = r"кпп|kpp|причины постановки|(?:плательщик|получатель)кпп"
_OGRN_CUE = r"огрн|ogrn|грн\b|основно\w+ государственн\w+ регистрационн"
_ACCOUNT_CUE = (
    r"[рк] ?[/.\\] ?сч?|рс\b|кс\b|сч[. ]|счет|расч|корр?(?:[. /]?сч|\b)|account|acc\b|(?:плательщик"
    r"|получатель)\w*счет"
)
_PERSONAL_ACCOUNT_CUE = r"л ?[/.] ?сч?\b|лс\b|лицев\w+(?: сч\w*)?|елс\b|абонент\w* №"
_BIK_CUE = r"бик(?![а-я])|bi[kc]\b|(?:плательщик|получатель)бик"
_SNILS_CUE = r"снилс|snils|страхов\w+ (?:номер|свидетельств)|пенсионн\w+ (?:страхов|свидетельств)"
_CARD_CUE = r"карт(?:[аыуе]|ой|очк\w+)?(?![а-я])|card|visa|master ?card|pan\b|сбп\b"

# fmt: off
RULES = (
    Rule("INN", "inn-keyword", digits(12, 10), _INN_CUE, 70, hit="ИНН 7701234560", miss="ИНН 7701"),
    Rule("KPP", "kpp-keyword", rf"(?<!\d)\d{{4}}[A-Z]{{2}}\d{{3}}(?!\d)|{digits(9)}", _KPP_CUE,
         hit="КПП 770101001", miss="КПП № 2"),
    Rule("OGRN", "ogrn-keyword", digits(15, 13), _OGRN_CUE, 70, hit="ОГРН 1027700000001", miss="ОГРН 2002"),
    Rule("ACCOUNT", "account-keyword", digits(20), _ACCOUNT_CUE, 60,
         hit="р/с 40702810500000000001", miss="счёт 15"),
    Rule("ACCOUNT", "personal-account",
         r"(?<![\w.,])(?:\d{3}(?:\.\d{1,3}){3}|\d[\dА-ЯA-Z-]{4,20}\d(?: \d{2,6}){0,3})(?!\w|\.\d)",
         _PERSONAL_ACCOUNT_CUE, 15, hit="л/с 5501420", miss="л/с 12"),
    Rule("ACCOUNT", "foreign-account", r"\d(?: ?\d){7,16}(?!\d)", r"account (?:№|number|#)|a/c\b", 4,
         hit="Account No 55014200", miss="Account No 5"),
    Rule("BIK", "bik-keyword", digits(9), _BIK_CUE, hit="БИК 044525000", miss="БИК 044"),
    Rule("BIK", "swift", r"\b[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?\b", r"swift|bic\b|свифт", 8,
         hit="SWIFT ABCDRUMM", miss="Swift Developer"),
    Rule("CARD", "card-keyword", digits(16, 19, 18, 15), _CARD_CUE, 80,
         hit="карта 2200 1234 5678 9010", miss="карта 2200"),
    Rule("SNILS", "snils-keyword", digits(11), _SNILS_CUE, 120, hit="СНИЛС 112-233-445 95", miss="СНИЛС 112"),
    Rule("SNILS", "snils-mistyped", MISTYPED, _SNILS_CUE, 5,
         hit="СНИЛС 1122334459", miss="СНИЛС выдан, долг 1122334459"),
    Rule("SNILS", "snils-shape", alone(r"\d", r"\d\d(?:-\d{3}-\d{3}[ -]|(?<!\d ...) \d{3} \d{3} )\d\d"),
         hit="112-233-445 95", miss="112-233-445"),
    Rule("SNILS", "snils-checksum", alone(r"\d", r"\d\d ?\d{3} ?\d{3} ?\d\d"), check=checksums.snils,
         strength=Strength.GUESS, hit="11223344595", miss="11223344596"),
    Rule("INN", "inn-mistyped", MISTYPED, _INN_CUE, 5,
         hit="ИНН 770123456", miss="ИНН указан, долг 770123456"),
    Rule("ACCOUNT", "account-mistyped", r"(?<!\d)\d{15,25}(?!\d)", _ACCOUNT_CUE, 8,
         hit="р/с 4070281050000000001", miss="счёт 4070281"),
    Rule("OGRN", "ogrn-mistyped", MISTYPED, _OGRN_CUE, 7,
         hit="ОГРН 102770000001", miss="ОГРН указан, долг 102770000001"),
    Rule("INN", "inn-checksum", alone(r"\d", r"\d{9}(?:\d\d)?"), check=checksums.inn,
         hit="500100732259", miss="артикул 500100732259"),
    Rule("INN", "inn-before-kpp", r"(\d(?<![\w/-].)\d{9}) ?/ ?\d{9}(?!\d)", needs="/",
         hit="7701234560/770101001", miss="7701234560/7701"),
    Rule("KPP", "kpp-after-inn", r"\d(?<![\w/-].)\d{9} ?/ ?(\d{9})(?!\d)", needs="/",
         hit="7701234560/770101001", miss="770123/770101001"),
    Rule("OGRN", "ogrn-checksum", alone("[135]", r"\d{12}(?:\d\d)?"), check=checksums.ogrn,
         hit="1027700000019", miss="1027700000018"),
    Rule("ACCOUNT", "account-shape", alone("[034]", r"\d{4}[ .]?(?:810|643|840|978|156|398)(?:[ .]?\d){12}"),
         hit="40702810500000000001", miss="18210102010011000110"),
    Rule("ACCOUNT", "account-grouped", alone("[34]", r"0\d\d(?: \d{4}){4}"), strength=Strength.CUED,
         hit="4070 2810 5000 0000 0001", miss="1821 0102 0100 1100 0110"),
    Rule("ACCOUNT", "treasury-account", alone("0", r"3[12]\d{17}"),
         hit="03100643000000010001", miss="01100643000000010001"),
    Rule("ACCOUNT", "iban", r"[A-Z](?<!\w.)[A-Z]\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?(?!\w)",
         check=_has_many_digits, hit="KZ86 125K ZT50 0410 0100", miss="AB12 CDEF GHIJ KLMN"),
    Rule("BIK", "bik-shape", alone("0", r"4\d{7}"), hit="044525000", miss="144525000"),
    Rule("BIK", "treasury-bik", r"(?<!\d)0[0-2]\d{7}(?!\d)", r"уфк\b|казначейств|тофк\b", 90,
         hit="УФК по области, 017003000", miss="доход 017003000"),
    Rule("CARD", "card-of-fifteen", alone("3", r"[47]\d\d[ -]\d{6}[ -]\d{5}"), strength=Strength.CUED,
         hit="3751 940826 31746", miss="1751 940826 31746"),
    Rule("CARD", "card-mistyped", alone("[245]", r"(?:(?<=2)2|(?<=4)\d|(?<=5)[1-5])\d{14}"),
         strength=Strength.GUESS, hit="5536000011112223", miss="1536000011112223"),
    Rule("CARD", "card-checksum", alone("[2-6]", r"\d{14,18}"), check=checksums.luhn,
         hit="4111111111111111", miss="4111111111111112"),
    Rule("CARD", "card-grouped",
         alone(r"\d", r"\d{3}(?:(?: ?[-.] ?| {1,2}|\n)\d{4}){3}(?: \d{2,3}(?![\d ,.]?\d))?"),
         check=_is_not_years, hit="2200 1234 5678 9010", miss="2021 2022 2023 2024"),
    Rule("CARD", "card-starred", r"\d(?<!\d.)\d{3} ?(?:\d\d)?(?:[*xXхХ•] ?){4,8}\d{4}(?!\d)",
         needs=r"\*\*|xx|хх|••", hit="2200 12** **** 9010", miss="2200 ** 90"),
)
# fmt: on
