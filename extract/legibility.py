"""Finds Russian that was decoded wrongly. No rule finds a name in it, yet anyone can decode it again."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from operator import add

# Each letter, with those that usually follow it. Nine in ten pairs of letters in Russian words are here.
_FOLLOWERS = """
    а:бвгдежзийклмнпрстуфхцчшюя б:аеилоруы в:аеиклнорстуы г:аеилору д:авежикнорсуы е:бвгдежзйклмнпрстхцч
    ж:адеин з:авдеиноы и:абвгдезийклмнопрстхцчшюя й:нст к:авеилорсту л:аеилнотуыьюя м:аеинопсу
    н:агдеикностуыья о:бвгдежзийклмнпрстфхчшя п:аеилору р:авгдежикмностуыья с:авеиклмнопрстучыья
    т:авеикнорсуыь у:бгджзклмнпрстхчшю ф:аеио х:ано ц:аеи ч:аеину ш:аеик щ:еи ы:веймрстх ь:емнся э:кл ю:т
    я:лнт
"""
_USUAL_PAIRS = frozenset(entry[0] + second for entry in _FOLLOWERS.split() for second in entry[2:])
# What a program may take a file for, and what 8-bit Russian really is.
_ASSUMED = ("cp1252", "cp1251", "koi8_r", "cp866", "cp1250", "cp437", "mac_roman", "mac_cyrillic")
_REAL = ("cp1251", "koi8_r", "cp866")
_NOT_ASCII = re.compile(r"[^\0-\x7f]{4,60}")
_WORD = re.compile(r"[^\xa0«»“”„—–…№€≥≤•·│║─═]+")
_INVERTED_CASE = re.compile("[а-я][А-Я]{5,}")  # as KOI8-R and Windows-1251 show each other's names
_CYRILLIC_IN_USUAL_CASE = re.compile("[Ѐ-ЯҐ]?[а-џґ]+|[Ѐ-ЯҐ]+")
_FRAME = re.compile("[\u2500-\u259f]+")
_RULED = re.compile("^[┌├└╔╠╚╟╞][─═].*[─═][┐┤┘╗╣╝╢╡]$|───|═══")
_RUSSIAN_WORD = re.compile("[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+")
_RUSSIAN_IN_UTF8 = re.compile(rb"(?:\xd0[\x81\x90-\xbf]|\xd1[\x80-\x8f\x91]){3}")
_LOST_LETTERS = re.compile("\ufffd{5}|(?:пїЅ){5}|(?:ï¿½){5}")  # a lost emoji leaves four
# A short surname says too little by its letters, but initials show what it is: «Æóê À. Â.».
_INITIALS = re.compile(r"[^\0-\x7f](?<![А-ЯЁ])\. ?[^\0-\x7f]{1,2}\.")
_SIGNED = re.compile(r"(?<!\w)(?:[А-Я][а-яё]+ [А-Я]\. ?[А-Я]\.|[А-Я]\. ?[А-Я]\. ?[А-Я][а-яё]{2})")
# Russian as a Latin OCR layer or a wrong font spells it: «ApeHgaTop», «py6neii».
_LOOK_ALIKE_INSIDE = re.compile(r"[a-z](?<!Mc)[BHKMTNOAX](?![a-z]*[dfhz])|[a-z][0346](?!j)[a-z]")
_CAMEL_CASE = re.compile(
    r"[A-Z]*[a-z]+(?:[A-Z][a-z]{2,}|A[A-Z][a-z]{4,})*(?:[A-Z]{2,}|[A-Z][a-z]?)?"
)  # PyTorch, macOS
_RUSSIAN_LETTERS = re.compile("[а-я]{4}")
_LATIN_WORD = re.compile(r"""(?<![^\s«“(*>])[A-Za-z36®@][A-Za-z0346]{2,23}(?=[,.:;!?»”)*]{0,3}(?![^\s<]))""")
_LOOK_ALIKES = str.maketrans(
    "aABb6cCeEgHkKmMnNoO0pPrtTuUvVwWxXyY34®@", "аавьбссееднккммппооорргттиииишшххуузчфф"
)
_TWO_FOR_ONE = {
    "bi": "ы",
    "bl": "ы",
    "bI": "ы",
    "ii": "й",
    "Tl": "п",
    "si": "л",
    "sI": "л",
    "JI": "л",
    "lj": "ц",
}
_CELL = re.compile(r"[^|;\t]+")
_TWO_LETTERS = re.compile("|".join(_TWO_FOR_ONE))
_ANY_WORD = re.compile(r"""[^ \t\r"'<>|,;:=/\\(){}\[\]]+""")  # the syntax of XML, JSON and tables parts words
_PLAINLY_RUSSIAN = re.compile(r"(?:[\0-\x7f«»№—–\xa0]|(?:[А-ЯЁ]?[а-яё]++|[А-ЯЁ]++)(?![А-яЁё]))*+")


class _Verdict(Enum):
    LEGIBLE = auto()
    # An abbreviation such as ОУФМС, a short foreign word or a drawn frame can look garbled by chance.
    SUSPECT = auto()
    GARBLED = auto()


