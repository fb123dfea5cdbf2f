"""The card that sets how wide the eraser is."""

from functools import partial

from pygame import Rect

from game.editor.tools.pointer import ERASER_WIDTHS, Pointer, Tool
from game.model.messages import Text
from game.ui.kit.style import QUIET, Style
from game.ui.kit.widgets import Button, Label
from game.ui.panels.cards.card import PADDING, WIDTH, Card, CardPlan

_HEIGHT, _PITCH = 42, 32


def plan(pointer: Pointer) -> CardPlan | None:
    is_erasing = pointer.tool is Tool.ERASER and not pointer.stamp
    return CardPlan(EraserCard, partial(EraserCard, pointer), _HEIGHT) if is_erasing else None


class EraserCard(Card):
    def __init__(self, pointer: Pointer, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        left = WIDTH - 4 - _PITCH * len(ERASER_WIDTHS)
        Label(self, Rect(PADDING, 6, left - PADDING, 30), Text("Eraser width"), QUIET)
        for place, width in enumerate(ERASER_WIDTHS):
            self._add(pointer, width, Rect(left + place * _PITCH, 6, _PITCH - 2, 30))

    def _add(self, pointer: Pointer, width: int, spot: Rect) -> None:
        button = Button(self, spot, partial(setattr, pointer, "eraser_width", width), str(width))
        button.checked = lambda: pointer.eraser_width == width
