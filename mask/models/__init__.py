"""Two networks: Natasha's NER (`ner.py`) and our own `tagger/`. Each loads NumPy only when it is needed."""

from ..records import Span
from ..russian.letters import OPENING_QUOTES
from ..text.passage import NamedEntity, Passage

_NER_REACH = 3  # how many words the network sees on each side of one


def _may_be_proper(passage: Passage, index: int) -> bool:
    token = passage.tokens[index]
    word = token.word
    if len(token.text) < 2 or word.role or word.term:
        return False
    if token.text.isupper() and any(near.word.patronymic for near in passage.tokens[index : index + 3]):
        return False  # the rules are sure of such a name, and NER is blind to it
    return (
        word.name
        or not word.common
        or passage.capital_is_telling(index)
        or passage.gap(index).endswith(OPENING_QUOTES)
    )


def named_entities(passage: Passage) -> list[NamedEntity]:
    """NER reads only around the words that may be names."""
    tokens = passage.tokens
    windows: list[Span] = []
    for index in [index for index, token in enumerate(tokens) if token.capital]:
        if _may_be_proper(passage, index):
            first, last = index - _NER_REACH, index + _NER_REACH
            start = tokens[first].start if first > 0 else 0
            end = tokens[last].end if last < len(tokens) - 1 else len(passage.text)
            if windows and start <= windows[-1][1] + 1:
                start = windows.pop()[0]
            windows.append((start, end))
    if not windows:
        return []
    from .ner import tag

    return tag(passage.text, windows)
