"""A mask of weights as a few taps on running sums, so that range costs next to nothing.

A cell is the difference of two neighbouring running sums. So counting with a mask is the same as
counting running sums with the mask's differences, which are zero wherever the mask is flat. Sums
along both axes leave only a square's four corners, and sums along both diagonals a diamond's.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.model.geometry import Ints, Point
from game.model.rules.family import Weights

_ACROSS, _DOWN, _FALLING, _RISING = (1, 0), (0, 1), (1, 1), (-1, 1)
_CHOICES: list[tuple[Point, ...]] = [
    (),
    (_DOWN,),
    (_ACROSS,),
    (_ACROSS, _DOWN),
    (_FALLING, _RISING),
    ((2, 0), (0, 2)),
    (_ACROSS, _DOWN, _FALLING),
    (_ACROSS, _FALLING, _RISING),
    (_ACROSS, _DOWN, _FALLING, _RISING),
    (_ACROSS, _ACROSS, _DOWN, _DOWN),
]
_ROOM = 4
"""How far the differences can reach beyond the mask."""
_TAPS_A_SUM = 4
"""A running sum takes about as long as so many taps."""


class Sums(NamedTuple):
    directions: Ints
    """(n, 2): the step of each running sum. Each is taken over the one before."""
    taps: list[Ints]
    """For each mask, rows of x, y and weight."""


def cheapest(masks: Sequence[Weights]) -> Sums:
    def cost(directions: tuple[Point, ...]) -> int:
        taps = sum(int(np.count_nonzero(_differences(mask, directions))) for mask in masks)
        return taps + _TAPS_A_SUM * len(directions)

    directions = min(_CHOICES, key=cost)
    taps = [_taps(_differences(mask, directions)) for mask in masks]
    return Sums(np.array(directions, np.int64).reshape(-1, 2), taps)


def _differences(mask: Weights, directions: tuple[Point, ...]) -> Weights:
    mask = np.pad(mask, _ROOM)
    for x, y in directions:
        mask -= np.roll(mask, (-y, -x), (0, 1))
    return mask


def _taps(mask: Weights) -> Ints:
    ys, xs = np.nonzero(mask)
    middle = len(mask) // 2
    return np.stack([xs - middle, ys - middle, mask[ys, xs]], axis=1).astype(np.int64)
