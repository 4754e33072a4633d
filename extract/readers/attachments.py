"""Files inside files: a mail's attachments, and an archive's members."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

from .. import formats, markdown
from ..errors import ExtractError, LimitError, UnsupportedError
from ..legibility import is_garbled
from ..messages import Notice
from ..records import Extraction, Reading, counted
from .refusals import refusal_for

# A file's bytes, or the reader of a message that has no bytes of its own.
Content = bytes | Callable[[Reading], Extraction]
_SIGNATURES = (".sig", ".sgn", ".sign", ".p7s")


def _deeper(reading: Reading) -> Reading:
    if reading.depth >= reading.limits.depth:
        raise LimitError(
            "more than {limit:,} levels of attachments; raise the limit with Options.max_depth",
            code="too-deep",
            limit=reading.limits.depth,
        )
    return replace(reading, depth=reading.depth + 1)


def read_inner(content: Content, name: str, reading: Reading) -> Extraction:
    if callable(content):
        return content(_deeper(reading))
    return formats.extract(content, name, _deeper(reading)) if content else Extraction("")


def _shown_name(name: str, suffix: str) -> str:
    """A name in an unknown encoding is not worth failing for, and must not be shown."""
    if is_garbled(name):
        return f"unnamed{suffix if suffix.isascii() else ''}"
    return " ".join(name.split())


def with_files(
    body: Extraction, files: Iterable[tuple[str, Content]], noun: str, reading: Reading
) -> Extraction:
    """A broken file fails the whole; one of a kind that we do not read is told of.

    `noun` is what each is called: "attachment" or "file".
    """
    texts, unread = [body.text.rstrip("\n")], list(body.unread)
    ocr, signatures, unknown, length = body.ocr, 0, 0, 0
    for number, (name, content) in enumerate(files, 1):
        suffix = PurePath(name).suffix.lower()
        texts.append(f"## {noun.capitalize()}: {_shown_name(name, suffix)}")
        if suffix in _SIGNATURES:
            signatures += 1
            continue
        if content and suffix and suffix not in formats.SUFFIXES and not refusal_for(suffix):
            unknown += 1
            continue
        try:
            inner = read_inner(content, name, reading)
        except UnsupportedError as error:
            cause = Notice(error.template, code=error.code, **error.values)
            unread.append(
                Notice("{noun} {number} ({cause})", code="unread-file", noun=noun, number=number, cause=cause)
            )
            continue
        except ExtractError as error:
            raise ExtractError(
                "{noun} {number}: {cause}", code="in-attachment", noun=noun, number=number, cause=error
            ) from None
        length += len(inner.text)
        reading.limits.check_size(length)
        texts.append(inner.text.strip("\r\n\ufeff"))
        unread += [
            Notice(
                "{part} in {noun} {number}", code="unread-in-attachment", part=part, noun=noun, number=number
            )
            for part in inner.unread
        ]
        ocr |= inner.ocr
    unread += counted(signatures, "signature") + counted(unknown, f"unsupported {noun}")
    has_text = body.text or length  # names alone are nothing to ask a model about
    return Extraction(markdown.document(texts if has_text else []), tuple(unread), ocr)


def with_attachments(body: Extraction, files: Iterable[tuple[str, Content]], reading: Reading) -> Extraction:
    return with_files(body, files, "attachment", reading)
