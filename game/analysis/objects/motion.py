"""Whether some cells, left alone on the open plane, come back to the same shape."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from game.analysis.objects.cells import box_of, cells_of, shape_of, shifted, stored
from game.model import monitor
from game.model.board import Board
from game.model.caching import cached_property
from game.model.geometry import ORIENTATIONS, Ints, Matrix, Point, Rect
from game.model.rules.rule import Rule

_CELLS_AT_ONCE = 8000
_GROWTH_FACTOR, _GROWTH_SLACK = 12, 400
"""What grows by more than this is exploding."""


@dataclass(frozen=True, eq=False)
class Motion:
    """A still life, an oscillator or a spaceship, and where it is."""

    phases: tuple[Ints, ...]
    """Relative to `corner`."""
    shift: Point
    corner: Point = (0, 0)
    symmetries: Sequence[Matrix] = tuple(ORIENTATIONS)
    """The turns and flips under which its rule makes it the same object."""

    @property
    def period(self) -> int:
        return len(self.phases)

    @property
    def moves(self) -> bool:
        return any(self.shift)

    @cached_property
    def reach(self) -> Rect:
        """A rectangle that holds every phase, if it glides along at the same velocity."""
        envelope = reduce(Rect.joined, map(box_of, self.phases))
        return envelope.moved(*self.corner).grown(max(map(abs, self.shift)))

    def after(self, generations: int) -> Ints:
        """Its cells so many generations on; a negative number looks back."""
        laps, phase = divmod(generations, self.period)
        (left, top), (dx, dy) = self.corner, self.shift
        return shifted(self.phases[phase], left + laps * dx, top + laps * dy)


def motion_of(cells: Ints, rule: Rule, generation: int, limit: int) -> Motion | None:
    """How cells given in reading order repeat, if they do within `limit` generations."""
    return motions_of([cells], rule, generation, limit)[0]


def motions_of(
    groups: Sequence[Ints], rule: Rule, generation: int, limit: int
) -> list[Motion | None]:
    """`motion_of` for each group, in far less time than one by one."""
    placed = [shape_of(group) for group in groups]
    shapes = {shape.tobytes(): shape for shape, _ in placed}
    empty = Board(rule=rule.unbounded, generation=generation)
    found: dict[bytes, Motion | None] = {}
    for batch in _batches(list(shapes.values())):
        with monitor.part(len(found), len(batch), len(shapes)):
            motions = _run_side_by_side(batch, empty, limit)
        found.update(zip((shape.tobytes() for shape in batch), motions, strict=True))
    return [
        (motion := found[shape.tobytes()]) and replace(motion, corner=corner)
        for shape, corner in placed
    ]


def _batches(shapes: list[Ints]) -> Iterator[list[Ints]]:
    numbers = np.cumsum([len(shape) for shape in shapes], dtype=int) // _CELLS_AT_ONCE
    for number in np.unique(numbers):
        yield [shapes[index] for index in np.flatnonzero(numbers == number)]


def _run_side_by_side(shapes: list[Ints], empty: Board, limit: int) -> list[Motion | None]:
    """Each shape gets a lane of one board, too wide for light to leave in the time."""
    rule, margin = empty.rule, limit * empty.rule.family.reach + 8
    widths = np.array([shape[:, 0].max() + 1 + 2 * margin for shape in shapes])
    ends = widths.cumsum()
    lefts, sizes = (ends - widths + margin).tolist(), np.array([len(shape) for shape in shapes])
    cells = np.concatenate(
        [shifted(shape, left, 0) for shape, left in zip(shapes, lefts, strict=True)]
    )
    board = empty.with_cells(stored(cells))
    history: list[tuple[Ints, list[int]]] = []
    motions: list[Motion | None] = [None] * len(shapes)

    def phase(lane: int, age: int) -> Ints:
        cells, stops = history[age - 1]
        return shifted(cells[stops[lane] : stops[lane + 1]], -lefts[lane], 0)

    for age in range(1, limit + 1):
        with monitor.part(age - 1, 1, limit):
            board = board.advance(1)
            cells = cells_of(board)
        if not len(cells):
            break
        lanes = np.searchsorted(ends, cells[:, 0], side="right")
        counts = np.bincount(lanes, minlength=len(shapes))
        history.append((cells[np.argsort(lanes, kind="stable")], [0, *counts.cumsum().tolist()]))
        finished = counts > _GROWTH_FACTOR * sizes + _GROWTH_SLACK
        if rule.background(board.generation) == rule.background(empty.generation):
            for lane in np.flatnonzero(counts == sizes).tolist():
                shape, shift = shape_of(phase(lane, age))
                if np.array_equal(shape, shapes[lane]):
                    phases = shape, *(phase(lane, earlier) for earlier in range(1, age))
                    motions[lane] = Motion(phases, shift, symmetries=rule.family.symmetries)
                    finished[lane] = True
        if finished.any():
            board = board.with_cells(stored(cells[~finished[lanes]]))
    return motions
