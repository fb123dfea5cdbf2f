"""The list of what placements lead to. Pointing at a row shows one, and a click places it."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.analysis.find.reply import Outcome
from game.editor.features.find.hunt import Hunt
from game.model.messages import Text
from game.ui.kit.painter import RIGHT, Painter
from game.ui.kit.panel import Panel
from game.ui.kit.rows import Rows
from game.ui.kit.style import QUIET, SMALL

ROW_HEIGHT = 24

_GAP = 12


class OutcomeRows(Rows[Outcome]):
    def __init__(
        self,
        panel: Panel,
        rect: Rect,
        outcomes: Sequence[Outcome],
        hunt: Hunt,
        place: Callable[[], object],
    ) -> None:
        def choose(outcome: Outcome) -> None:
            hunt.preview(outcome)
            place()

        super().__init__(panel, rect, ROW_HEIGHT, _draw, choose)
        self._hunt, self._pointer = hunt, panel.pointer
        self.describe = lambda outcome: outcome.text(panel.style.language)
        self.show(outcomes, 0)

    def refresh(self) -> None:
        pointer = self.panel.pointer
        if pointer != self._pointer and (index := self._index_at(pointer)) is not None:
            self.cursor = index
        self._pointer = pointer
        if outcome := self.current:
            self._hunt.preview(outcome)


def _draw(painter: Painter, outcome: Outcome, row: Rect) -> None:
    count = len(outcome.placements)
    ways = Text("1 way") if count == 1 else Text("{count:,} ways", count=count)
    width = painter.text(ways, row, QUIET, SMALL, RIGHT)
    words = row.move_to(width=row.width - width - _GAP)
    painter.text(outcome.text(painter.style.language), words, size=SMALL)
