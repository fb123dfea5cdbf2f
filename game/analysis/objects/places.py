"""Sparse cells as one number each, and the 3x3 blocks of cells that they make."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import NEIGHBOURHOOD, Bitmap, Ints, Rect, States, transformed
from game.model.rules.edges import Edges
from game.model.rules.notation import BIT

Value = TypeVar("Value", bound=np.generic)

_BITS = np.array([[BIT[offset]] for offset in NEIGHBOURHOOD], np.uint16)


class Numbering:
    """Gives each point one number. Wide gaps along an unbounded axis shrink, so these fit."""

    def __init__(self, points: Ints, margin: int, edges: Edges) -> None:
        self.points = points.copy()
        for axis in (axis for axis, size in enumerate((edges.width, edges.height)) if not size):
            distinct, index = np.unique(points[:, axis], return_inverse=True)
            gaps = np.diff(distinct, prepend=distinct[:1]).view(np.uint64).clip(max=2 * margin + 2)
            self.points[:, axis] = gaps.astype(np.int64).cumsum()[index]
        self._corner = np.array([-(edges.width // 2), -(edges.height // 2)]) - margin
        self.stride = (edges.width or int(self.points[:, 0].max(initial=0)) + 1) + 2 * margin
        self._offsets = (np.array(NEIGHBOURHOOD) @ (1, self.stride))[:, None]

    def places(self, points: Ints) -> Ints:
        places: Ints = (points - self._corner) @ (1, self.stride)
        return places

    def points_at(self, places: Ints) -> Ints:
        points: Ints = np.stack(np.divmod(places, self.stride)[::-1], axis=1) + self._corner
        return points

    def around(self, places: Ints) -> tuple[Ints, Ints]:
        """The places that see any of these, in order, and the slots for `blocks_of`."""
        seeing = (places - self._offsets).ravel()
        order = seeing.argsort(kind="stable")  # It is nine sorted runs, which this only merges.
        seeing, is_new, slots = seeing.take(order), np.ones(len(order), bool), np.empty_like(order)
        np.not_equal(seeing[1:], seeing[:-1], out=is_new[1:])
        slots[order] = is_new.cumsum()
        seeing = seeing.compress(is_new)
        return seeing, slots.reshape(9, -1) + (np.arange(9) * len(seeing) - 1)[:, None]


def blocks_of(values: NDArray[Value], slots: Ints, count: int) -> NDArray[Value]:
    """A column for each of `count` places: the values of the nine cells that it sees, or 0."""
    blocks = np.zeros(9 * count, values.dtype)
    blocks[slots] = values
    return blocks.reshape(9, count)


def indices_of(blocks: States) -> NDArray[np.uint16]:
    """Where each block of two states is in a rule's table."""
    indices: NDArray[np.uint16] = (blocks * _BITS).sum(axis=0, dtype=np.uint16)
    return indices


def inside(points: Ints, rect: Rect) -> Bitmap:
    xs, ys = points.T
    inside: Bitmap = (rect.left <= xs) & (xs <= rect.right) & (rect.top <= ys) & (ys <= rect.bottom)
    return inside


def through_seams(points: Ints, edges: Edges) -> tuple[Ints, Ints]:
    """With the copies that show around the board, and the index of the original of each."""
    all_points, originals = [points], [np.arange(len(points))]
    for source, matrix, offset in edges.seams:
        on_seam = np.flatnonzero(inside(points, source))
        all_points.append(transformed(points[on_seam], matrix, offset))
        originals.append(on_seam)
    return np.concatenate(all_points), np.concatenate(originals)
