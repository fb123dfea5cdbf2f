"""The row of named buttons along the top."""

from pygame import Rect

from game.editor.commands import Commands
from game.model.messages import Text
from game.ui.kit.painter import Painter
from game.ui.kit.panel import Panel
from game.ui.kit.style import LINE, Style
from game.ui.kit.widgets import Button

HEIGHT = 54

_LEFT = [
    {"menu": Text("Menu"), "library": Text("Library")},
    {"new": Text("New"), "open": Text("Open"), "save": Text("Save")},
    {"undo": Text("Undo"), "redo": Text("Redo")},
    {
        "draw": Text("Draw"),
        "eraser": Text("Eraser"),
        "line": Text("Line"),
        "rectangle": Text("Rectangle"),
        "fill": Text("Fill"),
        "select": Text("Select"),
        "pan": Text("Pan"),
        "mirror": Text("Mirror"),
    },
    {"roll": Text("Random"), "clear": Text("Clear")},
]
_RIGHT = [
    {
        "explain": Text("Explain"),
        "look-ahead": Text("Ahead"),
        "identify": Text("Identify"),
        "census": Text("Census"),
        "graph": Text("Graph"),
    },
    {"lessons": Text("Lessons"), "language": Text("中文"), "help": Text("Help")},
]
_LEAST_NEEDED = "fill mirror rectangle census line look-ahead redo graph new identify open library"
"""A narrow window leaves these to the menu, in this order."""
_GAP, _MARGIN, _MOST_SLACK = 7, 4, 8


class Toolbar(Panel):
    def __init__(self, commands: Commands, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        groups = _LEFT + _RIGHT
        room = rect.width - 2 * _MARGIN - _GAP * (len(groups) - 1)
        widths = {
            name: Button.width_for(style, caption)
            for group in groups
            for name, caption in group.items()
            if name in commands
        }
        for name in _LEAST_NEEDED.split():
            if sum(widths.values()) > room:
                del widths[name]
        slack = min(max(room - sum(widths.values()), 0) // len(widths), _MOST_SLACK)
        x, self._dividers = _MARGIN, []
        for number, group in enumerate(groups):
            if number == len(_LEFT):
                x += max(room - sum(widths.values()) - slack * len(widths), 0)
            if number:
                self._dividers.append(x - _GAP // 2 - 1)
            for name in filter(widths.__contains__, group):
                place = Rect(x, 4, widths[name] + slack, HEIGHT - 8)
                Button.of(self, commands[name], place).text = group[name]
                x = place.right
            x += _GAP

    def appearance(self) -> object:
        return [(bool(button.enabled()), bool(button.checked())) for button in self.all_of(Button)]

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        for x in self._dividers:
            painter.fill(Rect(x, 12, 1, HEIGHT - 24), LINE)
        painter.fill(Rect(0, HEIGHT - 1, self.rect.width, 1), LINE)
