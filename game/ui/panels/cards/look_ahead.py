"""The card that sets how far to look ahead, and says what results."""

from functools import partial

from pygame import Rect

from game.analysis.census import in_words
from game.editor.insight.overlays import LOOK_AHEADS, Overlays
from game.editor.insight.readings import Readings
from game.model.messages import Text
from game.render.palette import Ink
from game.render.picture import swatch
from game.ui.kit.painter import RIGHT, Painter, paragraph_height
from game.ui.kit.panel import Widget
from game.ui.kit.style import INK, QUIET, SMALL, Style, Words
from game.ui.kit.widgets import Slider
from game.ui.panels.cards.card import PADDING, TEXT_WIDTH, WIDTH, Card, CardPlan

_HEIGHT, _SWATCH, _TWO_LINES = 116, 12, 42
_LEGEND = (Ink.GONE, Text("gone")), (Ink.FUTURE, Text("new"))
_FEW_NAMES, _ALL_NAMES = 4, 20


def plan(overlays: Overlays, readings: Readings) -> CardPlan | None:
    return (
        CardPlan(LookAheadCard, partial(LookAheadCard, overlays, readings), _HEIGHT)
        if overlays.looking_ahead
        else None
    )


class LookAheadCard(Card):
    def __init__(self, overlays: Overlays, readings: Readings, style: Style, rect: Rect) -> None:
        super().__init__(style, rect)
        self._overlays, self._readings = overlays, readings
        last = len(LOOK_AHEADS) - 1

        def choose(fraction: float) -> None:
            overlays.distance = LOOK_AHEADS[round(fraction * last)]

        Slider(
            self,
            Rect(8, 26, WIDTH - 16, 22),
            lambda: LOOK_AHEADS.index(overlays.distance) / last,
            choose,
        )
        self._result = Widget(self, Rect(PADDING, 48, TEXT_WIDTH, 60))

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        heading = Rect(PADDING, 6, TEXT_WIDTH, 22)
        for ink, word in _LEGEND:
            heading.width -= painter.text(word, heading, QUIET, SMALL, RIGHT) + _SWATCH + 4
            picture = swatch(ink, self.style.px(_SWATCH), self.style.theme)
            painter.picture(picture, Rect(heading.topright, (_SWATCH, heading.height)))
            heading.width -= 8
        painter.text(Text("In {count:,} generations", count=self._overlays.distance), heading)
        area, outcome = self._result.rect, self._outcome(_FEW_NAMES)
        height = min(paragraph_height(self.style, outcome, area.width), _TWO_LINES)
        painter.paragraph(outcome, area.move_to(height=height))
        below = Rect(area.left, area.top + height, area.width, area.height - height)
        painter.paragraph(self._ending(_FEW_NAMES), below, INK, SMALL)

    def refresh(self) -> None:
        parts = self._outcome(_ALL_NAMES), self._ending(_ALL_NAMES)
        self._result.tooltip = " · ".join(filter(None, map(self.style.words, parts)))
        super().refresh()

    def _outcome(self, most: int) -> Words:
        outcome = self._readings.outcome
        if isinstance(outcome, list):
            return in_words(outcome, self.style.language, most)
        return outcome or ""

    def _ending(self, most: int) -> Words:
        ending, language = self._readings.ending, self.style.language
        if not ending:
            return Text("In the end: {words}", words="...") if self._readings.is_ending_due else ""
        words = in_words(ending.objects, language, most) if ending.objects else ending.text
        return Text("In the end: {words}", words=words)
