"""One page of two readings: the words of a text layer that can be trusted, and OCR for all the rest."""

from dataclasses import replace
from heapq import merge

from ...geometry import Box, Frame
from ...ocr.scan import Scan
from ...page import Page, PageWord, renumbered, stream_lines


def _on_scan(box: Box, frame: Frame, scan: Scan) -> Box:
    return Box.around([scan.from_picture(*frame.to_picture(*corner)) for corner in box.corners])


def _moved(line: list[PageWord], frame: Frame, scan: Scan) -> list[PageWord]:
    """The line where it lies on the straightened scan, and still level."""
    turned = Page(line)
    turned.turn(frame.quarters - round(scan.degrees / 90))
    (x, y), first = _on_scan(line[0].box, frame, scan).centre, turned.words[0]
    across, down = x - first.x, y - first.y
    return [
        word._replace(
            left=word.left + across, top=word.top + down, right=word.right + across, bottom=word.bottom + down
        )
        for word in turned.words
    ]


def adds_words(page: Page) -> bool:
    """Whether OCR read anything on a merged page, and not just noise in its background."""
    return any(
        word.recognised and word.recognised.confidence > 80 and len(word.text) > 2 for word in page.words
    )


def merged(recognised: Page, scan: Scan, typed: list[PageWord], frame: Frame) -> Page:
    """`typed` are in the file's own axes. OCR saw them too, and its reading of them is dropped."""
    if not typed:
        return recognised
    taken = [_on_scan(word.box, frame, scan).grown(1) for word in typed]
    lines = []
    for line in stream_lines(recognised.words):
        level = [box for box in taken if box.top < line[0].bottom and box.bottom > line[0].top]
        inks = [(word, word.recognised.ink) for word in line if word.recognised]
        if new := [word for word, ink in inks if sum((box & ink).area for box in level) < ink.area / 2]:
            lines.append([new[0]._replace(starts_line=True), *new[1:]])
    moved = [_moved(line, frame, scan) for line in stream_lines(typed)]
    in_order = merge(lines, moved, key=lambda line: (line[0].y // 6, line[0].left))
    return replace(recognised, words=renumbered([word for line in in_order for word in line]))
