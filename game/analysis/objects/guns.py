"""Picking the library's guns out of whatever they are tangled with, in any phase."""

from collections.abc import Iterator
from functools import cache
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from game.analysis.objects import clusters
from game.analysis.objects.cells import in_order
from game.analysis.objects.frames import frames_after
from game.analysis.objects.motion import motions_of
from game.library import Entry, classics
from game.model.geometry import ORIENTATIONS, Ints, Matrix, Point, distinct_points, transformed
from game.model.rules.rule import LIFE

_FEWEST_CELLS, _MOST_CELLS = 25, 1500
_GLIDER_PERIOD = 4


class _Gun(NamedTuple):
    entry: Entry
    fixed: Ints
    """The cells that are alive in every phase, by which it is lined up."""
    phases: list[Ints]


def gun_periods() -> set[int]:
    return {entry.claims["period"] for entry in classics() if entry.category == "guns"}


def guns_among(points: Ints, most: int = _MOST_CELLS) -> tuple[list[tuple[Entry, Ints]], Ints]:
    """Under Life: each gun with its cells, and the cells that are left."""
    if not _FEWEST_CELLS <= len(points) <= most:
        return [], points
    found, left = [], _as_set(points)
    for gun in (_studied(entry) for entry in classics() if entry.category == "guns"):
        for matrix in ORIENTATIONS:
            for phase in _placements(gun, matrix, left):
                found.append((gun.entry, _as_array(phase & left)))
                left -= phase
    return found, _as_array(left)


def _placements(gun: _Gun, matrix: Matrix, cells: set[Point]) -> Iterator[set[Point]]:
    (first_x, first_y), *fixed = transformed(gun.fixed, matrix).tolist()
    offsets = [(x - first_x, y - first_y) for x, y in cells]
    for u, v in reversed(fixed):
        offsets = [(dx, dy) for dx, dy in offsets if (u + dx, v + dy) in cells]
    for offset in sorted(offsets):
        for age, points in enumerate(gun.phases):
            phase = _as_set(transformed(points, matrix, offset))
            # Most of a gun is not gliders, so few phases need to have theirs picked out.
            if 2 * len(phase & cells) > len(phase) and cells.issuperset(
                _as_set(transformed(_core(gun.entry, age), matrix, offset))
            ):
                yield phase
                break


@cache
def _studied(entry: Entry) -> _Gun:
    start = entry.board().cells()
    frames = islice(frames_after(start, LIFE, 0), entry.claims["period"] - 1)
    phases = [start, *(frame.cells() for frame in frames)]
    points, index = distinct_points(np.concatenate(phases))
    return _Gun(entry, points[np.bincount(index) == len(phases)], phases)


@cache
def _core(entry: Entry, age: int) -> Ints:
    """A phase without its gliders, which may have been hit."""
    phase = _studied(entry).phases[age]
    pieces = clusters.groups(phase, clusters.by_distance(phase, 1))
    motions = motions_of(pieces, LIFE, 0, _GLIDER_PERIOD)
    staying = (not (motion and motion.moves) for motion in motions)
    return np.concatenate(list(compress(pieces, staying)))


def _as_set(points: Ints) -> set[Point]:
    return {(x, y) for x, y in points.tolist()}


def _as_array(points: set[Point]) -> Ints:
    return in_order(np.array(list(points), np.int64).reshape(-1, 2))
