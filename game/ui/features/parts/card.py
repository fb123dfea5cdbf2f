"""The card that says how the held part fits."""

from pygame import Rect

from game.editor.commands import Commands
from game.editor.features.parts.snapping import Snapping
from game.model.messages import Text
from game.ui import keys
from game.ui.kit.painter import Painter
from game.ui.kit.style import INK, QUIET, SMALL, WARNING, Colour, Style
from game.ui.kit.widgets import Button
from game.ui.panels.cards.card import PADDING, TEXT_WIDTH, WIDTH, Card

HEIGHT = 76
_SWITCH = 56


class PartCard(Card):
    def __init__(self, snapping: Snapping, commands: Commands, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        self._snapping, control = snapping, commands["snap"]
        place = Rect(WIDTH - 6 - _SWITCH, 6, _SWITCH, 26)
        switch = Button(self, place, control.run, Text("Snap"), size=SMALL)
        switch.checked, switch.tooltip = control.checked, keys.tooltip(control.command)

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        title, detail, colour = self._words()
        painter.text(title, Rect(PADDING, 6, TEXT_WIDTH - _SWITCH, 26), INK)
        painter.paragraph(detail, Rect(PADDING, 34, TEXT_WIDTH, 36), colour, SMALL)

    def _words(self) -> tuple[Text, Text, Colour]:
        sight = self._snapping.sight
        if not (sight and self._snapping.snaps):
            return Text("Placing freely"), Text("It goes where you point, as it is."), QUIET
        if sight.obstacle:
            return Text("It does not fit"), sight.obstacle, WARNING
        if not sight.lanes:
            return Text("Not on a lane"), Text("It snaps to a signal, or to another part."), QUIET
        if sight.way is None:
            return Text("Not on a lane"), Text("It snaps to a dashed line or an outline."), QUIET
        title = Text("It fits at both ends") if sight.joins else Text("It fits")
        if sight.displaces:
            return title, Text("It takes the place of the gliders that are passing there."), WARNING
        if len(sight.ways) == 1:
            return title, Text("Hold Alt to place it freely."), QUIET
        detail = Text(
            "Way {number} of {count}: Shift+J gives the next. Hold Alt to place it freely.",
            number=sight.ways.index(sight.way) + 1,
            count=len(sight.ways),
        )
        return title, detail, QUIET
