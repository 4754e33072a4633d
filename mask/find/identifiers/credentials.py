"""Passwords, keys and tokens, by keyword or by a well-known shape."""

import re

from ...records import Strength
from .rule import Rule
from .technical import is_no_key, is_no_password

_SHAPES = (
    r"sk-[\w-]{16,200}|[sprw]k_(?:live|test)_\w{10,200}|gh[pousr]_\w{20,100}|github_pat_\w{20,200}"
    r"|glpat-[\w-]{16,100}|xox[abprs]-[\w-]{10,200}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,50}|y[0-3]_[\w-]{30,200}"
    r"|AQVN[\w-]{30,60}|hf_\w{30,60}|eyJ[\w-]{8,2000}\.[\w-]{8,4000}(?:\.[\w-]{4,2000})?"
    r"|\d{8,10}:AA[\w-]{20,50}"
)
_PASSWORD_CUE = r"парол\w*|passw(?:or)?d\w*|passcode|pass\b(?! (?:an?|the|it|to)\b)|pwd|psw|пасс\b"
_KEY_CUE = r"токен\w*|token|secret\w*|секрет\w*|api[ _-]?key|ключ\w{0,2}\b|key\b|bearer|basic\b|authorization"
# A quote counts only between two other characters, and a call such as getpass() is no value.
_VALUE = (
    r"(?<![^\s:=«\"'`(|])(?![A-Za-z_][\w.]*\((?:\)|\w+[=,)]))[^\s«»\"'`|:=(]"
    r"(?:[^\s«»\"'`|]|[\"'`](?=[^\W_])){2,110}(?<![.,;:)])"
)
_TAIL = r"[^\s«»\"'`|]*[^\s«»\"'`|.,;:)]"


def _is_password(value: str) -> bool:
    """Ordinary words follow the word "password" too, so a value must not look like one."""
    ordinary = re.fullmatch(
        r"[А-яЁё-]+[?!]*|[A-Z]?[a-z]+(?:-[A-Z][a-z]+)?|[A-Z]+|1[СC]\S*|\[?\d\d[.:]\d\d\S*|\d{1,3}|\w+[:=>].*"
        r"|\S+@\S+\.\w+",
        value,
    )
    return not ordinary and any(map(str.isalnum, value))


