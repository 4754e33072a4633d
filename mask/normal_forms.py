"""Normal forms: two spellings of one value have one key.

Keyed labels are derived from these, so any change to a key needs a new NORMAL_FORM.
"""

import re

from pii_ingest.mask.find.company_names import LEGAL_FORM
from pii_ingest.mask.morphology import parses
from pii_ingest.mask.normalise import TO_LATIN, fold

NORMAL_FORM = "1"
_WORDS = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=[а-я]{3})(?:ого|ому|ами|[ыи][хмйе]|[ое][мй]|ая|ую|ое|[аеиоуыьюяй])$")
_SCHEME = re.compile(r"(?i)^(?:https?://)?(?:www\.)?(?:t\.me/|@)?")
_WITH_FORM = re.compile(rf"{LEGAL_FORM.pattern}\s*[«\"]?(.+?)[»\"]?", re.IGNORECASE)


def without_legal_form(company: str) -> str:
    match = _WITH_FORM.fullmatch(company)
    return match[1] if match else company


def _stem(word: str) -> str:
    return _ENDING.sub(
        "", min((parse.lemma for parse in parses(word)), default=word, key=lambda lemma: (len(lemma), lemma))
    )


def squeeze(value: str) -> str:
    return "".join(_WORDS.findall(fold(value)))


def _phone_key(value: str) -> str:
    number = squeeze(value)
    is_russian = not value.startswith("+") and (len(number) == 10 or (len(number) == 11 and number[0] == "8"))
    return "7" + number[-10:] if is_russian else number


def key_of(type_: str, value: str) -> str:
    if type_ in ("ORG", "LOC"):
        return " ".join(map(_stem, _WORDS.findall(fold(without_legal_form(value))))) or value
    if type_ == "SECRET":
        return value
    if type_ in ("EMAIL", "IP"):
        return fold(value).replace(" ", "")
    if type_ in ("URL", "TG"):
        # A site's name has no letter case, but a path may.
        site, slash, path = _SCHEME.sub("", value).rstrip("/").partition("/")
        return fold(site) + slash + path
    if type_ in ("ADDRESS", "BIRTHDATE"):
        return " ".join(_WORDS.findall(fold(value)))
    if type_ == "PHONE":
        return _phone_key(value)
    return squeeze(value.translate(TO_LATIN) if type_ in ("UID", "DOCUMENT") else value) or value
