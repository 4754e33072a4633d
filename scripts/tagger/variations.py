"""One labelled document as other people would have typed it, and other readers would have read it."""

import random
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from stand_ins import foreign_name, in_latin, invented_company, invented_surname, latin_company, stand_in

from pii_ingest.mask.russian.letters import fold
from pii_ingest.mask.russian.vocabulary import analyse
from pii_ingest.mask.russian.word_splitting import WORD
from pii_ingest.mask.text.shadow import BLANK

Json = dict[str, Any]
EITHER = "?"
_FORM_AND_QUOTE = re.compile(r"\b[А-Я]{2,4} [«\"]$")
_ADDRESS_WORD = re.compile(r"\b(?:ул|улица|д|дом|пр-к?т|пер)\b\.? ?")
_MISREAD = str.maketrans("нийпшеобвгчльыцНПОС", "минлщсадзтцпъиуИЛСО")


class Piece(NamedTuple):
    text: str
    type: str  # empty for what must stay


Pieces = list[Piece]


def pieces_of(document: Json) -> Pieces:
    spans = [(span["start"], span["end"], span["type"]) for span in document["spans"]]
    spans += [(start, end, EITHER) for start, end in document["ignore"]]
    text, pieces, position = document["text"], [], 0
    for start, end, type_ in sorted(spans):
        if end > position:
            pieces += [Piece(text[position:start], ""), Piece(text[max(start, position) : end], type_)]
            position = end
    return [*pieces, Piece(text[position:], "")]


def _each(pieces: Pieces, change: Callable[[str], str], types: tuple[str, ...] | None = None) -> Pieces:
    return [Piece(change(text) if not types or type_ in types else text, type_) for text, type_ in pieces]


def _cased_like(model: str, text: str) -> str:
    return text.upper() if model.isupper() and len(model) > 5 else text.lower() if model.islower() else text


def _other_words(pieces: Pieces) -> Pieces:
    """Else a rare word looks like a name, and the names are learnt by heart."""
    words = sorted({(word, type_) for text, type_ in pieces for word in WORD.findall(text)})
    shares = {"": 0.12, "PERSON": 0.6}
    swaps = {word: stand_in(word) for word, type_ in words if random.random() < shares.get(type_, 0.3)}
    return _each(pieces, lambda text: WORD.sub(lambda word: swaps.get(word[0], word[0]), text))


def _other_companies(pieces: Pieces) -> Pieces:
    names = sorted({fold(text) for text, type_ in pieces if type_ == "ORG"})
    invented = {name: latin_company() if name.isascii() else invented_company() for name in names}
    swaps = {name: other for name, other in invented.items() if random.random() < 0.6}
    return _each(pieces, lambda name: _cased_like(name, swaps.get(fold(name), name)), ("ORG",))


def _bare_companies(pieces: Pieces) -> Pieces:
    pieces = pieces.copy()
    for at, (_, type_) in enumerate(pieces):
        form = type_ == "ORG" and _FORM_AND_QUOTE.search(pieces[at - 1].text)
        if form and pieces[at + 1].text.startswith(("»", '"')) and random.random() < 0.6:
            kept = random.choice(("", "", form[0][:-1]))
            pieces[at - 1] = Piece(pieces[at - 1].text[: form.start()] + kept, "")
            pieces[at + 1] = Piece(pieces[at + 1].text[1:], "")
    return pieces


def _surnames(name: str) -> list[str]:
    return [word for word in WORD.findall(name) if len(word) > 3 and analyse(fold(word)).surname]


def _rare_surnames(pieces: Pieces) -> Pieces:
    found = sorted({fold(word) for text, type_ in pieces if type_ == "PERSON" for word in _surnames(text)})
    swaps = {word: invented_surname() for word in found if word.endswith(("ов", "ев", "ин", "ко", "ук"))}

    def swapped(word: re.Match[str]) -> str:
        return _cased_like(word[0], swaps.get(fold(word[0]), word[0]))

    return _each(pieces, lambda name: WORD.sub(swapped, name), ("PERSON",))


def _lone_surnames(pieces: Pieces) -> Pieces:
    def shortened(name: str) -> str:
        return (_surnames(name) or [name])[0] if random.random() < 0.5 else name

    return _each(pieces, shortened, ("PERSON",))


def _names_in_latin(pieces: Pieces) -> Pieces:
    """As resumes and cards have them: Russian names transliterated, and foreign ones."""
    names = sorted({text for text, type_ in pieces if type_ == "PERSON" and " " in text})
    swaps = {name: random.choice((in_latin(name), foreign_name())) for name in names if random.random() < 0.4}
    return _each(pieces, lambda name: swaps.get(name, name), ("PERSON",))