def _is_strong_password(value: str) -> bool:
    return bool(re.fullmatch(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[!-.0-~]{8,40}", value)) and _is_password(value)


def _is_no_variable(value: str) -> bool:
    """In code a password has quotes, but in a shell script or in YAML it has none."""
    return bool(re.fullmatch(r"(?=.*\d)(?![a-z_]+\d$)[^.,$\[({]{6,}", value)) and _is_password(value)


def _is_key(value: str) -> bool:
    return len(value) >= 12 and value.isascii() and any(map(str.isdigit, value)) and "://" not in value


# fmt: off
RULES = (
    Rule("SECRET", "private-key",
         r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w\s+/=:,\\]|-(?!-)){0,12000}"
         r"(?:-----END [A-Z ]{0,40}-----)?",
         strength=Strength.SURE,
         hit="-----BEGIN PRIVATE KEY-----\nMIIB", miss="-----BEGIN PUBLIC KEY-----\nMIIB"),
    Rule("SECRET", "token-shape", rf"(?<![\w-])(?:{_SHAPES})", strength=Strength.SURE,
         needs="_(?<=[kpousrtbf0-3]_)|sk-|glpat|xox|akia|asia|aiza|aqvn|eyj|:aa", tail=r"(?a)[\w.-]*[\w-]",
         hit="sk-abcdefgh12345678abcd", miss="sk-learn"),
    Rule("SECRET", "password-in-url", r"://([^\s:/@]{1,60}:[^\s/]{1,2000})@", strength=Strength.SURE,
         needs="://", hit="ftp://zotova:Qw1x9@host", miss="ftp://host:21/"),
    Rule("SECRET", "password-keyword", _VALUE, _PASSWORD_CUE, 30, _is_password, only_first=True,
         in_code=False, unless=is_no_password, tail=_TAIL, hit="пароль Qw1!x9", miss="пароль забыла"),
    Rule("SECRET", "quoted-password", r"'([^'\n]{2,60} [^'\n]{1,60})'|«([^»\n]{2,60} [^»\n]{1,60})»"
         r'|"([^"\n]{2,60} [^"\n]{1,60})"', r"(?:пароль|password) ?[:=—-] ?", 0, in_code=False,
         hit="пароль: «синий конь 12»", miss="пароль от «Личного кабинета»"),
    Rule("SECRET", "password-after-login", _VALUE,
         r"(?:admin|root|@[\w.-]{4,40}(?= /)|логин:? \S+|доступ [вк] [^:\n]{1,25}: \w{1,40}(?= /)) ?/ ?"
         r"|(?:вай-?фай|wi-?fi)[а-я ]{0,20}[:—-] ",
         1, _is_password, tail=_TAIL, hit="admin / Qw1!x9", miss="admin / manager"),
    Rule("SECRET", "password-in-reply", _VALUE, _PASSWORD_CUE, 160, _is_strong_password, only_first=True,
         in_code=False,
         hit="Пароль какой? Сейчас найду и пришлю сюда же. Qwerty12x9", miss="Пароль какой? Windows"),
    Rule("SECRET", "password-assigned", _VALUE,
         rf"(?:{_PASSWORD_CUE}|(?:pg|db|my|ftp|ssh)pass\w*)[\"']? ?[:=] ?[\"'«`]?", 0, in_code=False,
         tail=_TAIL, hit="PASSWORD=letmein", miss="password = getpass()"),
    Rule("SECRET", "password-in-script", _VALUE, r"pass(?:word|wd)?(?:=|: )", 0, _is_no_variable, tail=_TAIL,
         hit="DB_PASSWORD=Qw1x9zzz", miss="connect(password=password2)"),
    Rule("SECRET", "code-word", r"[^\W_]{3,30}",
         r"(?:кодов\w+|секретн\w+|контрольн\w+) слов\w+ ?(?:[:—-] ?«?|«|(?<= )(?=\w+[.,;\n]))", 0,
         hit="кодовое слово: ромашка", miss="последнее слово: ромашка"),
    Rule("SECRET", "secret-in-tag",
         r"<(?:\w+:)?\w*(?i:password|token|secret|api_?key|пароль|контрольнаяинформация)"
         r"(?: [^<>]{1,200})?>([^<>]{3,})</",
         strength=Strength.SURE, hit="<password>letmein</password>", miss="<password></password>"),
    Rule("SECRET", "door-code", r"(?<![\w.])\d[^\W_]{1,8}\d#?(?!\w|[.,:]\d)",
         r"код\w* (?:от )?(?:домофона|подъезда|парадной|ворот|калитки|сейфа|для входа)"
         r"|домофон(?=:? \w+\d{4})",
         12, hit="код домофона 15К2741", miss="код товара 15К2741"),
    Rule("SECRET", "password-in-pair", rf"(?<![\w./])[a-z][\w.-]{{2,30}} / ({_VALUE})",
         check=lambda pair: _is_strong_password(pair.split()[-1]), needs=" / ", in_code=False,
         hit="sklad_2 / Kuraga2023", miss="input / output"),
    Rule("SECRET", "key-keyword", _VALUE, _KEY_CUE, 25, _is_key, unless=is_no_key, tail=_TAIL,
         hit="токен 9f8e7d6c5b4a3210", miss="ключ гаечный"),
    Rule("SECRET", "pin", r"(?<![\d.])\d{3,8}(?![\d.]\d)",
         r"пин(?:-?код\w*)?\b|pin\b|cv[vc]2?|код\w* (?:из смс|из sms|подтверждения|доступа)|смс-код", 12,
         hit="пин-код 4821", miss="пин-код забыла"),
)
# fmt: on
