"""A rule as clauses: the prime implicants of all that its table forbids.

A transition is ten cells: a 3x3 block in reading order, and its middle one generation later.
Since only the table is read, an isotropic or hexagonal rule takes no more work than Life.
"""

from functools import cache

import numpy as np

from game.model.geometry import Bitmap, Ints

UNKNOWN = 2
"""Beside 0 and 1, a cell that may be either."""

Template = list[list[int]]
"""Clauses about the unknown cells of a transition: i says that the ith is alive, and ~i dead."""


@cache
def template(table: bytes, known: tuple[int, ...] = (UNKNOWN,) * 10) -> Template:
    fates = np.frombuffer(table, np.uint8).reshape((2,) * 9)
    forbidden = np.stack([fates == 1, fates == 0], axis=-1)
    forbidden = np.asarray(forbidden[tuple(slice(None) if s == UNKNOWN else s for s in known)])
    return [
        [~place if state else place for place, state in enumerate(cube) if state != UNKNOWN]
        for cube in _prime_cubes(forbidden).tolist()
    ]


def _prime_cubes(truth: Bitmap) -> Ints:
    """The largest boxes that are all true, as rows of 0, 1 and UNKNOWN."""
    cubes = truth
    for axis in range(truth.ndim):
        cubes = np.concatenate([cubes, cubes.all(axis, keepdims=True)], axis)
    prime = cubes.copy()
    for axis in range(truth.ndim):
        np.moveaxis(prime, axis, 0)[:UNKNOWN] &= ~np.moveaxis(cubes, axis, 0)[UNKNOWN]
    return np.argwhere(prime)
