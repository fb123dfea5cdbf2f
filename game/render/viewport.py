"""The one place that converts between cells and pixels. All of it is exact, at any distance."""

from dataclasses import dataclass, replace

from game.model.geometry import Point, Rect

SCALES = (1, 2, 3, 4, 6, 8, 11, 13, 16, 20, 26, 32, 44, 64)
"""Recovery files store an index into these."""
DEFAULT_ZOOM = SCALES.index(16)
MIN_ZOOM, MAX_ZOOM = -4096, len(SCALES) - 1

_CLOSEST_FIT = SCALES.index(26)


@dataclass(frozen=True)
class Viewport:
    """Pixels count from the top-left of the board's area of the window."""

    x: int = 0
    y: int = 0
    """The middle of the view, in pixels from the top-left of cell (0, 0)."""
    zoom: int = DEFAULT_ZOOM
    """An index into SCALES, or below zero how many times the picture is halved."""
    width: int = 1000
    height: int = 640

    @property
    def scale(self) -> int:
        """Pixels a side for each block, which is one cell unless zoomed out past that."""
        return SCALES[max(self.zoom, 0)]

    @property
    def shrink(self) -> int:
        """A block is 2^shrink cells a side."""
        return max(-self.zoom, 0)

    @property
    def middle(self) -> Point:
        return self.width // 2, self.height // 2

    @property
    def blocks(self) -> Rect:
        """The blocks that are at least partly in view."""
        corners = self.cell_at((0, 0)), self.cell_at((self.width - 1, self.height - 1))
        return Rect.spanning(*corners).coarse(self.shrink)

    def cell_at(self, pixel: Point) -> Point:
        x, y = self.x + pixel[0] - self.middle[0], self.y + pixel[1] - self.middle[1]
        return x // self.scale << self.shrink, y // self.scale << self.shrink

    def pixel_of(self, cell: Point) -> Point:
        """The top-left pixel of a cell."""
        x, y = ((along >> self.shrink) * self.scale for along in cell)
        return x - self.x + self.middle[0], y - self.y + self.middle[1]

    def pixels_of(self, cells: Rect) -> Rect:
        right, bottom = self.pixel_of(cells[2:])
        return Rect(*self.pixel_of(cells[:2]), right + self.scale - 1, bottom + self.scale - 1)

    def panned(self, dx: int, dy: int) -> "Viewport":
        return replace(self, x=self.x + dx, y=self.y + dy)

    def with_width(self, width: int) -> "Viewport":
        """With its right side moved, and every cell at the same pixel."""
        return replace(self, width=width).panned(width // 2 - self.middle[0], 0)

    def zoomed(self, steps: int, pixel: Point | None = None) -> "Viewport":
        """Closer or further, keeping what is under a pixel where it is."""
        new = replace(self, zoom=min(max(self.zoom + steps, MIN_ZOOM), MAX_ZOOM))
        offsets = (
            at - middle for at, middle in zip(pixel or self.middle, self.middle, strict=True)
        )
        x, y = (
            ((2 * (centre + offset) + 1) * new.scale << self.shrink)
            // (2 * self.scale << new.shrink)
            - offset
            for centre, offset in zip((self.x, self.y), offsets, strict=True)
        )
        return replace(new, x=x, y=y)

    def centred(self, cells: Rect) -> "Viewport":
        left, top, right, bottom = self.pixels_of(cells)
        return self.panned(
            (left + right + 1 - self.width) // 2, (top + bottom + 1 - self.height) // 2
        )

    def fitted(self, cells: Rect | None, closest: int = _CLOSEST_FIT) -> "Viewport":
        if cells is None:
            return Viewport(width=self.width, height=self.height)
        view = replace(self, zoom=closest)
        while view.zoom > MIN_ZOOM and not view._has_room_for(cells):
            view = replace(view, zoom=view.zoom - 1)
        return view.centred(cells)

    def following(self, cells: Rect) -> "Viewport":
        """Unchanged while the cells are in view; otherwise moved, and zoomed out if need be."""
        pixels, screen = self.pixels_of(cells), Rect.sized(0, 0, self.width, self.height)
        return self if screen.covers(pixels) else self.fitted(cells, self.zoom)

    def _has_room_for(self, cells: Rect) -> bool:
        pixels = self.pixels_of(cells)
        # However far out, cells on both sides of an axis take two pixels.
        return pixels.width <= max(self.width * 0.95, 2) and pixels.height <= max(
            self.height * 0.95, 2
        )
