"""Points and boxes on a page or a slide. Units are points, and y grows downwards."""

from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: list[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return Box._make((min(xs), min(ys), max(xs), max(ys)))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def __and__(self, other: "Box") -> "Box":
        """Its width or height is negative if the two do not meet."""
        return Box(
            max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3])
        )

    def __or__(self, other: "Box") -> "Box":
        return Box(
            min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3])
        )


class Frame(NamedTuple):
    """The part of a PDF's page that shows, and how many quarters clockwise a viewer turns it."""

    box: Box
    quarters: int

    def to_picture(self, x: float, y: float) -> Point:
        """As shares of the shown page's width and height."""
        across, down = (x - self.box.left) / self.box.width, (y - self.box.top) / self.box.height
        for _ in range(self.quarters):
            across, down = 1 - down, across
        return across, down
