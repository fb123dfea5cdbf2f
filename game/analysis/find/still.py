"""What makes these cells a still life? They are the pins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from game.analysis.find.solver.formula import Formula
from game.analysis.find.solver.places import around, cells_in, count_in
from game.analysis.find.solver.query import Attempt, Ladder, Query
from game.model.board import Board
from game.model.geometry import Point
from game.model.messages import Text

_NEAR = 3


@dataclass(frozen=True, kw_only=True)
class StillLife(Query):
    @property
    def transitions(self) -> int:
        return count_in(self.box.grown(1), self.board.rule.edges)

    def exhaustive(self) -> Sequence[Attempt]:
        points = cells_in(self.box, self.board.rule.edges)
        return [Attempt(partial(encode_still, points), self.transitions)]

    def hunches(self) -> Sequence[Ladder]:
        """The fewer cells are added, and the nearer, the more it looks like what was drawn."""
        edges, alive = self.board.rule.edges, [point for point, on in self.pins.items() if on]
        inside = set(cells_in(self.box, edges))
        zones = [sorted(inside.intersection(around(alive, far, edges))) for far in range(_NEAR)]
        return [Ladder([Attempt(partial(encode_still, zone), len(zone)) for zone in zones])]

    def runs_as_asked(self, answer: Board) -> bool:
        return is_still(answer)

    @property
    def is_pinned(self) -> bool:
        return not all(self.pins.values())

    @property
    def wanted(self) -> Text:
        return Text("still life with these cells within {size}", size=self.size)


def encode_still(points: Sequence[Point], formula: Formula) -> None:
    formula.answer = cells = formula.unknown(points)
    formula.step(cells, cells)
    formula.add(list(cells.values()))


def is_still(board: Board) -> bool:
    return bool(board.population) and board.advance(1).same_cells(board)
