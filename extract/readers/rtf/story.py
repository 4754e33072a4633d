"""Paragraphs and tables of one flow of text in RTF."""

from ... import markdown
from ...records import Limits
from ...styles import Run, Style, styled
from ..merged import MergesByMarks

_PARAGRAPH_ENDS = ("par", "sect", "page", "\n", "\r")


class Story:
    """The body, or one header, note or text box."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._blocks: list[str] = []
        self._runs: list[Run] = []
        self._in_table = False
        self._rows: list[list[str]] = []
        self._cells: list[str] = []
        self._merges = MergesByMarks()
        # The row's definition: how many columns it has so far, and which continue the cell above.
        self._columns = 0
        self._merged_columns: list[int] = []

    def add(self, text: str, style: Style = Style.PLAIN) -> None:
        self._runs.append((text, style))

    def _take(self) -> str:
        text, self._runs = styled(self._runs), []
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()

    def _end_row(self) -> None:
        for column in self._merged_columns:
            self._merges.continues(len(self._rows), column)
        self._rows.append(self._cells)
        self._cells = []

    def _end_paragraph(self) -> None:
        if self._rows or self._cells:
            self._blocks.append(
                markdown.grid(self._merges.filled_down([*self._rows, self._cells], self._limits))
            )
            self._rows, self._cells, self._merges = [], [], MergesByMarks()
        self._blocks.append(self._take())

    def control(self, word: str) -> None:
        if word in ("intbl", "pard"):
            self._in_table = word == "intbl"
        elif word == "trowd":
            self._columns, self._merged_columns = 0, []
        elif word == "clvmrg":
            self._merged_columns.append(self._columns)
        elif word == "cellx":
            self._columns += 1
        elif word == "cell":
            self._cells.append(self._take())
        elif word == "row":
            self._end_row()
        elif word in _PARAGRAPH_ENDS and self._in_table:
            self.add("\n")
        elif word in _PARAGRAPH_ENDS:
            self._end_paragraph()

    def finished(self) -> str:
        self._end_paragraph()
        return markdown.blocks(self._blocks).replace("\0", "")
