"""Phones, e-mail, messengers, sites and network addresses."""

import ipaddress
import re

from ...records import Strength
from ...russian.latin import looks_like_surname
from ...russian.lexicon import words
from ...russian.vocabulary import analyse
from ...text.numbers import only_digits
from .rule import DATE, NOT_A_NEW_ROW, Rule, alone
from .technical import (
    is_annotation,
    is_link_or_attribute,
    is_package_version,
    is_technical_link,
    is_this_machine,
    is_version,
)

_GAP = rf"(?: ?[-.•·] ?| {{1,2}}|\n{NOT_A_NEW_ROW})?"
_CODE_GAP = rf"(?: ?[-.•·()] ?| {{1,2}}|\) ?-|\n{NOT_A_NEW_ROW})?"
_TEN_DIGITS = rf"(?:{_CODE_GAP}\d){{6}}(?:{_GAP}\d){{4}}"
_PHONE_CUE = (
    r"тел(?:\b|\d|ефон|\.)|т\.(?= ?[\d(+])|т/ф|моб|сот\b|сотов|факс|phone|tel\b|mob|fax|whats|ватсап|вотсап"
    r"|viber|вайбер|(?:по|пере)?звон(?!ка)|набер|контакт|для связи|связь:|дом\.|раб\.|домашн|городско|сбп\b"
)
_DOMAINS = "ru|su|com|net|org|biz|by|kz|ua|uz|kg|az|tj|ee|lv|de|uk|eu|fr|gov|edu|xyz|moscow|online"
# These end the names of attributes too: logger.info, match.group.
_WORDY_DOMAINS = (
    "info io me pro dev app ai co am ge lt us it art life world works games realty finance market money farm "
    "legal clinic school academy center es pl cz fi nl ch cn jp in tr tv cc ly gg site tech store shop club "
    "team studio agency design space cloud digital expert group media top int local lan corp internal "
    "ws link law page asia aero travel blog news photo video trade energy global cafe"
).replace(" ", "|")
_FILE_TYPES = "png|jpe?g|gif|svg|webp|pdf|js|css|json"
_HOST = r"[A-Za-z\d](?<![\w@.-].)[A-Za-z\d-]{0,62}(?:\.[A-Za-z\d-]{1,63}){0,5}"
_PATH = r"(?:[^\s<>\"`«»|\\(){}\[\]]{0,2000}[^\s<>\"`«»|\\(){}\[\].,;:!?'*])"
_LONG_PATH = _PATH.replace("{0,2000}", "*")
# A narrow line cuts a link anywhere. Its rest has a digit or a slash, or follows a sign, and is no new link.
_WRAPPED = (
    r"(?<=\S{24})[\n\v](?![\w.-]*(?:@|://|www\.|\.(?:ru|com|me)\b))"
    r"(?:(?<=[-_=&%?][\n\v])(?=[a-z\d])|(?=[a-z\d_-]*(?:[a-z]\d|\d[a-z]|[a-z]/)))[\w/.%=&?-]*[\w/]"
)
_PATH_TAIL = rf"{_LONG_PATH}?(?:\([\w-]{{1,40}}\){_LONG_PATH}?)?(?:{_WRAPPED}){{0,3}}"
_HANDLE = r"(?:live:\.?)?[A-Za-z][A-Za-z\d_.-]{2,31}(?<![.-])(?:#\d{4})?"
_MESSENGERS = (
    r"telegram|телег\w*|tg\b|тг\b|t\.me\b|skype|скайп\w*|instagram|инстаграм\w*|inst\b|discord|дискорд"
)
_SERVICES = (
    r"github|gitlab|gh|vk|вк|вконтакте|linkedin|behance|kaggle|habr|хабр|codeforces|codewars|leetcode"
    r"|hackerrank|hackerone|hackthebox|tryhackme|topcoder|dribbble|artstation"
)


def _is_not_an_amount(value: str) -> bool:
    """+12 500 000 is a line of a bank statement."""
    return not re.fullmatch(r"\+ ?\d{1,3}(?: \d{3}){1,2}(?:\.\d\d)?|\+\d+\.\d\d", value)


