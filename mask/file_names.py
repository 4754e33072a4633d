"""Masks the name of a file or a folder."""

import re

from .find.file_names import find_in_file_name, is_kind_of_document
from .find.overlaps import resolve
from .masker import Masker, recognize
from .text.passage import Passage
from .text.shadow import BLANK, Shadow

_LATIN = re.compile(r"[A-Za-z]{3,}")


def mask_file_name(name: str, masker: Masker) -> str:
    spaced = name.replace("_", " ")
    passage = Passage(Shadow(spaced).text)
    # To the recognizers, vypiska reads like a first name.
    plain = _LATIN.sub(
        lambda word: BLANK * len(word[0]) if is_kind_of_document(word[0].lower()) else word[0], spaced
    )
    findings = [finding for finding in recognize(plain, masker.settings) if finding.strength]
    findings += find_in_file_name(passage, 0, len(passage.text))
    return masker.mask(spaced, resolve(findings, passage.text)).text
