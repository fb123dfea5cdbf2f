"""Cells as arrays: a row for each of x and y, and its state if the rule has more than two."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.model.board import Board
from game.model.cells.tiles import Tiles
from game.model.geometry import Ints, Matrix, Point, Rect, transformed

_CELLS_AT_ONCE = 6000


def cells_of(board: Board) -> Ints:
    """In reading order."""
    return board.cells() if board.rule.states == 2 else board.states()


def stored(cells: Ints) -> Tiles:
    return Tiles.from_points(cells) if cells.shape[1] == 2 else Tiles.from_states(cells)


def shifted(cells: Ints, dx: int, dy: int) -> Ints:
    moved: Ints = cells + (dx, dy, 0)[: cells.shape[1]]
    return moved


def turned(cells: Ints, matrix: Matrix) -> Ints:
    return in_order(np.hstack([transformed(cells[:, :2], matrix), cells[:, 2:]]))


def in_order(cells: Ints) -> Ints:
    return cells[np.lexsort(cells.T[:2])]


def box_of(cells: Ints) -> Rect:
    xs, ys = cells[:, 0], cells[:, 1]  # numpy is many times slower down both at once.
    return Rect(int(xs.min()), int(ys.min()), int(xs.max()), int(ys.max()))


def shape_of(cells: Ints) -> tuple[Ints, Point]:
    """The cells with their top-left corner at (0, 0), and where that corner was."""
    left, top = int(cells[:, 0].min()), int(cells[:, 1].min())
    return shifted(cells, -left, -top), (left, top)


def batches(groups: Iterable[Ints]) -> Iterator[list[Ints]]:
    """As many at a time as numpy is quick on, in little memory."""
    batch, size = [], 0
    for cells in groups:
        batch.append(cells)
        if (size := size + len(cells)) >= _CELLS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
