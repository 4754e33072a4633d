"""Text in shapes, diagrams and charts, which Word and Excel store alike."""

from ...located import join
from ..archive import Element, name_of
from .package import Package


def _paragraph(package: Package, paragraph: Element) -> str:
    pieces = paragraph.iter("{*}t", "{*}br")
    return join("", [package.text(piece) if name_of(piece) == "t" else "\n" for piece in pieces])


def shape_text(package: Package, root: Element) -> list[str]:
    return [
        _paragraph(package, paragraph)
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
