"""The pages from which text was left out, for the summary."""

from dataclasses import dataclass, field

from ...messages import Notice
from ...page import Page

_LISTED = 20


def page_list(numbers: list[int]) -> str:
    shown = [str(number + 1) for number in numbers[:_LISTED]]
    if len(numbers) > len(shown):
        shown.append("…")
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(shown)}"


@dataclass
class Losses:
    illegible_pages: list[int] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)
    cropped: list[int] = field(default_factory=list)

    def note_unseen(self, number: int, page: Page) -> None:
        if page.hidden:
            self.hidden.append(number)
        if page.is_cropped:
            self.cropped.append(number)

    def notices(self) -> tuple[Notice, ...]:
        notices = []
        if pages := self.illegible_pages:
            notices.append(
                Notice("{pages} (nothing legible)", code="illegible-pages", pages=page_list(pages))
            )
        if pages := self.hidden:
            notices.append(
                Notice("text hidden under a box on {pages}", code="hidden-text", pages=page_list(pages))
            )
        if pages := self.cropped:
            notices.append(Notice("text cropped off {pages}", code="cropped-text", pages=page_list(pages)))
        return tuple(notices)
