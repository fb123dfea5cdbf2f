"""The card for the stamp or the selection: its tools, and its phase."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.editor.commands import Commands, Control
from game.editor.insight.readings import Readings
from game.editor.tab import Tab
from game.editor.tools.hand import Hand
from game.editor.tools.pointer import Pointer
from game.model.messages import Text
from game.model.numerals import parse_count, readable
from game.ui import keys
from game.ui.kit.field import Field
from game.ui.kit.painter import Painter
from game.ui.kit.style import QUIET, SMALL, Style, Words
from game.ui.kit.widgets import Button, Slider
from game.ui.panels.cards.card import PADDING, TEXT_WIDTH, WIDTH, Card, Plan

_PITCH, _HEIGHT, _OFFER = 27, 92, 34
_TURNS = "turn-left turn-right flip-x flip-y"
_SLIDER_STEPS = 60
"""For a pattern with no period."""


SetPhase = Callable[[int, object], None]
"""Given a phase, and the drag that it is part of."""


def plan(
    tab: Tab, pointer: Pointer, readings: Readings, commands: Commands, set_phase: SetPhase
) -> Plan | None:
    if pointer.stamp:
        rule = pointer.hand.offered_rule
        make = partial(StampCard, pointer.hand, readings, commands, set_phase)
        return Plan((StampCard, rule), make, _HEIGHT + _OFFER if rule else _HEIGHT)
    if tab.document.selection and not pointer.gesture:
        return Plan(SelectionCard, partial(SelectionCard, readings, commands, set_phase), _HEIGHT)
    return None


class _PhaseCard(Card):
    def __init__(
        self,
        readings: Readings,
        commands: Commands,
        set_phase: SetPhase,
        style: Style,
        rect: Rect,
        tools: str,
    ) -> None:
        super().__init__(style, rect)
        self._readings, self._set_phase = readings, set_phase
        for place, name in enumerate(tools.split()):
            Button.of(self, commands[name], Rect(3 + _PITCH * place, 4, _PITCH, 30))
        Button.of(self, commands["close"], Rect(WIDTH - 3 - _PITCH, 4, _PITCH, 30))
        self._typed = Field(self, Rect(58, 37, 64, 30))
        self._typed.tooltip = Text("Type a phase and press Enter")
        for place, name in enumerate(["phase-back", "phase-on"]):
            Button.of(self, commands[name], Rect(WIDTH - 3 - _PITCH * (2 - place), 37, _PITCH, 30))
        Slider(self, Rect(8, 68, WIDTH - 16, 20), self._fraction, self._slide)
        self._drag, self._dragged_to = object(), -1

    def key(self, chord: str) -> bool:
        if chord not in ("Enter", "Esc"):
            return False
        self.blur()
        if chord == "Enter":
            self._set_phase(parse_count(self._typed.text), None)
        return True

    def refresh(self) -> None:
        phase = str(self._readings.phase)
        if not self._typed.focused and self._typed.text != phase:
            self._typed.text = phase
        if not self.pressed:
            self._drag, self._dragged_to = object(), -1
        super().refresh()

    def mouse(self, event: pygame.Event) -> None:
        was_typing = self._typed.focused
        super().mouse(event)
        if self._typed.focused and not was_typing:
            self._typed.focus()  # Selected, so that typing replaces the old phase.
            self.pressed = None

    def paint(self, painter: Painter) -> None:
        super().paint(painter)
        painter.text(Text("Phase"), Rect(PADDING, 37, 46, 30), QUIET)
        if period := self._readings.period:
            painter.text(Text("of {period}", period=readable(period)), Rect(130, 37, 84, 30))

    @property
    def _last(self) -> int:
        period = self._readings.period
        return period - 1 if period else _SLIDER_STEPS

    def _fraction(self) -> float:
        return min(max(self._readings.phase, 0), self._last) / max(self._last, 1)

    def _slide(self, fraction: float) -> None:
        phase = round(fraction * self._last)
        if phase != self._dragged_to:
            self._dragged_to = phase
            self._set_phase(phase, self._drag)


class SelectionCard(_PhaseCard):
    def __init__(
        self, readings: Readings, commands: Commands, set_phase: SetPhase, style: Style, rect: Rect
    ) -> None:
        super().__init__(
            readings, commands, set_phase, style, rect, f"{_TURNS} copy crop random stamp delete"
        )


class StampCard(_PhaseCard):
    def __init__(
        self,
        hand: Hand,
        readings: Readings,
        commands: Commands,
        set_phase: SetPhase,
        style: Style,
        rect: Rect,
    ) -> None:
        super().__init__(readings, commands, set_phase, style, rect, _TURNS)
        self._hand = hand
        self._mode = self._worded(commands["paste-mode"], Rect(4 * _PITCH + 12, 6, 118, 26), "")
        if rule := hand.offered_rule:
            offer = Text("Switch to its rule, {rule}", rule=rule.spelling)
            self._worded(commands["adopt-rule"], Rect(PADDING, _HEIGHT, TEXT_WIDTH, 26), offer)

    def refresh(self) -> None:
        self._mode.text = Text("Mode: {mode}", mode=self._hand.mode.value)
        super().refresh()

    def _worded(self, control: Control, rect: Rect, words: Words) -> Button:
        button = Button(self, rect, control.run, words, size=SMALL)
        button.tooltip = keys.tooltip(control.command)
        return button
