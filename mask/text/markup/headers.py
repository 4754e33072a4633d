"""The header that a table would give to a value of XML or JSON. Nothing here knows any one schema."""

import re
from functools import lru_cache
from typing import NamedTuple

from .words import words_of

# A name with only such words means something with its parent's: Улица/Наим, passport/number.
_VAGUE = frozenset(
    "наименование полное краткое значение текст номер серия код дата место сведения string".split()
)
PAPER = r"паспорт|удостоверение личности|идентификатор документ|персон\w* документ"
_PARTY = "работодатель|контрагент|поставщик|продавец|покупатель|клиент|налогоплательщик|субъект|страхователь"
_ADDRESS = "адрес|место нахожд"


class _Header(NamedTuple):
    header: str  # as the rules expect it above a column
    words: str  # a pattern for the name's words
    within: str = ""  # a pattern for the words of the name and of those above it


# The first that fits wins. An empty header stops the search: ТипТелефона holds no phone.
_HEADERS = (
    _Header("", r"^(?:тип|количество|сумма|признак|пр|is|has|нал) |(?<!документ) (?:тип|количество|status)$"),
    _Header(
        "дата рождения",
        r"дата рождения|рождения дата|^рождения$|\b(?:birthday|birthdate|dob|bdate|др)\b"
        r"|дата of рождения|день рождения",
    ),
    _Header("место рождения", r"место (?:of )?рождения|рождения (?:место|город)|birthplace"),
    _Header(
        "код подразделения",
        r"(?:выдан|подразделения)\b.* код$|код (?:выдан|подразделения)|паспорт код$",
        PAPER,
    ),
    _Header("дата выдачи паспорта", r"\bдата\b", PAPER),
    _Header("кем выдан паспорт", r"\bвыдан\b|authority", PAPER),
    _Header("время", r"\bвремя$|(?:created|updated)(?: at)?$"),
    # These point to a house as well as its number does.
    _Header(
        "дом",
        r"\b(?:кладр|kladr|фиас|fias|latitude|longitude|lat|lon|lng|широта|долгота)\b(?! (?:верс|дата))",
    ),
    _Header("", r"\bдата\b|^код (?!.*\b(?:инн|кпп|бик)\b)"),
    _Header("серия и номер паспорта", r"серия.* номер", f"{PAPER}|серия номер документ"),
    _Header("серия паспорта", r"\bсерия\b", PAPER),
    _Header("номер паспорта", r"\bномер\b", PAPER),
    _Header(
        "водительское удостоверение",
        r"\b(?:номер|серия) водительское|водительское (?:licen[sc]e|удостоверение)",
    ),
    _Header("инн/кпп", r"\bинн кпп\b"),
    *(_Header(word, rf"\b{word}\b") for word in ("инн", "кпп", "огрн", "снилс", "бик", "окпо", "телефон")),
    _Header("снилс", r"страх\w* номер"),
    _Header("пароль", r"\b(?:password|passwd|pwd|passphrase|пароль|(?<=\w )secret)$"),
    _Header("ключ", r"\b(?:api|secret|private|access) идентификатор$|^(?:apikey|authorization)$"),
    _Header("ключ", r"\w (?:token|токен)$"),
    _Header("secret", r"^(?:secret|token|токен)$"),
    _Header("e-mail", r"\bпочта\b"),
    _Header("кадастровый номер", r"кадастровый номер|номер кадастровый"),
    _Header(
        "фио",
        r"\bфио(?: [^фио]\w*)*$|фамилия имя|имя фамилия|^полное (?:имя|наименование)$",
        r"фио|имя|человек|user",
    ),
    *(_Header(word, rf"\b{word}\b") for word in ("фамилия", "отчество")),
    _Header("имя", r"^имя(?! (?:файл|пол[ея]|свойств|парам|колон|табл|объект))\b|^(?!.*файл).* имя$"),
    _Header("фио", r"\bфио\b"),
    _Header("индекс", r"\bиндекс\b(?! (?:цен|строк))|почтовый код"),
    _Header("индекс", r"\bindex$", _ADDRESS),
    _Header("улица", r"\bулица\b"),
    _Header("квартира", r"\bквартира\b"),
    _Header("квартира", r"^(?:кв|office|room|unit|suite)\b", _ADDRESS),
    _Header("корпус", r"^(?:корпус|block|стр)\b", _ADDRESS),
    _Header("дом", r"^(?:номер )?дом(?: номер| значение| наименование)?$"),
    _Header("дом", r"\bдом\b|^level\b", _ADDRESS),
    # A place that has no street is described in free words, which no rule can take apart.
    _Header("улица", r"^(?:note|other|иное|ориентир)$", _ADDRESS),
    _Header("адрес", r"^(?:полное )?адрес(?: \w+)? (?:текст|значение)$|^адрес$"),
    _Header("банк", r"наименование банк|банк (?:полное |краткое )?наименование"),
    _Header("наименование товара", r"наименование товар|товар (?:полное |краткое )?наименование"),
    _Header(
        "наименование организации",
        r"наименование (?:полное |краткое |экон\w* |иностр\w* )?(?:организация|субъект)"
        r"|организация\b.* наименование(?: полное| краткое)?$"
        r"|^организация$",
    ),
    _Header("контрагент", rf"наименование (?:{_PARTY})|(?:{_PARTY})\b.* наименование(?: полное| краткое)?$"),
    _Header("фио", r"^(?:человек|user) (?:полное |краткое )?наименование$|^человек$"),
    _Header("id пользователя", r"^(?:отправитель|user|telegram|tg|vk) идентификатор$"),
    _Header("от кого", r"^(?:forwarded )?отправитель(?: (?:полное )?наименование)?$"),
)
_COMPILED = [(header, re.compile(words), re.compile(within)) for header, words, within in _HEADERS]


def _phrase(path: tuple[str, ...]) -> str:
    words: tuple[str, ...] = ()
    for name in reversed(path):
        words = (*words_of(name), *words)
        if not _VAGUE.issuperset(words):
            break
    return " ".join(word for word in words if word != "сведения")


@lru_cache(4096)
def known_header(path: tuple[str, ...]) -> str:
    """The usual header of such a value, if it is one that our rules look for."""
    phrase, context = _phrase(path), " ".join(word for name in path for word in words_of(name))
    fitting = (
        header for header, words, within in _COMPILED if words.search(phrase) and within.search(context)
    )
    return next(fitting, "")


@lru_cache(4096)
def header_of(path: tuple[str, ...]) -> str:
    return known_header(path) or _phrase(path)
