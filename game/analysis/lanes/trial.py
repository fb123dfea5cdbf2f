"""Running a board to see that a signal really gets through a part."""

from collections.abc import Iterator
from typing import NamedTuple

from game.analysis.lanes.parts import Fixture, cells_in
from game.analysis.lanes.signals import Cells, Signal
from game.model import monitor
from game.model.board import Board

_LEAST_RECOVERY = 64
"""Generations. A part may be ready for the next signal a little before it is whole."""


class Trial(NamedTuple):
    fixture: Fixture
    input: Signal
    source: Fixture | None
    """The part that sends the input, timed to do so."""
    seed: Signal | None
    """A signal to put on the board when it is due, if nothing there becomes the input."""
    is_followed: bool
    """Whether other signals may come before the part is at rest again."""

    def succeeds(self, board: Board, added: Cells) -> bool:
        monitor.report(0)
        board = _with(board, added)
        if self.seed:
            board = _with(board.advance(self.seed.generation - board.generation), self.seed.cells)
        for generation, cells in self._expected():
            board = board.advance(generation - board.generation)
            if not cells <= cells_in(board):
                return False
        return self._spares_its_source()

    @property
    def _sends_a_herschel(self) -> bool:
        return not all(output.is_glider for output in self.fixture.outputs)

    @property
    def _end(self) -> int:
        """When it has recovered; but a Herschel that goes nowhere yet would soon wreck it."""
        last = max(signal.generation for signal in (self.input, *self.fixture.outputs))
        recovery = max(self.fixture.part.repeat, _LEAST_RECOVERY)
        return last if self._sends_a_herschel else last + recovery

    def _expected(self) -> Iterator[tuple[int, Cells]]:
        """What must be alive, by generation."""
        start = self.input.generation
        yield start, self.fixture.cells_at(start) | self.input.cells
        for output in sorted(self.fixture.outputs, key=lambda output: output.generation):
            yield output.generation, output.cells
        if not (self.is_followed or self._sends_a_herschel):
            yield self._end, self.fixture.cells_at(self._end)

    def _spares_its_source(self) -> bool:
        """Conduits interlock, so that not every one can follow every other."""
        if self.input.is_glider or not self.source:
            return True
        first = self.source.inputs[0]
        pair = self.source.cells_at(first.generation) | self.fixture.cells_at(first.generation)
        after = Board.from_cells(pair | first.cells).advance(self._end - first.generation)
        return self.source.cells_at(self._end) <= cells_in(after)


def _with(board: Board, cells: Cells) -> Board:
    return board.plus(Board.from_cells(cells).store)
