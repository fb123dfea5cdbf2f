"""The ways of drawing that drop down from the toolbar's Shapes button."""

from functools import partial

from pygame import Rect

from game.editor.commands import Commands
from game.model.messages import Text
from game.ui import keys
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.style import Style
from game.ui.kit.widgets import FLAT, Button
from game.ui.panels import toolbar

_CAPTIONS = {
    "line": Text("Line"),
    "rectangle": Text("Rectangle"),
    "fill": Text("Fill"),
    "mirror": Text("Mirror"),
    "roll": Text("Random"),
}
_PITCH, _MARGIN = 68, 6


class Shapes(Dialog):
    is_fleeting = True

    def __init__(self, commands: Commands, style: Style, window: Rect) -> None:
        super().__init__(style, window, "", _PITCH * len(_CAPTIONS) + 2 * _MARGIN)
        for place, (name, caption) in enumerate(_CAPTIONS.items()):
            control, spot = commands[name], Rect(_MARGIN + place * _PITCH, _MARGIN, _PITCH, 46)
            button = Button(self, spot, partial(self.attempt, control.run), caption, name, FLAT)
            button.tooltip, button.checked = keys.tooltip(control.command), control.checked
        self.rect.height = 46 + 2 * _MARGIN
        self.place(window)

    def place(self, window: Rect) -> None:
        button = toolbar.places(self.style, window.width)["shapes"]
        self.rect = self.rect.move_to(midtop=(button.centerx, toolbar.HEIGHT)).clamp(window)
