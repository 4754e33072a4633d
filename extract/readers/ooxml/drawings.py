"""Text in shapes, diagrams and charts, which Word, Excel and PowerPoint store alike."""

from collections.abc import Iterator

from ...located import join, retyped
from ...styles import BLACK_BOX, Run, Style, styled
from ..container import Element, attribute, child, name_of
from ..symbols import as_signs
from .equations import equation
from .package import Package

_BLACK = ("000000", "black")


def _is_blacked_out(look: Element | None) -> bool:
    highlight, own = (attribute(child(child(look, name), "*"), "val") for name in ("highlight", "solidFill"))
    return highlight in _BLACK and own in ("", *_BLACK)


def _run(package: Package, run: Element, holder: Element) -> Run:
    look = child(run, "rPr")
    if _is_blacked_out(look):
        return BLACK_BOX, Style.BLACKED_OUT
    text = package.text(holder)
    baseline = float(attribute(look, "baseline").rstrip("%") or 0)
    style = Style.RAISED if baseline > 0 else Style.LOWERED if baseline < 0 else Style.PLAIN
    if attribute(look, "strike") in ("sngStrike", "dblStrike"):
        style |= Style.STRUCK
    # The font for signs is named apart, and holds only for characters of private use.
    font = child(look, "sym" if "\uf000" <= text[:1] <= "\uf0ff" else "latin")
    return retyped(text, as_signs(text, attribute(font, "typeface"))), style


def _runs(package: Package, element: Element) -> Iterator[Run]:
    for inner in element:
        name = name_of(inner)
        if name == "t":
            yield _run(package, element, inner)
        elif name == "br":
            yield "\n", Style.PLAIN
        elif name in ("oMath", "oMathPara"):
            yield equation(package, inner), Style.PLAIN
        elif name != "Fallback":
            yield from _runs(package, inner)


def paragraph_text(package: Package, paragraph: Element) -> str:
    if package.plain:
        pieces = paragraph.iter("{*}t", "{*}br")
        return join("", [package.text(piece) if name_of(piece) == "t" else "\n" for piece in pieces])
    return styled(_runs(package, paragraph))


def shape_text(package: Package, root: Element) -> list[str]:
    return [
        paragraph_text(package, paragraph)
        for paragraph in root.iter("{*}p")
        if next(paragraph.iterancestors("{*}Fallback"), None) is None
    ]


def chart_text(package: Package, part: str, caches: bool) -> list[str]:
    """Titles and series. A workbook's charts only repeat its cells, so their `caches` are not wanted."""
    root = package.tree(part)
    holders = ["strLit", "numLit"]
    if caches:
        holders += ["strCache", "numCache", "multiLvlStrCache"]
    series = [
        join("; ", map(package.text, holder.iter("{*}v")))
        for holder in root.iter(*(f"{{*}}{name}" for name in holders))
    ]
    return [*shape_text(package, root), *map(package.text, root.iterfind(".//{*}tx/{*}v")), *series]
