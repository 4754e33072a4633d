"""An error or a notice is a record with a code and values, which each front door words for its reader.

Its template is its English wording for a Python caller, so it names an option as `Options.max_pages`.
One code has one template. No value is a document's text.
"""

from typing import Self


class Notice(str):
    """Something to tell a user. It is a string too, as the fields `unread` and `cause` promise."""

    code: str
    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, *, code: str = "", **values: object) -> Self:
        notice = super().__new__(cls, template.format(**values) if code else template)
        notice.code, notice.template, notice.values = code, template, values
        return notice


class CodedError(Exception):
    def __init__(self, template: str = "", /, *, code: str = "", **values: object) -> None:
        super().__init__(template.format(**values) if code else template)
        self.code, self.template, self.values = code, template, values
