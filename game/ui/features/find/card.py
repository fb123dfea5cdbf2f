"""The Find panel: a question, its blanks, pins, and what was found."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import Rect

from game.analysis.search.soups import SYMMETRIES
from game.editor.features.find import topics
from game.editor.features.find.hunt import Hunt
from game.editor.features.find.inquiry import Inquiry
from game.editor.features.find.pins import Pin
from game.editor.features.find.topics import TOPICS, Blank
from game.editor.jobs import Jobs
from game.model.board import Board
from game.model.messages import Text
from game.ui.features.find.outcomes import ROW_HEIGHT, OutcomeRows
from game.ui.kit.field import Field
from game.ui.kit.painter import RIGHT, Painter
from game.ui.kit.style import INK, QUIET, SMALL, WARNING, Colour, Style, Words
from game.ui.kit.thumbnails import Thumbnails
from game.ui.kit.widgets import PRIMARY, SOLID, Button, Label
from game.ui.panels.cards.card import PADDING, TEXT_WIDTH, Plan
from game.ui.panels.cards.text import TitledCard

_GAP, _BUTTON = 4, 26
_TOPICS, _BLANKS, _PINS, _ACTIONS, _STATUS, _HEIGHT = 32, 92, 144, 176, 208, 268
"""The top of each part."""
_MOST_ROWS = 8
_SQUEEZED = 120
"""Given less than its height, it rises over the card above."""


def plan(inquiry: Inquiry, jobs: Jobs) -> Plan:
    reply = inquiry.hunt and inquiry.hunt.reply
    rows = min(len(reply.outcomes), _MOST_ROWS) if reply else 0
    make = partial(FindCard, inquiry, jobs)
    return Plan((FindCard, rows and id(reply)), make, _HEIGHT + rows * ROW_HEIGHT, _SQUEEZED)


class FindCard(TitledCard):
    def __init__(self, inquiry: Inquiry, jobs: Jobs, style: Style, rect: Rect) -> None:
        reply = inquiry.hunt and inquiry.hunt.reply
        outcomes = reply.outcomes if reply else ()
        height = max(rect.height, _HEIGHT + min(len(outcomes), 2) * ROW_HEIGHT)
        rect = rect.move_to(height=height, top=min(rect.top, max(rect.bottom + 50 - height, 0)))
        super().__init__(inquiry.toggle, style, rect, Text("Find"))
        self._inquiry, self._is_choosing = inquiry, False
        self._stamps: Thumbnails[Board] = Thumbnails(style, jobs, lambda stamp: stamp)
        for topic, spot in zip(TOPICS, _grid(_TOPICS, 3), strict=False):
            button = self._button(spot, partial(inquiry.choose, topic), topic.label)
            button.checked = partial(lambda topic: inquiry.topic is topic, topic)
            button.tooltip = topic.prompt
        self._lasting, self._built = list(self.widgets), (inquiry.topic, False)
        self._outcomes = outcomes
        self._build()

    @property
    def is_animated(self) -> bool:
        return bool(self._inquiry.hunt and self._inquiry.hunt.is_busy)

    def key(self, chord: str) -> bool:
        if chord not in ("Enter", "Esc") or not isinstance(self.focused, Field):
            return False
        self.blur()
        if chord == "Enter":
            self._inquiry.key(chord)
        return True

    def refresh(self) -> None:
        inquiry, hunt = self._inquiry, self._inquiry.hunt
        if self._built != (inquiry.topic, self._is_choosing):
            self._built = inquiry.topic, self._is_choosing
            self._build()
        for blank, field in self._fields.items():
            if field.text != inquiry.typed[blank]:
                field.text = inquiry.typed[blank]
        if not self._is_choosing:
            self._go.text = Text("Find")
            if hunt and hunt.is_busy:
                self._go.text = Text("Stop")
            elif hunt and hunt.ghost:
                self._go.text = Text("Place")
            elif hunt and hunt.has_given_up:
                self._go.text = Text("Try longer")
        super().refresh()

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        inquiry, hunt = self._inquiry, self._inquiry.hunt
        if hunt and hunt.seconds:
            spent = Text("{seconds:.1f} s", seconds=hunt.seconds)
            painter.text(spent, Rect(PADDING, 6, TEXT_WIDTH - 28, 24), QUIET, SMALL, RIGHT)
        if self._is_choosing:
            return
        words, colour = self._status()
        words = self.style.words(words)
        area = Rect(PADDING, _STATUS, TEXT_WIDTH, _HEIGHT - _STATUS - _GAP)
        painter.paragraph(words[:1].upper() + words[1:], area, colour, SMALL)
        self._hover.tooltip = words if len(self.style.lines(words, TEXT_WIDTH, SMALL)) > 3 else ""
        if inquiry.topic is topics.PLACEMENT:
            frame = Rect(PADDING + TEXT_WIDTH - 44, _PINS + 2, 44, 44)
            caption = Rect(PADDING, _PINS, TEXT_WIDTH - 52, _BUTTON)
            painter.text(Text("Stamp"), caption, QUIET, SMALL, RIGHT)
            if inquiry.stamp:
                self._stamps.draw(painter, inquiry.stamp, frame)
            else:
                painter.fill(frame, QUIET, 4, outline=1)

    def _status(self) -> tuple[Words, Colour]:
        inquiry, hunt = self._inquiry, self._inquiry.hunt
        if not hunt:
            return inquiry.missing or "", INK
        if hunt.fault:
            return hunt.fault, WARNING
        if hunt.is_busy and hunt.reply and hunt.ghost:
            return Text("Cells so far: {count:,}. Esc stops.", count=hunt.ghost.population), INK
        if hunt.is_busy:
            return Text("Searching… Esc stops."), INK
        if hunt.reply and hunt.ghost and not hunt.outcome:
            return Text("{reply}. Enter places the one shown.", reply=hunt.reply.text), INK
        if hunt.reply:
            return hunt.reply.text, INK
        if inquiry.pin:
            return Text("Click or drag in the box to pin cells. The right button frees them."), INK
        return inquiry.topic.prompt, QUIET

    def _build(self) -> None:
        """All below the questions, in place, so that the keyboard's focus stays among those."""
        self.widgets[:] = self._lasting
        self._fields: dict[Blank, Field] = {}
        if self._is_choosing:
            for name, spot in zip(SYMMETRIES, _grid(_BLANKS + 18, 4), strict=False):
                button = self._button(spot, partial(self._choose, name), _symmetry_label(name))
                button.checked = partial(str.__eq__, name, self._inquiry.typed[topics.SYMMETRY])
            Label(self, Rect(PADDING, _BLANKS, TEXT_WIDTH, 18), topics.SYMMETRY.tip, QUIET, SMALL)
            return
        self._build_blanks()
        if self._inquiry.topic is not topics.PLACEMENT:
            self._build_pins()
        self._build_actions()
        self._hover = Label(self, Rect(PADDING, _STATUS, TEXT_WIDTH, _HEIGHT - _STATUS), "")
        if self._outcomes and self._inquiry.hunt:
            area = Rect(6, _HEIGHT - 24, TEXT_WIDTH + 12, self.rect.height - _HEIGHT + 18)
            OutcomeRows(self, area, self._outcomes, self._inquiry.hunt, self._inquiry.place)

    def _build_blanks(self) -> None:
        inquiry, blanks = self._inquiry, self._inquiry.topic.blanks
        for blank, spot in zip(blanks, _grid(_BLANKS + 18, len(blanks)), strict=False):
            Label(self, spot.move_to(top=_BLANKS, height=18), blank.caption, QUIET, SMALL)
            if blank is topics.SYMMETRY:
                label = _symmetry_label(inquiry.typed[blank])
                self._button(spot.move_to(height=28), self._choose, label).tooltip = blank.tip
                continue
            field = Field(self, spot.move_to(height=28), inquiry.typed[blank], blank.hint)
            field.on_change = partial(lambda blank, f: inquiry.fill(blank, f.text), blank, field)
            field.tooltip, self._fields[blank] = blank.tip, field

    def _build_pins(self) -> None:
        inquiry, spots = self._inquiry, _grid(_PINS, 4)
        Label(self, next(spots), Text("Pin cells"), QUIET, SMALL)
        for pin, spot in zip(Pin, spots, strict=False):
            button = self._button(spot, partial(inquiry.choose_pin, pin), pin.value)
            button.checked = partial(lambda pin: inquiry.pin is pin, pin)
            button.enabled = lambda: inquiry.hunt

    def _build_actions(self) -> None:
        inquiry, spots = self._inquiry, _grid(_ACTIONS, 3)

        def is_idle() -> bool:
            return bool(inquiry.hunt and not inquiry.hunt.is_busy and inquiry.hunt.ghost)

        def ask(request: Callable[[Hunt], None]) -> None:
            if inquiry.hunt:
                request(inquiry.hunt)

        self._go = self._button(next(spots), self._act, Text("Find"), PRIMARY)
        self._go.enabled = lambda: inquiry.hunt
        another = self._button(next(spots), partial(ask, Hunt.another), Text("Another"))
        another.enabled = is_idle
        if inquiry.topic is not topics.PLACEMENT:
            fewer = self._button(next(spots), partial(ask, Hunt.fewer), Text("Fewer cells"))
            fewer.enabled = lambda: is_idle() and inquiry.hunt and inquiry.hunt.can_shrink

    def _button(
        self, spot: Rect, action: Callable[[], object], label: Words, look: str = SOLID
    ) -> Button:
        return Button(self, spot, action, label, look=look, size=SMALL)

    def _act(self) -> None:
        inquiry, hunt = self._inquiry, self._inquiry.hunt
        if hunt and hunt.is_busy:
            hunt.stop()
        elif hunt and hunt.ghost:
            inquiry.place()
        else:
            inquiry.find()

    def _choose(self, symmetry: str | None = None) -> None:
        """With none, it shows them all to choose from."""
        self._is_choosing = symmetry is None
        if symmetry:
            self._inquiry.fill(topics.SYMMETRY, symmetry)


def _symmetry_label(name: str) -> Words:
    return Text("None") if name == "C1" else name


def _grid(top: int, columns: int) -> Iterator[Rect]:
    """Places for buttons, row after row."""
    pitch = (TEXT_WIDTH + _GAP) // columns
    while True:
        for column in range(columns):
            yield Rect(PADDING + column * pitch, top, pitch - _GAP, _BUTTON)
        top += _BUTTON + _GAP
