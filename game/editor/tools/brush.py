"""What the drawing tools paint with."""

from typing import NamedTuple

from game.editor.document.document import Document
from game.editor.tools.shapes import Mirror
from game.model.cells.store import Store
from game.model.cells.tiles import Tiles
from game.model.geometry import Grid
from game.model.messages import Text
from game.render.viewport import Viewport

SMALLEST_TO_AIM_AT = 3
"""Points of the interface a cell."""


def can_aim(view: Viewport) -> bool:
    return view.scale >= SMALLEST_TO_AIM_AT * view.density


class Brush(NamedTuple):
    state: int
    """0 erases."""
    grid: Grid
    mirror: Mirror | None = None
    reach: int = 0
    """How many more cells it covers to each side."""

    @property
    def label(self) -> Text:
        return Text("Drawing") if self.state else Text("Erasing")

    def covering(self, cells: Tiles) -> Tiles:
        """With their reflections, and in its state unless it erases."""
        for axis in ((1, 0), (0, 1)) if self.reach else ():
            shifts = range(-self.reach, self.reach + 1)
            cells = Tiles.union([cells.moved(far * axis[0], far * axis[1]) for far in shifts])
        reflected = self.mirror.applied(cells, self.grid) if self.mirror else cells
        return reflected.painted(max(self.state, 1))

    def paint(self, document: Document, cells: Store) -> Document:
        """The same document if nothing changes, so that there is nothing to undo."""
        board = document.board
        painted = board.plus(cells) if self.state else board.minus(cells)
        return document if painted.same_cells(board) else document.edited(painted)
