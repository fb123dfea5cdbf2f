"""Rows of a list that each show a board's picture, a name and a detail."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Rect

from game.editor.jobs import Jobs, JobSlot
from game.model.board import Board
from game.render.palette import Ink
from game.render.picture import Pixels, thumbnail
from game.ui.kit import style as look
from game.ui.kit.painter import Painter
from game.ui.kit.style import SMALL, Style, Words

Key = TypeVar("Key")

ROW_HEIGHT, _PICTURE = 52, 44


class Thumbnails(Generic[Key]):
    """Drawn in the background, one at a time, for the rows that are shown."""

    def __init__(self, style: Style, jobs: Jobs, board_of: Callable[[Key], Board | None]) -> None:
        self._board_of = board_of
        self._side = style.px(_PICTURE)
        self._theme = style.theme
        self.drawn: dict[Key, Pixels | None] = {}
        self._job = JobSlot(jobs)

    def draw_row(self, painter: Painter, key: Key, row: Rect, name: Words, detail: Words) -> None:
        frame = Rect(row.left, row.top + 4, _PICTURE, _PICTURE)
        self.draw(painter, key, frame)
        line = Rect(frame.right + 10, row.top + 6, row.right - frame.right - 10, 20)
        painter.text(name, line)
        painter.text(detail, line.move(0, 20), look.QUIET, SMALL)

    def draw(self, painter: Painter, key: Key, frame: Rect) -> None:
        painter.fill(frame, Ink.DEAD, 4)
        if (pixels := self.drawn.get(key)) is not None:
            painter.picture(pixels, frame)
        elif key not in self.drawn and not self._job.is_busy:
            self._job.start(
                lambda: self._picture(key),
                lambda pixels: self.drawn.update({key: pixels}),
                failed=lambda: self.drawn.update({key: None}),
            )

    def _picture(self, key: Key) -> Pixels | None:
        board = self._board_of(key)
        return board and thumbnail(board, self._side, self._theme, max(self._side // 6, 1))
