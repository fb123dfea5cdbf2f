"""Two rows of switches, for birth and survival, of which each unfolds into its letters."""

from collections.abc import Callable
from functools import partial
from operator import eq

from pygame import Rect

from game.editor.features.rules.inventing import Limits
from game.model.geometry import NEIGHBOURHOOD, Point
from game.model.messages import Text
from game.model.rules import switches
from game.model.rules.family import Family
from game.model.rules.notation import BIT
from game.model.rules.switches import Blocks, Switch
from game.ui.kit.painter import CENTRE, Painter
from game.ui.kit.panel import Panel, Widget
from game.ui.kit.style import ACCENT, FAINT, INK, ON_ACCENT, QUIET, SMALL, Colour
from game.ui.kit.widgets import FLAT, Button, Label

_COUNTS, _MOST_LETTERS = 9, 13
_ROW, _ARROW, _GAP = 26, 14, 4
HEIGHT = 2 * (_ROW + _ARROW) + _GAP
_CAPTIONS = Text("Born with"), Text("Survives with")


class Switchboard:
    """It shows a rule that lives elsewhere, and asks for changes."""

    def __init__(
        self,
        panel: Panel,
        rect: Rect,
        letters: Rect,
        change: Callable[[Blocks], object],
        on_folding: Callable[[], object],
    ) -> None:
        self._panel, self._rect, self._letters = panel, rect, letters
        self._change, self._on_folding = change, on_folding
        self.limits = Limits()
        self.unfolded: Switch | None = None
        self.on: Blocks = frozenset()
        self.neighbourhood: tuple[Point, ...] = ()
        self.is_hexagonal = False
        self._switches: dict[Switch, list[Switch]] | None = None
        self._widgets: list[Widget] = []
        self._place = len(panel.widgets)
        """Among the panel's widgets, which Tab visits in order."""

    def show(self, family: Family | None) -> None:
        found = switches.switches_of(family) if family else {}
        if family and found:
            self.on, self.is_hexagonal = switches.blocks_on(family), family.is_hexagonal
            self.neighbourhood = family.neighbourhood
        if found != self._switches:
            self._switches = found
            self.unfold(None)

    def unfold(self, count: Switch | None) -> None:
        """The same count again folds it up."""
        panel, self.unfolded = self._panel, None if count == self.unfolded else count
        focus = self._widgets.index(panel.focused) if panel.focused in self._widgets else None
        others = [widget for widget in panel.widgets if widget not in self._widgets]
        panel.widgets = self._widgets = []
        self._add_counts()
        self._add_letters()
        panel.widgets = others[: self._place] + self._widgets + others[self._place :]
        if focus is not None and focus < len(self._widgets):
            self._widgets[focus].focus()
        self._on_folding()

    def toggle(self, switch: Switch) -> None:
        wanted = self.limits.applied(self.on | switch.blocks)
        if wanted == self.on:
            wanted = self.limits.applied(self.on - switch.blocks)
        self._change(wanted)

    def _add_counts(self) -> None:
        panel, rect = self._panel, self._rect
        if not self._switches:
            words = Text(
                "There are switches for Life-like, Generations and History rules "
                "that are spelled with B and S."
            )
            Label(panel, rect.inflate(0, -16), words, QUIET, SMALL)
            return
        left = rect.left + 104
        width, pitch = (rect.right + _GAP - left) // _COUNTS, _ROW + _ARROW + _GAP
        for row, caption in enumerate(_CAPTIONS):
            Label(panel, Rect(rect.left, rect.top + row * pitch, 100, _ROW), caption, QUIET)
        for count, letters in self._switches.items():
            top = rect.top + count.is_survival * pitch
            spot = Rect(left + count.neighbours * width, top, width - _GAP, _ROW)
            _Count(self, panel, spot, count)
            if letters:
                below = spot.move_to(top=spot.bottom, height=_ARROW)
                arrow = Button(panel, below, partial(self.unfold, count), "", "tab-list", FLAT)
                arrow.tooltip = Text("Each arrangement of {switch}", switch=str(count))
                arrow.checked = partial(eq, count, self.unfolded)

    def _add_letters(self) -> None:
        if not (self._switches and self.unfolded):
            return
        panel, rect, letters = self._panel, self._letters, self._switches[self.unfolded]
        words = Text(
            "{switch} by arrangement. Each picture also stands for its turns and flips.",
            switch=str(self.unfolded),
        )
        Label(panel, rect.move_to(height=24, width=rect.width - 30), words, QUIET, SMALL)
        close = Rect(rect.right - 26, rect.top, 26, 24)
        Button(panel, close, partial(self.unfold, None), icon="close", look=FLAT)
        width = (rect.width + _GAP) // _MOST_LETTERS
        for place, letter in enumerate(letters):
            spot = Rect(rect.left + place * width, rect.top + 28, width - _GAP, width + 16)
            _Letter(self, panel, spot, letter)


class _Count(Button):
    """Filled when it is on, and underlined when only some of its letters are."""

    def __init__(self, board: Switchboard, panel: Panel, rect: Rect, switch: Switch) -> None:
        super().__init__(panel, rect, partial(board.toggle, switch))
        self.switch, self._board, self.tooltip = switch, board, str(switch)
        self.enabled = lambda: board.limits.allows_changing(switch.blocks)

    def draw(self, painter: Painter) -> None:
        colour = self._draw_ground(painter)
        painter.text(str(self.switch.neighbours), self.rect, colour, align=CENTRE)
        if not switches.is_whole(self.switch, self._board.on):
            painter.fill(self.rect, ACCENT, 6, outline=1)
            painter.fill(self.rect.move_to(top=self.rect.bottom - 5, height=5), ACCENT, 2)

    def _draw_ground(self, painter: Painter) -> Colour:
        """Gives the colour to draw on it in."""
        super().draw(painter)
        if self.switch.blocks <= self._board.on:
            painter.fill(self.rect, ACCENT if self.enabled() else QUIET, 6)
            return ON_ACCENT
        return INK if self.enabled() else FAINT


class _Letter(_Count):
    def draw(self, painter: Painter) -> None:
        colour, board, block = self._draw_ground(painter), self._board, max(self.switch.blocks)
        side = (self.rect.width - 6) // 3
        middle = Rect(0, 0, side, side).move_to(centerx=self.rect.centerx, top=self.rect.top + 4)
        lean, rounding = (side // 2, side) if board.is_hexagonal else (0, 0)
        for x, y in NEIGHBOURHOOD:
            cell = middle.move(x * side - y * lean, (y + 1) * side).inflate(-2, -2)
            if (x, y) == (0, 0):
                painter.dot(cell.center, 3 if self.switch.is_survival else 1, colour)
            elif (x, y) in board.neighbourhood:
                is_alive = block & BIT[x, y]
                painter.fill(cell, colour if is_alive else FAINT, rounding, outline=not is_alive)
        caption = self.rect.move_to(top=self.rect.bottom - 20, height=18)
        painter.text(self.switch.letter, caption, colour, align=CENTRE)
