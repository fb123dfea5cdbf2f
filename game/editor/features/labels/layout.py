"""Which labels are in view, and where."""

import math
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from game.formats.extras.labels import BoardLabel
from game.model.geometry import Point, Rect
from game.render.viewport import Viewport

TEXT_SIZE, LINE_HEIGHT, PADDING = 14, 20, 5
"""In points."""
WIDEST = 360
_MOST_LINES = 12
_FEW, _MOST = 12, 200
_ZOOM_RANGE = 4
"""LifeViewer shows a label from a quarter of its zoom to four times it."""


class Spot(NamedTuple):
    place: int
    """Among the board's labels."""
    lines: tuple[str, ...]
    middle: Point
    pixels: Rect
    """Roughly what it covers, since only the window can measure text."""


def zoom_of(view: Viewport) -> float:
    """Points to a cell."""
    return math.ldexp(view.scale / view.density, -view.shrink)


@lru_cache(maxsize=2)
def spots(labels: tuple[BoardLabel, ...], view: Viewport) -> list[Spot]:
    """A few always show. Of a crowd, only those that were made for about this zoom."""
    screen, zoom = Rect.sized(0, 0, view.width, view.height), zoom_of(view)
    near, seen = screen.grown(round(WIDEST * view.density)), []
    for place, label in enumerate(labels):
        if label.text.strip() and near.holds(middle := _middle(label, view)):
            lines = tuple(label.text.split("\n")[:_MOST_LINES])
            if (pixels := _around(middle, lines, view.density)).overlap(screen):
                seen.append(Spot(place, lines, middle, pixels))
    if len(labels) > _FEW:
        least, most = zoom / _ZOOM_RANGE, zoom * _ZOOM_RANGE
        seen = [spot for spot in seen if least <= labels[spot.place].zoom <= most]
    return seen[-_MOST:]


def _middle(label: BoardLabel, view: Viewport) -> Point:
    x, y = math.floor(label.x), math.floor(label.y)
    cell = view.pixels_of(Rect(x, y, x, y))
    side = 0 if view.shrink else view.scale
    return (
        (cell.left + cell.right + 1) // 2 + round((label.x - x) * side),
        (cell.top + cell.bottom + 1) // 2 + round((label.y - y) * side),
    )


def _around(middle: Point, lines: tuple[str, ...], density: float) -> Rect:
    ems = max(sum(1 if east_asian_width(c) in "WF" else 0.52 for c in line[:99]) for line in lines)
    across = round((min(ems * TEXT_SIZE, WIDEST) / 2 + PADDING) * density)
    down = round(len(lines) * LINE_HEIGHT / 2 * density)
    return Rect(middle[0] - across, middle[1] - down, middle[0] + across, middle[1] + down)