def _usual_share(word: str) -> float:
    word = word.lower().replace("ё", "е")
    return sum(map(_USUAL_PAIRS.__contains__, map(add, word, word[1:]))) / (len(word) - 1)


@cache
def _to_bytes(encoding: str) -> dict[int, int]:
    """For `str.translate`. A byte that the encoding lacks is shown as the control character of its number."""
    table = {ord(bytes([byte]).decode(encoding, "ignore") or chr(byte)): byte for byte in range(128, 256)}
    return {**dict.fromkeys(range(0xA0, 0x100), ord("?")), **table}


def _possible_bytes(text: str) -> Iterator[bytes]:
    return (text.translate(_to_bytes(encoding)).encode("latin-1", "replace") for encoding in _ASSUMED)


def _reads_better_in_another_encoding(word: str) -> bool:
    if len(word) < 4 or len(set(word)) < 3:
        return False
    needed = max(0.6, _usual_share(word) + (0.1 if _INVERTED_CASE.fullmatch(word) else 0.3))
    readings = (data.decode(real, "replace") for data in _possible_bytes(word) for real in _REAL)
    return needed <= 1 and any(
        _RUSSIAN_WORD.fullmatch(other) and _usual_share(other) >= needed for other in readings
    )


@lru_cache(50_000)
def _verdict(run: str) -> _Verdict:
    """Judges a run of characters outside ASCII."""
    if _RUSSIAN_WORD.fullmatch(run) and _usual_share(run) > 0.7:
        return _Verdict.LEGIBLE
    if _RULED.search(run):
        return _Verdict.LEGIBLE
    if _LOST_LETTERS.search(run):
        return _Verdict.GARBLED
    if len(set(run)) > 2 and any(map(_RUSSIAN_IN_UTF8.search, _possible_bytes(run))):
        return _Verdict.GARBLED
    words = _WORD.findall(run)
    if not all(map(_CYRILLIC_IN_USUAL_CASE.fullmatch, words)):
        words.append(run)  # the signs between them may be letters too
    word = max(filter(_reads_better_in_another_encoding, words), key=len, default="")
    if not word:
        return _Verdict.LEGIBLE
    may_be_chance = len(word) < 5 or _CYRILLIC_IN_USUAL_CASE.fullmatch(word) or _FRAME.fullmatch(word)
    return _Verdict.SUSPECT if may_be_chance else _Verdict.GARBLED


def _is_signed_in_another_encoding(line: str) -> bool:
    for initials in _INITIALS.finditer(line):
        around = line[max(0, initials.start() - 40) : initials.end() + 10]
        readings = (
            data.decode(real, "replace") for data in _possible_bytes(around) for real in (*_REAL, "utf-8")
        )
        if not _SIGNED.search(around) and any(map(_SIGNED.search, readings)):
            return True
    return False


def _has_wrong_encoding(line: str) -> bool:
    runs = set(_NOT_ASCII.findall(line))
    verdicts = list(map(_verdict, runs))
    if _Verdict.GARBLED in verdicts:
        return True
    many_suspects = verdicts.count(_Verdict.SUSPECT) >= max(2, len(runs) / 2)
    return many_suspects and sum(map(len, runs)) >= 16 and _usual_share("".join(sorted(runs))) < 0.5


def _as_russian(word: str) -> str:
    return _TWO_LETTERS.sub(lambda pair: _TWO_FOR_ONE[pair[0]], word).translate(_LOOK_ALIKES)


def _is_spelt_in_look_alikes(phrase: str) -> bool:
    if _RUSSIAN_LETTERS.search(phrase):  # what wrote these could write Russian, so r0xanne is meant as it is
        return False
    words = _LATIN_WORD.findall(phrase)
    odd = {word for word in words if len(word) > 3 and _LOOK_ALIKE_INSIDE.search(word)}
    if len(words) < 2 or len(odd) < len(words) / 5 or all(map(_CAMEL_CASE.fullmatch, odd)):
        return False
    letters = "".join(map(_as_russian, words))
    return len(letters) >= 12 and _usual_share(letters) >= (0.5 if len(odd) > 1 else 0.65)


def _has_latin_look_alikes(line: str) -> bool:
    """Each cell is judged alone, since a row of random codes can look like Russian by chance."""
    return bool(_LOOK_ALIKE_INSIDE.search(line)) and any(map(_is_spelt_in_look_alikes, _CELL.findall(line)))


def is_garbled(line: str) -> bool:
    return _has_wrong_encoding(line) or _is_signed_in_another_encoding(line) or _has_latin_look_alikes(line)


def garbled_words(line: str) -> list[tuple[int, int]]:
    """Their places in a garbled line. There, every word that is not plainly Russian is under suspicion."""
    is_latin = _has_latin_look_alikes(line)
    return [
        word.span()
        for word in _ANY_WORD.finditer(line)
        if (is_latin and re.search("[A-Za-z]", word[0]))
        or not _PLAINLY_RUSSIAN.fullmatch(word[0])
        or any(_verdict(run) is not _Verdict.LEGIBLE for run in _NOT_ASCII.findall(word[0]))
    ]
