"""A scrolling list that draws only the rows in view, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.model.geometry import Point
from game.ui.kit.painter import CENTRE, Painter
from game.ui.kit.panel import Panel, Widget
from game.ui.kit.style import CHOSEN, FAINT, HOVER, QUIET, Words

Item = TypeVar("Item")

_BAR = 10
_POINTS_A_NOTCH = 60


class Rows(Widget, Generic[Item]):
    def __init__(
        self,
        panel: Panel,
        rect: Rect,
        row_height: int,
        draw_row: Callable[[Painter, Item, Rect], object],
        choose: Callable[[Item], object] | None = None,
        when_empty: Words = "",
    ) -> None:
        super().__init__(panel, rect.move_to(height=max(rect.height, row_height)))
        self._height, self._draw_row, self._choose = row_height, draw_row, choose
        self.when_empty = when_empty
        self.describe: Callable[[Item], Words] = lambda _: ""
        self.items: Sequence[Item] = ()
        self.cursor: int | None = None
        self._top = 0.0
        self._dragging_bar = False

    @property
    def current(self) -> Item | None:
        return (
            self.items[self.cursor]
            if self.cursor is not None and self.cursor < len(self.items)
            else None
        )

    @property
    def visible(self) -> range:
        first = int(self._top // self._height)
        return range(first, min(first + self.rect.height // self._height + 2, len(self.items)))

    def show(self, items: Sequence[Item], cursor: int | None = None) -> None:
        self.items, self.cursor, self._top = items, cursor, 0

    def key(self, chord: str) -> bool:
        """Up and Down move the cursor, and Enter chooses."""
        if chord == "Enter" and self._choose and (item := self.current) is not None:
            self._choose(item)
            return True
        step = {"Up": -1, "Down": 1}.get(chord)
        if step and self.items:
            self.move_to(0 if self.cursor is None else self.cursor + step)
        return bool(step)

    def move_to(self, index: int) -> None:
        """Put the cursor there, and bring it into view."""
        self.cursor = max(min(index, len(self.items) - 1), 0)
        top = self.cursor * self._height
        self._scroll_to(min(max(self._top, top + self._height - self.rect.height), top))

    def scroll(self, notches: float) -> None:
        self._scroll_to(self._top - notches * _POINTS_A_NOTCH)

    def press(self, point: Point) -> None:
        self._dragging_bar = bool(self._overflow) and point[0] >= self.rect.right - _BAR
        self.drag(point)
        if self._choose and not self._dragging_bar and (index := self._index_at(point)) is not None:
            self.cursor = index
            self._choose(self.items[index])

    def drag(self, point: Point) -> None:
        if self._dragging_bar:
            length = self._bar().height
            self._scroll_to(
                (point[1] - self.rect.top - length / 2)
                / max(self.rect.height - length, 1)
                * self._overflow
            )

    def tooltip_at(self, point: Point) -> Words:
        index = self._index_at(point)
        return "" if index is None else self.describe(self.items[index])

    def draw(self, painter: Painter) -> None:
        hovered = self._index_at(self.panel.pointer) if self._choose else None
        width = self.rect.width - _BAR * bool(self._overflow)
        with painter.clipped(self.rect):
            for index in self.visible:
                row = Rect(
                    self.rect.left,
                    self.rect.top + index * self._height - int(self._top),
                    width,
                    self._height,
                )
                if index in (self.cursor, hovered):
                    painter.fill(row, CHOSEN if index == self.cursor else HOVER, 6)
                self._draw_row(painter, self.items[index], row.inflate(-12, 0))
        if self._overflow:
            painter.fill(self._bar(), FAINT, 2)
        if not self.items:
            painter.paragraph(self.when_empty, self.rect.inflate(-16, -24), QUIET, align=CENTRE)

    @property
    def _overflow(self) -> int:
        return max(len(self.items) * self._height - self.rect.height, 0)

    def _bar(self) -> Rect:
        length = max(self.rect.height**2 // (len(self.items) * self._height), 24)
        offset = (self.rect.height - length) * self._top / self._overflow
        return Rect(self.rect.right - 6, self.rect.top + offset, 4, length)

    def _scroll_to(self, top: float) -> None:
        self._top = min(max(top, 0), self._overflow)

    def _index_at(self, point: Point) -> int | None:
        index = int((point[1] - self.rect.top + self._top) // self._height)
        return index if self.rect.collidepoint(point) and index < len(self.items) else None
