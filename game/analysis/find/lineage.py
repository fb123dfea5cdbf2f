"""Seeing which placements are others again, some generations on, and moved or turned.

A block farther down a glider's lane only makes the same collision later. All the placements are
laid side by side on one board, which is stepped and fingerprinted as a whole.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model import monitor
from game.model.board import Board
from game.model.cells.tiles import Tiles
from game.model.geometry import Ints, transformed

_MOST_CELLS = 500_000
_WIDEST = 1 << 20
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Descent(NamedTuple):
    ancestor: int
    """The index of a placement. It may be this one's own."""
    age: int
    """The generations that it takes to become this one."""


def descents(board: Board, stamps: Sequence[Ints], generations: int) -> list[Descent]:
    """For the board with each stamp's rows of x, y and state, looking so far ahead."""
    if not _can_be_compared(board, stamps):
        return [Descent(index, 0) for index in range(len(stamps))]
    history = islice(_fingerprints(board, stamps, generations), generations + 1)
    starts = next(history)
    twins = {mark: index for index, mark in reversed(list(enumerate(starts)))}
    parents: dict[int, Descent] = {}
    for age, marks in enumerate(history, 1):
        for index in twins.values():
            if (child := twins.get(marks[index], index)) != index:
                parents.setdefault(child, Descent(index, age))
    roots: dict[int, Descent] = {}
    for index in twins.values():
        line: dict[int, None] = {}
        while index in parents and index not in roots and index not in line:
            line[index], index = None, parents[index].ancestor
        roots.setdefault(index, Descent(index, 0))
        for child in reversed(line):
            parent, age = parents[child]
            roots.setdefault(child, Descent(roots[parent].ancestor, roots[parent].age + age))
    return [roots[twins[mark]] for mark in starts]


def _can_be_compared(board: Board, stamps: Sequence[Ints]) -> bool:
    """Every place and time must be like every other, and all must fit on one board."""
    rule = board.rule
    if rule.edges.bounded or rule.family.is_triangular or rule.background(1) or not stamps:
        return False
    whole = board.plus(Tiles.from_states(stamps[0])).store
    is_small = whole.population * len(stamps) <= _MOST_CELLS
    return is_small and bool(
        whole.bounds and max(whole.bounds.width, whole.bounds.height) < _WIDEST
    )


def _fingerprints(board: Board, stamps: Sequence[Ints], generations: int) -> Iterator[list[int]]:
    """For each generation, a number for each placement that no move or turn of it changes."""
    fixed = board.states()
    wholes = [np.vstack([fixed, stamp]) for stamp in stamps]
    cells = np.vstack(wholes)
    margin = (generations + 1) * board.rule.family.reach
    cells[:, :2] += margin - cells[:, :2].min(axis=0)
    pitch = int(cells[:, 1].max()) + margin + 1
    cells[:, 1] += pitch * np.repeat(np.arange(len(stamps)), list(map(len, wholes)))
    for sheet in Board.from_states(cells, board.rule).generations():
        monitor.report(0)
        cells = sheet.states()
        slots, cells[:, 1] = np.divmod(cells[:, 1], pitch)
        filled, firsts = np.unique(slots, return_index=True)
        marks = np.zeros(len(stamps), np.uint64)
        if len(cells):
            turned = (transformed(cells[:, :2], matrix) for matrix in board.rule.family.symmetries)
            marks[filled] = np.min(
                [_sums(points, cells[:, 2], firsts) for points in turned], axis=0
            )
        yield marks.tolist()


def _sums(points: Ints, states: Ints, firsts: Ints) -> NDArray[np.uint64]:
    """For each run of cells, a sum of hashes of their states and their places within the run."""
    corners = np.minimum.reduceat(points, firsts)
    x, y = (points - np.repeat(corners, np.diff(firsts, append=len(points)), axis=0)).T
    mixed = (x << 36 | y << 8 | states).astype(np.uint64)
    for _ in range(3):
        mixed *= _ODD
        mixed ^= mixed >> np.uint64(29)
    return np.add.reduceat(mixed, firsts)
