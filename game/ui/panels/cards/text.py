"""Cards with a title and a close button, and one that scrolls through lines of text."""

from collections.abc import Callable, Iterable, Sequence

from pygame import Rect

from game.ui.kit.rows import Rows
from game.ui.kit.style import QUIET, SMALL, Colour, Style, Words
from game.ui.kit.widgets import FLAT, Button, Label
from game.ui.panels.cards.card import PADDING, TEXT_WIDTH, WIDTH, Card, CardPlan

LINE_HEIGHT = 20

_TOP, _BOTTOM = 34, 8
_LEAST = _TOP + 2 * LINE_HEIGHT + _BOTTOM
_LINE_WIDTH = TEXT_WIDTH - 10

Paragraph = tuple[Words, Colour, int]


def planned(key: object, make: Callable[[Style, Rect], Card], height: int) -> CardPlan:
    return CardPlan(key, make, _TOP + height + _BOTTOM, _LEAST)


def wrapped(paragraphs: Iterable[Paragraph], style: Style) -> tuple[Paragraph, ...]:
    return tuple(
        (line, colour, size)
        for words, colour, size in paragraphs
        for line in style.lines(words, _LINE_WIDTH, size)
    )


class TitledCard(Card):
    def __init__(self, close: Callable[[], object], style: Style, rect: Rect, title: Words) -> None:
        super().__init__(style, rect)
        Label(self, Rect(PADDING, 6, TEXT_WIDTH - 24, 24), title, QUIET, SMALL)
        Button(self, Rect(WIDTH - 32, 4, 28, 28), close, icon="close", look=FLAT)
        self.body = Rect(6, _TOP, WIDTH - 10, rect.height - _TOP - _BOTTOM)


class TextCard(TitledCard):
    def __init__(
        self,
        close: Callable[[], object],
        style: Style,
        rect: Rect,
        title: Words,
        lines: Sequence[Paragraph],
    ) -> None:
        super().__init__(close, style, rect, title)
        self.rows: Rows[Paragraph] = Rows(
            self,
            self.body,
            LINE_HEIGHT,
            lambda painter, line, row: painter.text(line[0], row, *line[1:]),
        )
        self.rows.show(lines)
