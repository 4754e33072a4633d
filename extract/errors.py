"""Why a file could not be read. No message holds the file's text."""


class ExtractError(Exception):
    """The file cannot be read whole."""


class UnsupportedError(ExtractError):
    """The file is of a kind that we do not read."""


class LimitError(ExtractError):
    def __init__(self, what: str, limit: int, option: str) -> None:
        super().__init__(f"more than {limit:,} {what}; raise the limit with {option}")
