"""Masks texts that are no conversation, such as the inputs of an embedding request."""

from collections import Counter
from dataclasses import replace
from functools import partial

from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masked
from pii_ingest.mask.records import Finding

from .together import MaskedPieces, Piece, mask_together


def _mask(masking: Masking, text: str, recognized: list[Finding] | None = None) -> Masked:
    return masking.mask(text, recognized, legend=False).masked


def mask_separately(pieces: list[Piece], prepared: Prepared) -> tuple[Masking, MaskedPieces]:
    """Under a label key, a text gets the same labels whatever texts come with it."""
    if not prepared.label_key:
        masking = Masking(prepared)
        return masking, mask_together(pieces, partial(_mask, masking))
    alone: dict[Piece, Piece] = {}
    mapping, counts, doubts = Mapping(), Counter[str](), 0
    for piece in dict.fromkeys(pieces):
        own = Masking(prepared)
        result = mask_together([piece], partial(_mask, own))
        alone[piece] = Piece(piece.cue, result.texts[piece])
        mapping.labels |= own.mapping.labels
        counts.update(result.counts)
        doubts += result.doubts
    # A name that only another text revealed is still hidden. Nothing new is looked for.
    masking = Masking(prepared, mapping)
    rest = mask_together(list(alone.values()), partial(_mask, masking, recognized=[]))
    texts = {piece: rest.texts[masked] for piece, masked in alone.items()}
    return masking, replace(rest, texts=texts, counts=counts + rest.counts, doubts=doubts)
