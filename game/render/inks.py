"""A board, and layers over it, as an array with one ink for each block of cells."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model.board import Board
from game.model.geometry import Point, Rect
from game.model.store import Store
from game.render.palette import Ink

Inks = NDArray[np.uint8]


class Layer(NamedTuple):
    cells: Store
    ink: Ink
    offset: Point = (0, 0)
    on: Ink | None = None
    """If given, only blocks that have this ink so far are painted."""


def inks_for(board: Board, blocks: Rect, shrink: int = 0, layers: Iterable[Layer] = ()) -> Inks:
    inks: Inks = board.store.bitmap(blocks, shrink).view(np.uint8)
    if board.rule.edges.bounded:
        inside, inks = inks, np.full_like(inks, Ink.OFF_BOARD)
        if shown := board.rule.edges.rect.coarse(shrink).overlap(blocks):
            inks[shown.slices(blocks)] = inside[shown.slices(blocks)]
    for cells, ink, (dx, dy), on in layers:
        covered = cells.bitmap(blocks.moved(-(dx >> shrink), -(dy >> shrink)), shrink)
        np.copyto(inks, np.uint8(ink), where=covered if on is None else covered & (inks == on))
    return inks
