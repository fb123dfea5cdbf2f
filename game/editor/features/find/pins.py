"""Cells of the box that the user holds alive or dead, and the stroke that pins them."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from game.editor.tab import Tab
from game.editor.tools import shapes
from game.editor.tools.gestures import Gesture
from game.model.cells.store import Store
from game.model.cells.tiles import NO_CELLS
from game.model.geometry import Point, Rect
from game.model.messages import Text


class Pin(Enum):
    ALIVE = Text("Alive")
    DEAD = Text("Dead")
    FREE = Text("Free")


class Pins(NamedTuple):
    alive: Store = NO_CELLS
    dead: Store = NO_CELLS
    free: Store = NO_CELLS
    """Those left to the solver although the board would have pinned them."""

    def with_pin(self, pin: Pin, cells: Store) -> "Pins":
        sets = zip(Pin, self, strict=True)
        return Pins(*(own | cells if kind is pin else own - cells for kind, own in sets))

    def over(self, under: "Pins", box: Rect) -> "Pins":
        for pin, cells in zip(Pin, self, strict=True):
            under = under.with_pin(pin, cells)
        return Pins(*(cells.within(box) for cells in under))


class Pinning(Gesture):
    def __init__(self, tab: Tab, pixel: Point, pin: Callable[[Store], None]) -> None:
        super().__init__(tab, pixel)
        self._pin = pin
        self.reach_from(self.cell)

    def reach_from(self, previous: Point) -> None:
        self._pin(shapes.line(previous, self.cell, self.tab.board.rule.family.grid))
