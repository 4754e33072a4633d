"""Normal forms: two spellings of one value have one key.

Keyed labels are derived from these, so any change to a key needs a new NORMAL_FORM.
For that reason the legal forms here are a frozen list, apart from those that detection knows.
"""

import re

from ..russian.letters import LETTERS_AND_DIGITS, TO_LATIN, fold, squeeze
from ..russian.lexicon import any_of
from ..russian.morphology import parses

NORMAL_FORM = "1"
_ENDING = re.compile(r"(?<=[а-я]{3})(?:ого|ому|ами|[ыи][хмйе]|[ое][мй]|ая|ую|ое|[аеиоуыьюяй])$")
_WITH_FORM = re.compile(
    rf"(?:{any_of('frozen_legal_forms')}|обществ\w{{1,2}}\sс\sограниченной\sответственностью"
    r"|акционерн\w{2,3}\sобществ\w{1,2}|(?:торгов|гостев|издательск)\w{2,3} дом\w{0,2}|групп\w{1,2} компаний"
    r"|некоммерческ\w{2,3} (?:организаци|партнерств)\w{1,2}|унитарн\w{2,3} предприяти\w{1,2}"
    r"|адвокатск\w{2,3} бюро|коллеги\w{1,2} адвокатов|товариществ\w{1,2} собственников \w+)(?![\w-])"
    r"\s*[«\"]?(.+?)[»\"]?",
    re.IGNORECASE,
)
_SCHEME = re.compile(r"(?i)^(?:https?://)?(?:www\.)?(?:t\.me/|@)?")


def _stem(word: str) -> str:
    return _ENDING.sub(
        "", min((parse.lemma for parse in parses(word)), default=word, key=lambda lemma: (len(lemma), lemma))
    )


def _phone_key(value: str) -> str:
    number = squeeze(value)
    is_russian = not value.startswith("+") and (len(number) == 10 or (len(number) == 11 and number[0] == "8"))
    return "7" + number[-10:] if is_russian else number


def key_of(type_: str, value: str) -> str:
    if type_ in ("ORG", "LOC"):
        bare = with_form[1] if (with_form := _WITH_FORM.fullmatch(value)) else value
        return " ".join(map(_stem, LETTERS_AND_DIGITS.findall(fold(bare)))) or value
    if type_ == "SECRET":
        return value
    if type_ in ("EMAIL", "IP"):
        return fold(value).replace(" ", "")
    if type_ in ("URL", "TG"):
        # A site's name has no letter case, but a path may.
        site, slash, path = _SCHEME.sub("", value).rstrip("/").partition("/")
        return fold(site) + slash + path
    if type_ in ("ADDRESS", "BIRTHDATE"):
        return " ".join(LETTERS_AND_DIGITS.findall(fold(value)))
    if type_ == "PHONE":
        return _phone_key(value)
    return squeeze(value.translate(TO_LATIN) if type_ in ("UID", "DOCUMENT") else value) or value
