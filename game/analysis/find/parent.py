"""What came before?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from game.analysis.find.formula import ALIVE, Cells, Formula, Literals
from game.analysis.find.places import around, cells_in, count_in
from game.analysis.find.query import Attempt, Ladder, Query, cells_of, growing, size_of
from game.model.board import Board
from game.model.cells.tiles import Tiles
from game.model.geometry import Rect
from game.model.messages import Text

_ORPHAN_BORDER = 3
"""Dead cells round a pattern can be part of why nothing leads to it."""


@dataclass(frozen=True, kw_only=True)
class Parent(Query):
    back: int = 1
    free: Cells = frozenset()
    """Cells of the board that may come out either way."""

    @property
    def transitions(self) -> int:
        # The middle generation's area is about the mean, and the last step has half the clauses.
        area = count_in(self.box.grown(1 + self.back // 2), self.board.rule.edges)
        return area * (2 * self.back - 1) // 2

    def exhaustive(self) -> Sequence[Attempt]:
        """What happens on the way may spread at the speed of light."""
        boxes = [self.box.grown(age) for age in range(self.back)]
        return [Attempt(partial(self._encode, boxes), self.transitions)]

    def hunches(self) -> Sequence[Ladder]:
        margins = growing(0, self.box.width // 2 + 1)
        boxes = [box for margin in margins if self.box.covers(box := self._bounds.grown(margin))]
        rungs = [
            Attempt(partial(self._encode, [box] * self.back), box.width * box.height * self.back)
            for box in boxes
            if box != self.box or self.back > 1
        ]
        return [Ladder(rungs)]

    def orphan_tests(self) -> Sequence[Attempt]:
        """It asks only about one rectangle, and leaves every cell outside that free."""
        edges, rect = self.board.rule.edges, self._bounds.grown(_ORPHAN_BORDER)

        def encode(formula: Formula) -> None:
            points = cells_in(rect, edges)
            formula.step(formula.unknown(around(points, 1, edges)), self._target(formula), points)

        return [Attempt(encode, count_in(rect, edges) // 2, gives_answers=False)]

    def board_of(self, cells: Cells) -> Board:
        return replace(
            super().board_of(cells), generation=max(self.board.generation - self.back, 0)
        )

    def runs_as_asked(self, answer: Board) -> bool:
        free = Tiles.from_points(list(self.free))
        return answer.advance(self.back).minus(free).same_cells(self.board.minus(free))

    @property
    def wanted(self) -> Text:
        if self.back == 1:
            return Text("parent within {size}", size=size_of(self.box))
        return Text(
            "ancestor {back:,} generations back within {size}",
            back=self.back,
            size=size_of(self.box),
        )

    @property
    def _bounds(self) -> Rect:
        points = [*cells_of(self.board), *self.free]
        return Rect.spanning(*points or [self.box.centre])

    def _target(self, formula: Formula) -> Literals:
        return dict.fromkeys(sorted(cells_of(self.board)), ALIVE) | formula.unknown(self.free)

    def _encode(self, boxes: Sequence[Rect], formula: Formula) -> None:
        past = [formula.unknown(cells_in(box, self.board.rule.edges)) for box in boxes]
        formula.answer = past[0]
        for before, after in pairwise([*past, self._target(formula)]):
            formula.step(before, after)