def _is_not_money_or_date(value: str) -> bool:
    """8 900 000 000 is money, and digits that run into a date are no phone either."""
    has_date = re.search(r"[\s-][0-3]\d\.[01]\d\.(?:19|20)\d\d", value)
    return not has_date and not re.fullmatch(r"\d{1,3}(?: \d{3})+|[\d.]+-(?:19|20)\d\d", value)


def _may_be_local_phone(value: str) -> bool:
    count = len(only_digits(value))
    plain = value.isdigit() and count < 7
    longest = 11 if only_digits(value)[0] in "78" else 13
    return (
        5 <= count <= longest
        and not plain
        and _is_not_money_or_date(value)
        and not re.fullmatch(
            r"[\d.]{4,5} ?- ?[\d.]{4,5}|[\d ]+\.\d+|(?!\d{3}-\d{3})\d+-\d+(?<!\d{4})"
            r"|.*\.\d+-(?:19|20)\d\d|0\d{7}",
            value,
        )
    )


def _is_not_a_date(value: str) -> bool:
    return int(value[:2]) > 31 or int(value[3:5]) > 12


def _is_not_a_technology(value: str) -> bool:
    return value.lower() not in words("dotted_terms")


def _is_not_a_word(handle: str) -> bool:
    return _is_not_a_technology(handle) and not analyse(handle.lower()).term and not handle.startswith("http")


def _holds_a_surname(login: str) -> bool:
    return looks_like_surname(login[2:])


def _is_ip(value: str) -> bool:
    try:
        ipaddress.ip_address(value if value.count(":") > 1 else value.partition(":")[0])
    except ValueError:
        return False
    return len(value) > 6 and not is_this_machine(value)


def _is_ip_and_not_clause(value: str) -> bool:
    """Contracts number their clauses 4.2.11.1."""
    parts = [int(part) for part in re.split("[.:]", value)]
    return _is_ip(value) and (max(parts) > 30 or 0 in parts or (parts[0] == 10 and parts[1] > 12))


