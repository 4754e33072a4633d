"""Why a file could not be read. No message holds the file's text."""

from .messages import CodedError


class ExtractError(CodedError):
    """The file cannot be read whole."""


class UnsupportedError(ExtractError):
    """The file is of a kind that we do not read."""


class LimitError(ExtractError):
    """The file is beyond one of the `Limits`."""


class OwnFileError(UnsupportedError):
    """The file is no document: we wrote it, and it may hold real values."""


def own_file() -> OwnFileError:
    return OwnFileError(
        "a mapping, a report or a journal of pii-ingest, which is never masked", code="own-file"
    )


def protected() -> ExtractError:
    return ExtractError("protected by a password; save a copy without it", code="protected-file")


def declares_entities() -> ExtractError:
    return ExtractError(
        "its XML declares a DTD or entities, which office programs do not write", code="xml-entities"
    )
