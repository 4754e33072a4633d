"""Phones, e-mail, messengers, sites and network addresses."""

import ipaddress
import re

from ...records import Strength
from ...russian.latin import looks_like_surname
from ...russian.lexicon import words
from ...text.numbers import only_digits
from .rule import DATE, NOT_A_NEW_ROW, Rule, alone

_GAP = rf"(?: ?[-.] ?| {{1,2}}|\n{NOT_A_NEW_ROW})?"
_CODE_GAP = rf"(?: ?[-.()] ?| {{1,2}}|\) ?-|\n{NOT_A_NEW_ROW})?"
_TEN = rf"(?:{_CODE_GAP}\d){{6}}(?:{_GAP}\d){{4}}"
_PHONE_CUE = (
    r"тел(?:\b|\d|ефон|\.)|т\.(?= ?[\d(+])|т/ф|моб|сот\b|сотов|факс|phone|tel\b|mob|fax|whats|ватсап|вотсап"
    r"|viber|вайбер|(?:по|пере)?звон(?!ка)|набер|контакт|для связи|связь:|дом\.|раб\.|домашн|городско|сбп\b"
)
_DOMAINS = (
    "ru su com net org info biz io me pro dev app ai co by kz ua uz am ge kg az tj md ee lv lt de uk us eu "
    "fr it art life world works games realty finance market money farm legal clinic school academy center es "
    "pl cz fi nl ch cn jp in tr tv cc ly gg xyz online site tech store shop club team studio agency design "
    "space cloud digital expert group media moscow top edu gov int local lan corp internal name ws link law "
    "page asia aero travel blog news photo video trade energy global cafe"
).replace(" ", "|")
_PATH = r"(?:[^\s<>\"«»|\\()\[\]]{0,2000}[^\s<>\"«»|\\()\[\].,;:!?'*])"
_HANDLE = r"(?:live:)?[A-Za-z][A-Za-z\d_.]{2,31}(?<!\.)"


def _not_a_gain(value: str) -> bool:
    """+12 500 000 is a line of a bank statement."""
    return not re.fullmatch(r"\+ ?\d{1,3}(?: \d{3}){1,2}(?:\.\d\d)?|\+\d+\.\d\d", value)


def _not_round(value: str) -> bool:
    """8 900 000 000 is money, and digits that run into a date are no phone either."""
    has_date = re.search(r"[\s-][0-3]\d\.[01]\d\.(?:19|20)\d\d", value)
    return not has_date and not re.fullmatch(r"\d{1,3}(?: \d{3})+|[\d.]+-(?:19|20)\d\d", value)


def _local_phone(value: str) -> bool:
    count = len(only_digits(value))
    plain = value.isdigit() and count < 7
    longest = 11 if only_digits(value)[0] in "78" else 13
    return (
        5 <= count <= longest
        and not plain
        and _not_round(value)
        and not re.fullmatch(
            r"[\d.]{4,5} ?- ?[\d.]{4,5}|[\d ]+\.\d+|\d+-\d+(?<!\d{4})|.*\.\d+-(?:19|20)\d\d|0\d{7}", value
        )
    )


def _not_a_date(value: str) -> bool:
    return int(value[:2]) > 31 or int(value[3:5]) > 12


def _not_a_technology(value: str) -> bool:
    return value.lower() not in words("dotted_terms")


def _holds_a_surname(login: str) -> bool:
    return looks_like_surname(login[2:])


def _is_ip(value: str) -> bool:
    try:
        ipaddress.ip_address(value if value.count(":") > 1 else value.partition(":")[0])
    except ValueError:
        return False
    return len(value) > 6


def _ip_not_clause(value: str) -> bool:
    """Contracts number their clauses 4.2.11.1."""
    parts = [int(part) for part in re.split("[.:]", value)]
    return _is_ip(value) and (max(parts) > 30 or 0 in parts or (parts[0] == 10 and parts[1] > 12))


