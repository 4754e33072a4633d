"""People whose name is spelt out in an e-mail address of the same text: Ingrid Solheim, i.solheim@…"""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...records import Finding
from ...russian.latin import outline
from ...text.passage import Passage

_MAILBOX = re.compile(r"(?<![\w.-])[a-z][\w.-]{2,40}(?=@\w)")


def find_mailbox_owners(passage: Passage) -> Iterator[Finding]:
    if "@" not in passage.text:
        return
    mailboxes = " ".join(_MAILBOX.findall(passage.folded))
    spelt = {outline(piece) for piece in re.findall(r"[a-z]{4,}", mailboxes)}
    titled = [token for token in passage.tokens if token.text.istitle() and not token.word.term]
    for pair in pairwise(titled):
        if passage.text[pair[0].end : pair[1].start] != " " or any(token.word.place for token in pair):
            continue
        others = [token.word for token in pair if outline(token.word.text) not in spelt]
        both_spelt = not others and all(token.word.latin for token in pair)
        beside_first_name = len(others) == 1 and others[0].first and not others[0].common
        if both_spelt or beside_first_name:
            yield Finding(pair[0].start, pair[1].end, "PERSON", "name-in-mailbox")
