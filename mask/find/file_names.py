"""The name of a file or a folder is too short for context, so any word in it that is not ordinary goes."""

import re
from collections.abc import Iterator
from functools import cache

from ..records import Finding, Strength
from ..russian.latin import outline
from ..russian.lexicon import words
from ..settings import OTHER
from ..text.passage import Passage
from .people.surnames import built_like_surname, ends_like_surname

_LATIN_WORD_CHANCE = 0.2
_LONG_NUMBER = re.compile(r"\d{9,}")
# As the readers of archives and mail write it, less the file's suffixes.
_HEADING = re.compile(r"## (?:File|Attachment): ([^\n]{1,1000}?)(?:\.[A-Za-z\d]{1,5}){0,3}(?![^\n])")
DOCUMENTS_SUFFIX = re.compile(r"\.(?:pdf|docx?|xlsx?|rtf|jpe?g|zip)\b")
_STEM = re.compile(r"[\w.-]*$")


@cache
def _kinds() -> frozenset[str]:
    return frozenset(map(outline, words("document_kinds")))


def is_kind_of_document(folded: str) -> bool:
    """In either alphabet: выписка, vypiska."""
    return outline(folded) in _kinds()


def find_in_file_name(passage: Passage, start: int, end: int) -> Iterator[Finding]:
    for token in passage.tokens_in(start, end):
        word = token.word
        if word.term or is_kind_of_document(word.text):
            continue
        if word.name and (
            token.capital or not word.common or built_like_surname(word) or ends_like_surname(word)
        ):
            yield Finding(token.start, token.end, "PERSON", "file-name", Strength.SURE)
        elif word.unknown and len(token.text) > 2:
            yield Finding(token.start, token.end, OTHER, "file-name", Strength.GUESS)
    for number in _LONG_NUMBER.finditer(passage.text, start, end):
        yield Finding(*number.span(), OTHER, "file-name", Strength.GUESS)


def find_in_headings(passage: Passage) -> Iterator[Finding]:
    for heading in _HEADING.finditer(passage.text):
        for found in find_in_file_name(passage, *heading.span(1)):
            # It may be plain English, and what is hidden here is hidden all through the text.
            is_latin = found.type == OTHER and "a" <= passage.folded[found.start] <= "z"
            yield found._replace(strength=Strength.DOUBT, chance=_LATIN_WORD_CHANCE) if is_latin else found


def find_in_mentioned_files(passage: Passage) -> Iterator[Finding]:
    """Surnames only: Паспорт_Ершов.pdf."""
    for suffix in DOCUMENTS_SUFFIX.finditer(passage.folded):
        stem = _STEM.search(passage.before(suffix.start(), 80))
        for token in passage.tokens_in(suffix.start() - len(stem[0]), suffix.start()) if stem else ():
            if token.word.surname and (token.capital or not token.word.common):
                yield Finding(token.start, token.end, "PERSON", "file-name", Strength.SURE)
