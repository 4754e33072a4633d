"""Tax, pension and bank numbers. A keyword is enough without the checksum, because people mistype."""

import re

from ...records import Strength
from ...text.numbers import only_digits
from . import checksums
from .rule import MISTYPED, Rule, alone, digits


def _not_years(value: str) -> bool:
    return not re.fullmatch(r"(?:(?:19|20)\d\d\D*)+", value)


def _mostly_digits(value: str) -> bool:
    return len(only_digits(value)) > 13


_INN = (
    r"инн(?![а-я])|inn\b|tin\b|идентификационн\w+ номер\w* налог|налогов\w+ номер|(?:плательщик"
    r"|получатель)инн|унп\b|[иб]ин\b"
)
_KPP = r"кпп|kpp|причины постановки|(?:плательщик|получатель)кпп"
_OGRN = r"огрн|ogrn|грн\b|основно\w+ государственн\w+ регистрационн"
_ACCOUNT = (
    r"[рк] ?[/.\\] ?сч?|рс\b|кс\b|сч[. ]|счет|расч|корр?[. /]?сч|account|acc\b|(?:плательщик"
    r"|получатель)\w*счет"
)
_PERSONAL_ACCOUNT = r"л ?[/.] ?сч?\b|лс\b|лицев\w+ сч\w*|елс\b"
_BIK = r"бик(?![а-я])|bi[kc]\b|(?:плательщик|получатель)бик"
_SNILS = r"снилс|snils|страхов\w+ (?:номер|свидетельств)|пенсионн\w+ (?:страхов|свидетельств)"
_CARD = r"карт(?:[аыуе]|ой|очк\w+)?(?![а-я])|card|visa|master ?card|pan\b|сбп\b"

RULES = (
    Rule("INN", "inn-keyword", digits(12, 10), _INN, 70),
    Rule("KPP", "kpp-keyword", rf"(?<!\d)\d{{4}}[A-Z]{{2}}\d{{3}}(?!\d)|{digits(9)}", _KPP),
    Rule("OGRN", "ogrn-keyword", digits(15, 13), _OGRN, 70),
    Rule("ACCOUNT", "account-keyword", digits(20), _ACCOUNT, 60),
    Rule(
        "ACCOUNT",
        "personal-account",
        r"(?<![\w.,])\d[\dА-ЯA-Z-]{4,20}\d(?: \d{2,6}){0,3}(?!\w|\.\d)",
        _PERSONAL_ACCOUNT,
        15,
    ),
    Rule("ACCOUNT", "foreign-account", r"\d(?: ?\d){7,16}(?!\d)", r"account (?:no\b|number|#)|a/c\b", 4),
    Rule("BIK", "bik-keyword", digits(9), _BIK),
    Rule("BIK", "swift", r"\b[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?\b", r"swift|bic\b|свифт", 8),
    Rule("CARD", "card-keyword", digits(16, 19, 18, 15), _CARD, 80),
    Rule("SNILS", "snils-keyword", digits(11), _SNILS, 120),
    Rule("SNILS", "snils-mistyped", MISTYPED, _SNILS, 5),
    Rule("SNILS", "snils-shape", alone(r"\d", r"\d\d(?:-\d{3}-\d{3}[ -]|(?<!\d ...) \d{3} \d{3} )\d\d")),
    Rule(
        "SNILS",
        "snils-checksum",
        alone(r"\d", r"\d\d ?\d{3} ?\d{3} ?\d\d"),
        check=checksums.snils,
        strength=Strength.GUESS,
    ),
    Rule("INN", "inn-mistyped", MISTYPED, _INN, 5),
    Rule("ACCOUNT", "account-mistyped", r"(?<!\d)\d{15,25}(?!\d)", _ACCOUNT, 8),
    Rule("OGRN", "ogrn-mistyped", MISTYPED, _OGRN, 7),
    Rule("INN", "inn-checksum", alone(r"\d", r"\d{9}(?:\d\d)?"), check=checksums.inn),
    Rule("INN", "inn-before-kpp", r"(\d(?<![\w/-].)\d{9}) ?/ ?\d{9}(?!\d)", needs="/"),
    Rule("KPP", "kpp-after-inn", r"\d(?<![\w/-].)\d{9} ?/ ?(\d{9})(?!\d)", needs="/"),
    Rule("OGRN", "ogrn-checksum", alone("[135]", r"\d{12}(?:\d\d)?"), check=checksums.ogrn),
    Rule("ACCOUNT", "account-shape", alone("[034]", r"\d{4}[ .]?(?:810|643|840|978|156|398)(?:[ .]?\d){12}")),
    Rule("ACCOUNT", "account-grouped", alone("[34]", r"0\d\d(?: \d{4}){4}"), strength=Strength.CUED),
    Rule("ACCOUNT", "treasury-account", alone("0", r"3[12]\d{17}")),
    Rule(
        "ACCOUNT",
        "iban",
        r"[A-Z](?<!\w.)[A-Z]\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?(?!\w)",
        check=_mostly_digits,
    ),
    Rule("BIK", "bik-shape", alone("0", r"4\d{7}")),
    Rule("CARD", "card-checksum", alone("[2-6]", r"\d{14,18}"), check=checksums.luhn),
    Rule(
        "CARD",
        "card-grouped",
        alone(r"\d", r"\d{3}(?:(?: ?[-.] ?| {1,2}|\n)\d{4}){3}(?: \d{3}(?![\d ,.]\d))?"),
        check=_not_years,
    ),
    Rule(
        "CARD",
        "card-starred",
        r"\d(?<!\d.)\d{3} ?(?:\d\d)?(?:[*xXхХ•] ?){4,8}\d{4}(?!\d)",
        needs=r"\*\*|xx|хх|••",
    ),
)
