"""File and folder names are too short for context, so any word that is not ordinary goes."""

import re

from .find.overlaps import resolve
from .masker import Masker, recognize
from .records import Finding, Strength
from .russian.latin import outline
from .russian.lexicon import words
from .settings import OTHER
from .text.passage import Passage
from .text.shadow import Shadow

_LATIN = re.compile(r"[A-Za-z]+")
_LONG_NUMBER = re.compile(r"\d{9,}")


def mask_file_name(name: str, masker: Masker) -> str:
    spaced = name.replace("_", " ")
    passage = Passage(Shadow(spaced).text)
    kinds = set(map(outline, words("document_kinds")))
    # To the recognizers, vypiska reads like a first name.
    plain = _LATIN.sub(
        lambda word: " " * len(word[0]) if outline(word[0].lower()) in kinds else word[0], spaced
    )
    findings = recognize(plain, masker.settings)
    for token in passage.tokens:
        word = token.word
        if word.name and (token.capital or not word.common) and not word.term:
            findings.append(Finding(token.start, token.end, "PERSON", "file-name", Strength.GUESS))
        elif word.unknown and len(token.text) > 2 and outline(word.text) not in kinds:
            findings.append(Finding(token.start, token.end, OTHER, "file-name", Strength.GUESS))
    findings += [
        Finding(*n.span(), OTHER, "file-name", Strength.GUESS) for n in _LONG_NUMBER.finditer(passage.text)
    ]
    return masker.mask(spaced, resolve(findings, passage.text)).text
