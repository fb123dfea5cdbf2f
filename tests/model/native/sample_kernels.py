"""Kernels that show what they were given."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Ints
from game.model.native.kernels import inline, kernel
from game.model.native.machine import bit_count, highest_bit, lowest_bit


class Span(NamedTuple):
    start: int
    stop: int


class Mixture(NamedTuple):
    flags: NDArray[np.bool_]
    is_on: bool
    cube: Annotated[NDArray[np.uint16], 3]
    span: Span
    weights: Annotated[NDArray[np.float32], 2]


@inline
def _corner(cube):
    return cube[-1, -2, -3]


@kernel
def show(mixture: Mixture, number: int, is_on: bool, seen: Ints) -> int:
    seen[0], seen[1], seen[2] = mixture.cube.shape
    seen[3], seen[4], seen[5] = _corner(mixture.cube), mixture.is_on, is_on
    seen[6], seen[7] = mixture.span
    seen[8], seen[9] = mixture.flags[1], 4 * mixture.weights[1, 0]
    seen[10], seen[11], seen[12] = lowest_bit(number), highest_bit(number), bit_count(number)
    return number


@kernel
def is_odd(number: int) -> bool:
    if number < 0:
        raise ValueError
    return number % 2 == 1
