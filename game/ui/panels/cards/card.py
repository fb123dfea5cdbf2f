"""What all cards share."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.ui.kit.painter import Painter
from game.ui.kit.panel import Panel
from game.ui.kit.style import Style

WIDTH, PADDING = 276, 12
"""Two columns fit beside the library in the smallest window."""
TEXT_WIDTH = WIDTH - 2 * PADDING


class CardPlan(NamedTuple):
    """A card that should show, before it has been given a place."""

    key: object
    """It is made again when this changes."""
    make: Callable[[Style, Rect], Panel]
    height: int
    least: int | None = None
    """How short it may be, if it scrolls."""
    width: int = WIDTH
    is_anchored: bool = False
    """It is placed first and always, so that it stays put while other cards come and go."""


class Card(Panel):
    def paint(self, painter: Painter) -> None:
        painter.card(self.area)