# fmt: off
RULES = (
    Rule("EMAIL", "email",
         r"(?<![\w.%+-])\w[\w.%+'-]{0,63}(?:@\s?| @ | @(?=[\w.-]{2,60}\.(?:ru|com)\b))"
         r"(?:[^\W_][\w-]{0,62}\.){1,5}"
         rf"(?!(?:{_FILE_TYPES})\b)(?:[A-Za-z]{{2,24}}|рф|РФ|рус|ру)(?![^\W\d])",
         strength=Strength.SURE, needs="@", hit="a.zotova@example.net", miss="icon@2x.png"),
    Rule("EMAIL", "email-no-domain", r"(?<![\w.%+-])[A-Za-z][\w.+-]{1,63}@[A-Za-z][\w-]{1,30}", needs="@",
         in_code=False, unless=is_package_version, hit="пишите zotova@mail", miss="5 шт@100"),
    Rule("EMAIL", "email-spelt-out",
         r"(?i)(?<![\w.-])[\w.-]{2,40}(?: точка [\w-]{1,30}){0,3} ?(?:\[at\]|\(at\)| собака "
         r"| собачка ) ?[\w-]{2,30}(?:(?:\.| точка | ?[\[(]dot[\])] ?)[\w-]{2,20}){1,3}",
         needs=r"собак|собачк|at\]|at\)", hit="zotova собака mail точка ru", miss="собака лает"),
    Rule("TG", "telegram-link", rf"(?i)(?:https?://)?(?<![\w.])(?:t|telegram)\.me/{_PATH}",
         strength=Strength.SURE, needs=r"\.me/", hit="t.me/zotova", miss="about.me/"),
    Rule("TG", "handle", rf"@(?<![\w.]@)(?!(?:param|returns?|throws|pytest)\b){_HANDLE}(?![\w(/]|\.\w)",
         strength=Strength.CUED, needs="@", in_code=False, unless=is_annotation,
         hit="пишите @zotova_i", miss="@pytest.fixture"),
    Rule("TG", "handle-keyword", rf"(?:(?<=[:=—-] )|(?<=:)|(?<=\| )|(?=\w+[_.#\d])){_HANDLE}(?![\w@/:])",
         rf"{_MESSENGERS}|ник(?:ом|нейм)?\b|логин\w*(?: \(?id\)?)?|login|username|user(?==)"
         r"|учетн\w+ запис\w+|учетк\w+",
         5, _is_not_a_word, in_code=False, hit="Skype: zotova_i", miss="Telegram: Android"),
    Rule("TG", "handle-after-messenger", r"(?<![A-Za-z])[a-z][a-z\d]{3,31}(?![\w@/:.-])(?! [a-z])",
         rf"(?:{_MESSENGERS}|ник(?:ом)?) ", 0, _is_not_a_word, in_code=False,
         hit="tg zotova", miss="telegram bot api"),
    Rule("TG", "handle-in-service", rf"{_HANDLE}(?![\w@/:])(?! [A-Za-z])",
         rf"(?:{_SERVICES})(?::| [—-]) |доступ [вк] [^:]{{1,25}}: (?=\w+[_.\d])"
         r"|логин (?:в|от|для|к) [^\s:,]{1,25}:? ",
         0, _is_not_a_word, hit="kaggle - ZotovaI", miss="GitHub: Actions and Pages"),
    Rule("TG", "login", r"[a-z](?<![\w@./-].)[._][a-z]{4,24}(?![\w@/]|\.\w)", check=_holds_a_surname,
         in_code=False, hit="вошёл i.zotova", miss="вошёл e.mail"),
    Rule("TG", "profile-path", r"(?<![\w/.-])(?:in|vk|github)/([a-z][a-z\d]*[_\d-][\w-]{1,40})(?![\w/])",
         needs=r"in/|vk/|github/", in_code=False, hit="in/inna-zotova", miss="check in/out"),
    Rule("URL", "url", rf"(?i)(?:(?:ht[a-z]{{2,3}}|s?ftp)[:ː]//|www\.){_PATH}", strength=Strength.SURE,
         needs=r"//|www\.", unless=is_technical_link, tail=_PATH_TAIL,
         hit="https://zotova.example/cv", miss="протокол https"),
    Rule("URL", "domain", rf"{_HOST}\.(?:{_DOMAINS}|RU|COM)(?![\w@(-])(?::\d{{2,5}})?(?:/{_PATH})?",
         check=_is_not_a_technology, strength=Strength.CUED, needs=r"\.[a-z]", unless=is_link_or_attribute,
         hit="zotova.ru", miss="на ASP.NET и asp.net"),
    Rule("URL", "wordy-domain",
         rf"{_HOST}\.(?:{_WORDY_DOMAINS}|[a-z]{{2,8}}(?=/))(?![\w@(-]|\.\w)(?::\d{{2,5}})?(?:/{_PATH})?",
         check=_is_not_a_technology, strength=Strength.GUESS, needs=r"\.[a-z]", in_code=False,
         unless=is_link_or_attribute, hit="zotova.design", miss="вызов logger.info(x)"),
    Rule("URL", "domain-keyword", rf"{_HOST}\.[a-z]{{2,12}}(?![\w@(-])(?:/{_PATH})?",
         r"(?:веб-)?сайт[ае]?\b|site\b|домен\b", 3, _is_not_a_technology, in_code=False,
         unless=is_link_or_attribute, hit="сайт zotova.beauty", miss="файл zotova.beauty"),
    Rule("URL", "cyrillic-domain",
         rf"(?<![\w@.-])(?:(?:[а-яёa-z\d-]{{2,63}}\.){{1,3}}(?:рф|рус)|[А-яЁё\d-]{{5,63}}\.(?:РФ|рф))(?!\w)"
         rf"(?:/{_PATH})?", needs=r"\.рф|\.рус",
         hit="ромашка.рф", miss="ст. 5 ГК.РФ"),
    Rule("IP", "ipv4", r"\d(?<![\w.].)(?<!п\. .)\d{0,2}(?:\.\d{1,3}){3}(?::\d{2,5})?(?!\w|\.\d)",
         check=_is_ip_and_not_clause, unless=is_version, hit="192.168.10.45", miss="пункт 4.2.11.1"),
    Rule("IP", "ipv4-keyword", r"(?<![\w.\n])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)",
         r"ip\b|ip-|айпи|dns|host|хост|шлюз", 25, lambda value: not is_this_machine(value),
         unless=is_version, hit="IP 8.8.4.4", miss="пункт 8.8.4.4"),
    Rule("IP", "ipv6", r"[\da-fA-F](?<![\w:].)[\da-fA-F]{0,3}(?::[\da-fA-F]{0,4}){2,7}(?![\w:])",
         check=_is_ip, needs=":", hit="2001:db8::7", miss="в 10:15:30"),
    Rule("IP", "mac-address", r"[\da-fA-F](?<![\w:].)[\da-fA-F](?::[\da-fA-F]{2}){5}(?![\w:])", needs=":",
         hit="0a:1b:2c:3d:4e:5f", miss="в 10:15:30"),
    Rule("PHONE", "phone-russian", rf"\+ ?7{_TEN_DIGITS}(?!\d)", strength=Strength.SURE, needs=r"\+",
         hit="+7 900 555-01-42", miss="+7 900 555"),
    Rule("PHONE", "phone-international",
         rf"\+(?<!\d\+)(?!7{_TEN_DIGITS}(?!\d)) ?[1-9](?:{_CODE_GAP}\d){{7,13}}(?!\d|,\d)",
         check=_is_not_an_amount, strength=Strength.CUED, needs=r"\+",
         hit="+375 29 555-01-42", miss="+12 500 000"),
    Rule("PHONE", "phone-trunk",
         rf"[78](?<![\d/+].)(?<!\d[-.,].)(?={_CODE_GAP}[3-9]){_TEN_DIGITS}(?!\d|[-/]\d)",
         check=_is_not_money_or_date, strength=Strength.CUED, hit="8 (900) 555-01-42", miss="8 900 000 000"),
    Rule("PHONE", "phone-area-code",
         rf"\((?:\d{{3}}\) ?-?(?:{_GAP}\d){{7}}|\d{{4}}\) ?-?(?:{_GAP}\d){{6}}|\d{{5}}\) ?-?"
         rf"(?:{_GAP}\d){{5}})(?!\d)",
         needs=r"\(", hit="(4912) 55-01-42", miss="(2024) 55"),
    Rule("PHONE", "phone-mobile", alone("9", r"\d\d[ -]?\d{3}[ -]?\d\d[ -]?\d\d"),
         hit="900 555 01 42", miss="900 555 01 42 руб."),
    Rule("PHONE", "phone-no-trunk",
         alone("[348]", r"(?<!\d .)(?:\d\d[ -]\d{3}|\d{3}[ -]\d\d|\d{4}[ -]\d)[ -]\d\d[ -]\d\d(?! \d)"),
         hit="495 555-01-42", miss="195 555-01-42"),
    Rule("PHONE", "phone-starred", r"\+7 ?\(?\d{3}\)? ?\*{3}[ -]?\d\d[ -]?\d\d(?!\d)", needs=r"\*\*\*",
         hit="+7 900 ***-01-42", miss="+7 ***"),
    Rule("PHONE", "phone-dictated", alone("9", r"\d\d, \d{3}, \d\d, \d\d"),
         hit="900, 555, 01, 42", miss="100, 555, 01, 42"),
    # A two-column page read across puts the other column between the halves.
    Rule("PHONE", "phone-split", r"(\+7 ?\(?\d{3}\)? ?\d{3}-) {2}[^\n]{1,120}\n {0,40}(\d\d-\d\d)\b",
         needs="-  ", hit="+7 900 555-  Опыт\n01-42", miss="+7 900 555-  Опыт"),
    Rule("PHONE", "phone-local", alone("[1-9]", r"(?<!№ .)(?:\d\d[ -]\d)?\d\d-\d\d-\d\d(?! \d\d\b)"),
         strength=Strength.GUESS, hit="555-01-42", miss="№ 555-01-42"),
    Rule("PHONE", "phone-town", alone("[2-9]", r"(?<!№ .)(?<![-\d] .)\d-\d\d-\d\d"), check=_is_not_a_date,
         strength=Strength.GUESS, hit="55-01-42", miss="25-01-24"),
    Rule("PHONE", "phone-of-author", alone("[2-9]", r"-\d\d-\d\d"), r"исп\.|исполнитель:", 45,
         hit="Исп. Зотова 5-01-42", miss="пункт 5-01-42"),
    Rule("PHONE", "phone-keyword",
         rf"(?<![\d+])(?<!\d[-.:/ ])(?!{DATE})\+?\(?\d(?:(?: ?[-()] ?| |\.)?\d){{4,12}}(?![\d:])",
         _PHONE_CUE, 25, _may_be_local_phone, hit="тел. 550-142", miss="тел. 9.00-18.00"),
)
# fmt: on
