"""Finding out what a pattern is. Populations and hashes suggest; only cells decide."""

import numpy as np

from game.analysis import escapes
from game.analysis.identity import Identity
from game.analysis.motion import Motion
from game.model import monitor
from game.model.board import Board
from game.model.edges import TORUS
from game.model.geometry import Point
from game.model.limits import memory_budget
from game.model.tiles import Tiles

DEFAULT_LIMIT = 10_000

_CHECK_EVERY = 32
_LONGEST_RHYTHM = 2000


def identify(board: Board, limit: int = DEFAULT_LIMIT) -> Identity:
    """Say what a board is, running a copy for at most `limit` generations."""
    run, next_check = _Run(board), 2 * _CHECK_EVERY
    for age in range(limit + 1):
        with monitor.part(age, 1, limit + 1):
            board = board.advance(bool(age))
            if not board.population:
                return Identity("dies", generation=board.generation, population=0)
            if found := run.add(board):
                return found
            if age in (next_check, limit) and not board.rule.edges.bounded:
                rhythm = _rhythm(run.populations)
                if rhythm and (found := _explain_rhythm(run, board, *rhythm)):
                    return found
                # A rhythm that proves nothing, such as a puffer's, is costly to test again.
                next_check += max(_CHECK_EVERY, age // 3 if rhythm else 0)
    return Identity("unknown", generation=board.generation, population=board.population)


class _Run:
    """The generations seen so far, by age: in outline, with a full board now and then."""

    def __init__(self, start: Board) -> None:
        self.start = start
        self.populations: list[int] = []
        self.hashes: list[int] = []
        self._ages: dict[tuple[int, bool], int] = {}
        self._kept: dict[int, Board] = {}
        self._spare_bytes = memory_budget() // 8
        edges = start.rule.edges
        # Only where every place is like every other does a shifted copy have the same future.
        self._can_shift = not edges.bounded or (edges.kind == TORUS and not any(edges.shift))

    def at(self, age: int) -> Board:
        kept = max(kept for kept in self._kept if kept <= age)
        return self._kept[kept].advance(age - kept)

    def add(self, board: Board) -> Identity | None:
        """Record the next generation, and say what the pattern is if it has been seen before."""
        age, cells = len(self.populations), board.store.to_tiles()
        self.populations.append(board.population)
        self.hashes.append(hash(cells))
        if age % _CHECK_EVERY == 0 and (self._spare_bytes > 0 or not age):
            self._kept[age] = board
            self._spare_bytes -= cells.nbytes
        left, top = self._corner(board)
        key = hash(cells.moved(-left, -top)), board.rule.background(board.generation)
        first = self._ages.setdefault(key, age)
        if first == age:
            return None
        old_left, old_top = self._corner(self.at(first))
        shift = left - old_left, top - old_top
        if self._shifted(self.at(first), shift) != cells:
            return None
        period = age - first
        # On a torus, a shape is not recognised while it lies across an edge.
        while (
            first and self._shifted(self.at(first - 1), shift) == self.at(first - 1 + period).store
        ):
            first -= 1
        return _repeating(self.at(first), not first, period, shift)

    def _corner(self, board: Board) -> Point:
        return board.bounds[:2] if board.bounds and self._can_shift else (0, 0)

    def _shifted(self, board: Board, shift: Point) -> Tiles:
        edges, cells = board.rule.edges, board.store.to_tiles().moved(*shift)
        laps = [(x * edges.width, y * edges.height) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        return board.with_cells(
            Tiles.union(cells.moved(*lap) for lap in set(laps))
        ).store.to_tiles()


def _repeating(board: Board, from_the_start: bool, period: int, shift: Point) -> Identity:
    if not from_the_start:
        return Identity(
            "settles",
            None if any(shift) else period,
            generation=board.generation,
            population=board.population,
        )
    if any(shift):
        return Identity("spaceship", period, *shift, population=board.population)
    return Identity(
        "oscillator" if period > 1 else "still life", period, population=board.population
    )


def _rhythm(populations: list[int]) -> tuple[int, int] | None:
    """A period over which the population has lately grown by a steady amount, and that amount."""
    last = len(populations) - 1
    recent = np.array(populations[-3 * _LONGEST_RHYTHM - 1 :])
    for period in range(1, min(last // 3, _LONGEST_RHYTHM) + 1):
        growth = populations[last] - populations[last - period]
        if growth >= 0 and growth == populations[last - period] - populations[last - 2 * period]:
            window = recent[-max(3 * period, last // 16, 48) :]
            if (window[period:] - window[:-period] == growth).all():
                return period, growth
    return None


def _explain_rhythm(run: _Run, board: Board, period: int, growth: int) -> Identity | None:
    # Cells can take longer to repeat than their number does.
    longest = 4 * period + 30
    if growth:
        gun_period = escapes.gun_period(board, longest)
        return Identity("gun", gun_period) if gun_period else None
    objects = escapes.settled_objects(board, longest)
    return _settling(run, objects) if objects else None


def _settling(run: _Run, objects: list[Motion]) -> Identity | None:
    """Run the objects backwards for as long as they are the whole story."""
    now = age = len(run.populations) - 1
    while age and hash(escapes.cells_after(objects, age - 1 - now)) == run.hashes[age - 1]:
        age -= 1
    board = run.at(age)
    if board.store.to_tiles() != escapes.cells_after(objects, age - now):
        return None
    return _repeating(board, False, objects[0].period, objects[0].shift)
