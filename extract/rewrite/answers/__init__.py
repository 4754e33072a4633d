"""A model's answer in Markdown as a new Word or Excel file."""

from collections.abc import Sequence

from .blocks import parse


def new_document(markdown: str, replacements: Sequence[tuple[int, int, str]], format_: str) -> bytes:
    """`replacements` go in as plain text, whatever marks of Markdown they hold."""
    # Each writer's library takes a while to load, so only the one that is needed does.
    if format_ == "docx":
        from .word import write
    else:
        from .workbook import write
    return write(parse(markdown, replacements))