def _names_as_headings(pieces: Pieces) -> Pieces:
    """In large letters, where the first name and the surname each take a line."""

    def heading(name: str) -> str:
        parts = [word for word in WORD.findall(name) if not analyse(fold(word)).patronymic] or [name]
        return random.choice((str, str.upper))("\n".join(random.sample(parts, len(parts))))

    edges = ["\n", *(text or " " for text, _ in pieces), "\n"]
    return [
        Piece(heading(text), type_)
        if type_ == "PERSON" and before[-1] + after[0] == "\n\n"
        else Piece(text, type_)
        for before, (text, type_), after in zip(edges, pieces, edges[2:], strict=False)
    ]


def _other_quotes(pieces: Pieces) -> Pieces:
    marks = str.maketrans("«»", random.choice(('""', '""', '""', "“”", "„“", "‘’", "''")))
    return _each(pieces, lambda text: text.translate(marks))


def _bare_streets(pieces: Pieces) -> Pieces:
    return _each(pieces, lambda address: _ADDRESS_WORD.sub("", address) or address, ("ADDRESS",))


def _wrapped(pieces: Pieces) -> Pieces:
    """As a PDF's lines or a narrow cell cut them."""
    width, line_break = random.randint(45, 110), random.choice(("\n", "\n", "\n", "\n\n"))
    column, in_table = 0, False

    def gap(word: re.Match[str]) -> str:
        nonlocal column, in_table
        in_table = word[0] != "\n" and (in_table or "|" in word[0])
        column = 0 if word[0] == "\n" or "|" in word[0] else column + len(word[0])
        if word[0] != " " or column < (width // 3 if in_table else width):
            return word[0]
        column = 0
        return "<br>" if in_table else line_break

    return _each(pieces, lambda text: re.sub(r" ?\| ?|[ \n]|[^ \n|]+", gap, text))


def _run_together(pieces: Pieces) -> Pieces:
    """As a form reads when its lines and cells are lost."""
    return _each(pieces, lambda text: re.sub(r"\s*(?:[|\n]|<br>|---)[\s|-]*", " ", text))


def _in_cells(pieces: Pieces) -> Pieces:
    """As a form reads when it was typed into a spreadsheet of merged cells."""
    empty = " | " * random.randint(1, 3)
    return _each(pieces, lambda text: re.sub(r"\n+", " |\n| ", text).replace(": ", f":{empty}"), ("",))


def _slips(pieces: Pieces) -> Pieces:
    """Lost spaces, and the wrong letters of typing and OCR."""
    share = random.choice((0.01, 0.03, 0.1))

    def slip(word: re.Match[str]) -> str:
        text, at = word[0], random.randrange(1, len(word[0]))
        wrong = random.choice((text[at].translate(_MISREAD), text[at] * 2, ""))
        return text[:at] + wrong + text[at + 1 :] if random.random() < share else text

    pieces = _each(pieces, lambda text: re.sub(r"[А-яЁё]{4,}", slip, text))
    pieces = _each(pieces, lambda text: re.sub(" (?=[А-Я])", lambda _: " " * (random.random() > share), text))
    return _each(pieces, lambda text: re.sub(r"(?<=[.,:]) ", lambda _: " " * (random.random() > 0.3), text))


def _excerpt(pieces: Pieces) -> Pieces:
    """As a short question to a model is."""
    first = random.randrange(0, len(pieces), 2)
    part = pieces[first : first + random.choice((3, 3, 5, 9))]
    part[0] = Piece(re.split(r"\n|(?<=[а-я]{3}[.!?]) ", part[0].text)[-1], "")
    return part


def _masked_before(pieces: Pieces) -> Pieces:
    """As a dialogue's later texts are. Else the network takes the words beside a label."""
    is_label = [type_ not in ("", EITHER) and random.random() < 0.85 for _, type_ in pieces]
    return [Piece(BLANK * 12, "") if label else piece for piece, label in zip(pieces, is_label, strict=True)]


# Each with the share of documents that it changes.
_VARIATIONS: list[tuple[Callable[[Pieces], Pieces], float]] = [
    (_excerpt, 0.08),
    (_other_companies, 0.6),
    (_bare_companies, 0.25),
    (_rare_surnames, 0.2),
    (_lone_surnames, 0.15),
    (_bare_streets, 0.1),
    (_other_words, 0.9),
    (_names_in_latin, 0.1),
    (_names_as_headings, 0.3),
    (_slips, 0.2),
    (_run_together, 0.07),
    (_in_cells, 0.04),
    (_wrapped, 0.25),
    (_other_quotes, 0.3),
    (lambda pieces: _each(pieces, lambda text: text.upper().replace("<BR>", "<br>")), 0.04),
    (lambda pieces: _each(pieces, str.upper, ("PERSON", "ORG", "ADDRESS")), 0.04),
    (lambda pieces: _each(pieces, str.lower), 0.04),
    (_masked_before, 0.08),
]


def varied(pieces: Pieces) -> Pieces:
    for variation, share in _VARIATIONS:
        if random.random() < share:
            pieces = variation(pieces)
    return pieces
