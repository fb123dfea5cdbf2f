"""The card that stays for as long as a tab's rule file has an error."""

from functools import partial

from pygame import Rect

from game.editor.commands import Control
from game.model.messages import Text
from game.ui.kit.painter import Painter, paragraph_height
from game.ui.kit.style import BODY, WARNING, Style
from game.ui.kit.widgets import Button
from game.ui.panels.cards.card import PADDING, TEXT_WIDTH, Card, CardPlan

_BUTTON = 28


def plan(fault: Text, edit: Control, style: Style) -> CardPlan:
    height = paragraph_height(style, fault, TEXT_WIDTH, BODY) + _BUTTON + 3 * PADDING
    return CardPlan((FaultCard, str(fault)), partial(FaultCard, fault, edit), height)


class FaultCard(Card):
    def __init__(self, fault: Text, edit: Control, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        self.fault = fault
        spot = Rect(PADDING, rect.height - PADDING - _BUTTON, TEXT_WIDTH, _BUTTON)
        Button(self, spot, edit.run, edit.command.label)

    def paint(self, painter: Painter) -> None:
        painter.card(self.area, WARNING)
        words = Rect(PADDING, PADDING, TEXT_WIDTH, self.rect.height - _BUTTON - 3 * PADDING)
        painter.paragraph(self.fault, words, size=BODY)
