"""The line of facts along the bottom, and the large counts that replace it in full screen."""

from collections.abc import Sequence

from pygame import Rect

from game.editor.feature import Feature
from game.editor.tools.pointer import Pointer
from game.editor.workspace import Workspace
from game.model.messages import Text
from game.model.numerals import readable
from game.model.rules.catalogue import entry_for
from game.ui.kit.painter import RIGHT, Painter
from game.ui.kit.panel import Panel
from game.ui.kit.style import INK, LINE, QUIET, WARNING, Colour, Style, Words

HEIGHT, COUNTS_HEIGHT = 26, 64

_SIZE, _COUNTS_SIZE = 13, 40
_COLUMN, _GAP, _WIDEST_RULE = 20, 10, 340


class StatusBar(Panel):
    def __init__(
        self,
        workspace: Workspace,
        pointer: Pointer,
        features: Sequence[Feature],
        style: Style,
        rect: Rect,
    ) -> None:
        super().__init__(style, rect)
        self._workspace, self._pointer, self._features = workspace, pointer, features

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        painter.fill(Rect(0, 0, self.rect.width, 1), LINE)
        board, playback = self._workspace.tab.board, self._workspace.tab.playback
        digits = 15 if self.rect.width >= 1000 else 12
        is_slow = playback.actual_rate and playback.speed.rate < 1e9
        facts: list[tuple[Words, Colour]] = [
            (Text("Generation {generation}", generation=readable(board.generation, digits)), INK),
            (Text("Population {population}", population=readable(board.population, digits)), INK),
            (self._speed(), WARNING if is_slow else QUIET),
        ]
        place = Rect(10, 1, self.rect.width - 20, HEIGHT - 1)
        for text, colour in facts:
            # Columns move in steps, so that the line does not tremble as digits change.
            used = (painter.text(text, place, colour, _SIZE) // _COLUMN + 2) * _COLUMN - 10
            place = _after(place, used)
        place = _after(place, self._draw_rule(painter, place) + _GAP)
        fitting = (text for text in self._pointing() if self._width(text) <= place.width)
        painter.text(next(fitting, ""), place, QUIET, _SIZE, RIGHT)

    def _draw_rule(self, painter: Painter, place: Rect) -> int:
        """With its name if there is room to spare, and its edges. Says how wide it was."""
        rule = self._workspace.tab.board.rule
        entry, spelling = entry_for(rule), rule.spelling
        if entry and self.rect.width >= 1000 and self.style.words(entry.name) != spelling:
            spelling = f"{self.style.words(entry.name)}  {spelling}"
        room = min(max(place.width - self._width(rule.edges.text) - _GAP, 0), _WIDEST_RULE)
        used = painter.text(spelling, place.move_to(width=room), INK, _SIZE) + _GAP
        return used + painter.text(rule.edges.text, _after(place, used), QUIET, _SIZE)

    def _width(self, text: Words) -> int:
        return self.style.width_of(text, _SIZE)

    def _speed(self) -> Text:
        playback = self._workspace.tab.playback
        if not playback.running:
            return Text("Paused")
        if (rate := playback.actual_rate) is None:
            return playback.speed.text
        shown = f"{rate:.1f}" if rate < 10 else readable(int(float(f"{rate:.2g}")), 9)
        return Text("Actual speed {rate} gen/s", rate=shown)

    def _pointing(self) -> list[str]:
        """Ways to say what is selected and pointed at, the fullest first."""
        chosen, cell = self._workspace.tab.document.selection, self._pointer.cell
        size = f"{readable(chosen.width, 9)} × {readable(chosen.height, 9)}" if chosen else ""
        place = f"x {readable(cell[0], 9)}  y {readable(cell[1], 9)}" if cell else ""
        facts = filter(None, (feature.status() for feature in self._features))
        parts = list(filter(None, [*map(self.style.words, facts), size, place]))
        return ["    ".join(parts[:count]) for count in range(len(parts), 0, -1)]


def _after(place: Rect, used: int) -> Rect:
    return Rect(place.left + used, place.top, max(place.width - used, 0), place.height)


class Counts(Panel):
    def __init__(self, workspace: Workspace, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        self._workspace = workspace

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        board, width = self._workspace.tab.board, self.rect.width // 2 - 20
        counts = (
            Text("Generation {generation}", generation=readable(board.generation, 12)),
            Text("Population {population}", population=readable(board.population, 12)),
        )
        widest = max(self.style.width_of(count, _COUNTS_SIZE) for count in counts)
        # Sizes move in steps, so that the line does not tremble as digits change.
        size = max(min(_COUNTS_SIZE * width // widest // 4 * 4, _COUNTS_SIZE), _SIZE)
        for place, count in enumerate(counts):
            painter.text(count, Rect(16 + place * (width + 20), 0, width, COUNTS_HEIGHT), INK, size)
        painter.fill(Rect(0, COUNTS_HEIGHT - 1, self.rect.width, 1), LINE)
