"""Buttons that unfold their choices over the list of finds."""

from collections.abc import Callable, Mapping
from typing import Any

from pygame import Rect

from game.model.messages import Text
from game.ui.kit.painter import Painter
from game.ui.kit.panel import Panel
from game.ui.kit.rows import Item, Rows
from game.ui.kit.style import QUIET, SMALL, Words
from game.ui.kit.widgets import Button

_ROW = 26
_MOVES = {
    "C2_": Text("half turn"),
    "C4_": Text("quarter turn"),
    "D2_+": Text("one mirror"),
    "D2_x": Text("one diagonal mirror"),
    "D4_+": Text("two mirrors"),
    "D4_x": Text("two diagonal mirrors"),
    "D8_": Text("four mirrors"),
}
_CENTRES = {"1": Text("on a cell"), "2": Text("on an edge"), "4": Text("on a corner")}


def symmetry_in_words(name: str) -> Text:
    """From Catagolue's name, whose last digit says how many cells touch the centre."""
    moves = _MOVES.get(name.rstrip("124"), Text("no symmetry"))
    if "_" in name and name[-1] in _CENTRES:
        moves = Text("{moves}, centred {centre}", moves=moves, centre=_CENTRES[name[-1]])
    return Text("{name}: {moves}", name=name, moves=moves)


class Foldable(Rows[Item]):
    """A list that is out of sight while it has no room."""

    @property
    def is_reachable(self) -> bool:
        return bool(self.rect) and super().is_reachable

    def draw(self, painter: Painter) -> None:
        if self.rect:
            super().draw(painter)


class Unfolded(Foldable[tuple[Any, Words]]):
    """The choices of one button at a time. It takes the place of a list while it shows."""

    def __init__(self, panel: Panel, covered: Foldable[Any]) -> None:
        super().__init__(panel, covered.rect, _ROW, self._draw_choice, self._pick)
        self._covered, self._area, self.rect = covered, covered.rect, Rect()
        self.button: Unfolder | None = None

    def unfold(self, button: "Unfolder") -> None:
        if button is self.button:
            return self.fold()
        self.button, self.rect, self._covered.rect = button, self._area, Rect()
        self.show(list(button.choices.items()))
        self.move_to(list(button.choices).index(button.current()))
        return self.focus() if button.focused else None

    def fold(self) -> None:
        if self.button and self.focused:
            self.button.focus()
        self.button, self.rect, self._covered.rect = None, Rect(), self._area
        self.show([])

    def _pick(self, choice: tuple[Any, Words]) -> None:
        if button := self.button:
            self.fold()
            button.choose(choice[0])

    def _draw_choice(self, painter: Painter, choice: tuple[Any, Words], row: Rect) -> None:
        painter.text(choice[1], row)


class Unfolder(Button):
    def __init__(
        self,
        unfolded: Unfolded,
        rect: Rect,
        choices: Mapping[Any, Words],
        current: Callable[[], Any],
        choose: Callable[[Any], object],
    ) -> None:
        super().__init__(unfolded.panel, rect, lambda: unfolded.unfold(self))
        self.choices, self.current, self.choose = choices, current, choose
        self.checked = lambda: unfolded.button is self
        self.caption: Callable[[], Words] = lambda: choices[current()]

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        x, y = self.rect.right - 10, self.rect.centery
        painter.text(
            self.caption(), self.rect.move(7, 0).move_to(width=self.rect.width - 22), size=SMALL
        )
        painter.polygon([(x - 4, y - 2), (x + 4, y - 2), (x, y + 3)], QUIET)