RULES = (
    Rule(
        "EMAIL",
        "email",
        r"(?<![\w.%+-])\w[\w.%+'-]{0,63}(?:@\s?| @ | @(?=[\w.-]{2,60}\.(?:ru|com)\b))"
        r"(?:[^\W_][\w-]{0,62}\.){1,5}(?:[A-Za-z]{2,24}|рф|РФ|рус|ру)(?![^\W\d])",
        strength=Strength.SURE,
        needs="@",
    ),
    Rule("EMAIL", "email-no-domain", r"(?<![\w.%+-])[A-Za-z][\w.+-]{1,63}@[A-Za-z][\w-]{1,30}", needs="@"),
    Rule(
        "EMAIL",
        "email-spelt-out",
        r"(?i)(?<![\w.-])[\w.-]{2,40}(?: точка [\w-]{1,30}){0,3} ?(?:\[at\]|\(at\)| собака "
        r"| собачка ) ?[\w-]{2,30}(?:(?:\.| точка | ?[\[(]dot[\])] ?)[\w-]{2,20}){1,3}",
        needs=r"собак|собачк|at\]|at\)",
    ),
    Rule(
        "TG",
        "telegram-link",
        rf"(?i)(?:https?://)?(?<![\w.])(?:t|telegram)\.me/{_PATH}",
        strength=Strength.SURE,
        needs=r"\.me/",
    ),
    Rule("TG", "handle", rf"@(?<![\w.]@){_HANDLE}(?![\w(/])", strength=Strength.CUED, needs="@"),
    Rule(
        "TG",
        "handle-keyword",
        rf"(?:(?<=[:=—-] )|(?<=:)|(?<=\| )|(?=\w+[_.\d])){_HANDLE}(?![\w@/:])",
        r"telegram|телег\w*|tg\b|тг\b|skype|скайп\w*|ник(?:нейм)?\b|instagram|инстаграм\w*|discord|логин\w*"
        r"|login|username|user(?==)|учетн\w+ запис\w+|учетк\w+",
        5,
        _not_a_technology,
    ),
    Rule(
        "TG",
        "handle-in-service",
        rf"(?=\w+[_.\d]){_HANDLE}(?![\w@/:])",
        r"(?:github|gitlab|vk|вк|вконтакте|linkedin|behance|kaggle|habr|хабр): |доступ [вк] [^:\n]{1,25}: "
        r"|логин (?:в|от|для|к) [^\s:,]{1,25}:? ",
        0,
        _not_a_technology,
    ),
    Rule("TG", "login", r"[a-z](?<![\w@./-].)[._][a-z]{4,24}(?![\w@/]|\.\w)", check=_holds_a_surname),
    Rule(
        "URL",
        "url",
        rf"(?i)(?:(?:https?|s?ftp)://|www\.){_PATH}",
        strength=Strength.SURE,
        needs=r"://|www\.",
    ),
    Rule(
        "URL",
        "domain",
        rf"[A-Za-z\d](?<![\w@.-].)[A-Za-z\d-]{{0,62}}(?:\.[A-Za-z\d-]{{1,63}}){{0,5}}\.(?:{_DOMAINS}|RU"
        rf"|COM)(?![\w@-])(?::\d{{2,5}})?(?:/{_PATH})?",
        check=_not_a_technology,
        strength=Strength.CUED,
    ),
    Rule(
        "URL",
        "cyrillic-domain",
        rf"(?<![\w@.-])(?:[а-яёa-z\d-]{{2,63}}\.){{1,3}}(?:рф|рус)(?!\w)(?:/{_PATH})?",
        needs=r"\.рф|\.рус",
    ),
    Rule(
        "IP",
        "ipv4",
        r"\d(?<![\w.].)(?<!п\. .)\d{0,2}(?:\.\d{1,3}){3}(?::\d{2,5})?(?!\w|\.\d)",
        check=_ip_not_clause,
    ),
    Rule(
        "IP",
        "ipv4-keyword",
        r"(?<![\w.\n])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)",
        r"ip\b|ip-|айпи|dns|host|хост|шлюз",
        25,
    ),
    Rule(
        "IP",
        "ipv6",
        r"[\da-fA-F](?<![\w:].)[\da-fA-F]{0,3}(?::[\da-fA-F]{0,4}){2,7}(?![\w:])",
        check=_is_ip,
        needs=":",
    ),
    Rule("IP", "mac-address", r"[\da-fA-F](?<![\w:].)[\da-fA-F](?::[\da-fA-F]{2}){5}(?![\w:])", needs=":"),
    Rule("PHONE", "phone-russian", rf"\+ ?7{_TEN}(?!\d)", strength=Strength.SURE, needs=r"\+"),
    Rule(
        "PHONE",
        "phone-international",
        rf"\+(?<!\d\+)(?!7{_TEN}(?!\d)) ?[1-9](?:{_CODE_GAP}\d){{7,13}}(?!\d|,\d)",
        check=_not_a_gain,
        strength=Strength.CUED,
        needs=r"\+",
    ),
    Rule(
        "PHONE",
        "phone-trunk",
        rf"[78](?<![\d/+].)(?<!\d[-.,].)(?={_CODE_GAP}[3-9]){_TEN}(?!\d|[-/]\d)",
        check=_not_round,
        strength=Strength.CUED,
    ),
    Rule(
        "PHONE",
        "phone-area-code",
        rf"\((?:\d{{3}}\) ?-?(?:{_GAP}\d){{7}}|\d{{4}}\) ?-?(?:{_GAP}\d){{6}}|\d{{5}}\) ?-?"
        rf"(?:{_GAP}\d){{5}})(?!\d)",
        needs=r"\(",
    ),
    Rule("PHONE", "phone-mobile", alone("9", r"\d\d[ -]?\d{3}[ -]?\d\d[ -]?\d\d")),
    Rule(
        "PHONE",
        "phone-no-trunk",
        alone("[348]", r"(?<!\d .)(?:\d\d[ -]\d{3}|\d{3}[ -]\d\d|\d{4}[ -]\d)[ -]\d\d[ -]\d\d(?! \d)"),
    ),
    Rule("PHONE", "phone-starred", r"\+7 ?\(?\d{3}\)? ?\*{3}[ -]?\d\d[ -]?\d\d(?!\d)", needs=r"\*\*\*"),
    Rule("PHONE", "phone-dictated", alone("9", r"\d\d, \d{3}, \d\d, \d\d")),
    # A two-column page read across puts the other column between the halves.
    Rule(
        "PHONE",
        "phone-split",
        r"(\+7 ?\(?\d{3}\)? ?\d{3}-) {2}[^\n]{1,120}\n {0,40}(\d\d-\d\d)\b",
        needs="-  ",
    ),
    Rule(
        "PHONE",
        "phone-local",
        alone("[1-9]", r"(?<!№ .)(?:\d\d[ -]\d)?\d\d-\d\d-\d\d(?! \d\d\b)"),
        strength=Strength.GUESS,
    ),
    Rule(
        "PHONE",
        "phone-town",
        alone("[2-9]", r"(?<!№ .)(?<![-\d] .)\d-\d\d-\d\d"),
        check=_not_a_date,
        strength=Strength.GUESS,
    ),
    Rule("PHONE", "phone-of-author", alone("[2-9]", r"-\d\d-\d\d"), r"исп\.|исполнитель:", 45),
    Rule(
        "PHONE",
        "phone-keyword",
        rf"(?<![\d+])(?<!\d[-.:/ ])(?!{DATE})\+?\(?\d(?:(?: ?[-()] ?| |\.)?\d){{4,12}}(?![\d:])",
        _PHONE_CUE,
        25,
        _local_phone,
    ),
)
