"""Which cell Explain's card is about, and where it is.

The card follows the pointer, so its buttons would run away. It therefore waits for a pointer that
has rested on a cell and then makes for it. It has no buttons while the user is drawing, when a
click is meant for a cell, nor on a board with a goal, whose rule is part of the task.
"""

import time
from collections.abc import Sequence

import pygame
from pygame import Rect

from game.analysis.explain import explain
from game.analysis.goals.reading import is_goal_line
from game.editor.commands import Control
from game.editor.feature import Feature
from game.editor.features.rules.rerunning import try_out
from game.editor.insight.overlays import Overlays
from game.editor.insight.readings import Explained, Readings
from game.editor.insight.same import Same
from game.editor.jobs import Latest
from game.editor.tools.pointer import Pointer
from game.editor.workspace import Workspace
from game.model import geometry
from game.model.geometry import Point
from game.model.messages import Text, excerpt
from game.model.rules.switches import Flip
from game.ui.features.rules.explanation import ExplanationCard, placed
from game.ui.kit.focus import carry_focus
from game.ui.kit.painter import Painter
from game.ui.kit.panel import NOWHERE
from game.ui.kit.style import ACCENT, Style

REST_SECONDS, DRAWING_SECONDS = 0.35, 4.0
_FARTHEST, _CLEARANCE, _WOBBLE = 160, 14, 3


class Callout(Feature):
    def __init__(
        self,
        workspace: Workspace,
        pointer: Pointer,
        overlays: Overlays,
        readings: Readings,
        edit: Control,
    ) -> None:
        self._workspace, self._pointer, self._edit = workspace, pointer, edit
        self._overlays, self._readings = overlays, readings
        self._card: ExplanationCard | None = None
        self._cell: Point | None = None
        self._is_waiting = False
        self._meanwhile: Latest[object, Explained] = Latest(workspace.jobs)
        """The explanation of the cell, while the pointer is elsewhere."""
        self._pixel: Point | None = None
        self._arrived = self._moved = 0.0
        self._distance = 0
        """The nearest that the pointer has come to a button."""
        self._has_buttons = True
        self._seen = workspace.tab.token, workspace.tab.document.last_edited
        self._drawn = -DRAWING_SECONDS
        workspace.on_leaving.append(self._let_go)

    def tick(self) -> bool:
        has_rested = time.perf_counter() > self._moved + REST_SECONDS
        is_over = self._is_waiting and has_rested and bool(self._pointer.pixel)
        if is_over or not self._overlays.explaining:
            self._let_go()
        board, cell = self._workspace.tab.board, self._cell or (0, 0)
        self._meanwhile.follow(
            (Same(board), cell) if self._is_waiting and board.rule.edges.rect.holds(cell) else None,
            lambda: Explained(board, explain(board, cell)),
        )
        had_buttons, self._has_buttons = self._has_buttons, self._wants_buttons()
        return is_over or had_buttons != self._has_buttons

    def _wants_buttons(self) -> bool:
        tab, now, (token, before) = self._workspace.tab, time.perf_counter(), self._seen
        self._seen = tab.token, (drawing := tab.document.last_edited)
        is_drawn = token == tab.token and drawing is not before and drawing.rule is before.rule
        if is_drawn and self._overlays.explaining:
            self._drawn = now
        is_task = self._overlays.explaining and any(map(is_goal_line, tab.board.comments))
        return now >= self._drawn + DRAWING_SECONDS and not is_task

    def card(self, style: Style, board: Rect, others: Sequence[Rect]) -> ExplanationCard | None:
        self._follow_pointer(style, board)
        old = self._card
        if self._is_waiting and old:
            self._show(
                self._meanwhile.value or old.explained, style
            ).rect.topleft = old.rect.topleft
        elif self._readings.explained and self._pixel and not self._pointer.ghost:
            card = self._show(self._readings.explained, style)
            cells = card.explained.board.rule.family.reach + 1
            reach = min(int(cells * self._workspace.tab.view.scale / style.scale), _FARTHEST)
            pointed = _spot(self._pixel, style, board).inflate([2 * (reach + _CLEARANCE)] * 2)
            card.rect = placed(card.rect, pointed, board, others)
        else:
            self._card = None
        return self._card

    def outline(self, painter: Painter) -> None:
        cell, style = self._is_waiting and self._cell, painter.style
        view = self._workspace.tab.view
        if cell and (corners := view.outline(geometry.Rect(*cell, *cell), margin=2)):
            pygame.draw.lines(painter.surface, style.rgb(ACCENT), True, corners, 2)

    def _follow_pointer(self, style: Style, board: Rect) -> None:
        pixel, cell, card = self._pointer.pixel, self._pointer.cell, self._card
        now, has_moved = time.perf_counter(), pixel != self._pixel
        self._pixel, self._moved = pixel, now if has_moved else self._moved
        distance = card.distance_from(_spot(pixel, style, board)) if card and pixel else None
        if not pixel:
            self._is_waiting = bool(card and (card.pointer != NOWHERE or card.focused))
        elif cell == self._cell or self._pointer.gesture:
            self._is_waiting = False
        elif self._is_waiting:
            self._is_waiting = distance is not None and distance <= self._distance + _WOBBLE
        else:
            has_read = has_moved and now > self._arrived + REST_SECONDS
            self._is_waiting = has_read and distance is not None and distance < self._distance
        if self._is_waiting:
            self._distance = min(self._distance, distance or 0)
        else:
            self._arrived = self._arrived if cell == self._cell else now
            self._cell, self._distance = cell, distance or 0

    def _let_go(self) -> None:
        self._is_waiting, self._cell = False, None

    def _show(self, explained: Explained, style: Style) -> ExplanationCard:
        old, look = self._card, (style, self._has_buttons)
        if old and old.explained is explained and (old.style, old.offers) == look:
            return old
        self._card = ExplanationCard(style, explained, self._flip, self._edit, self._has_buttons)
        self._card.pointer = old.pointer if old else NOWHERE
        carry_focus([old] if old else [], [self._card])
        return self._card

    def _flip(self, flip: Flip) -> None:
        family = flip.make()
        news = Text("The rule is now {rule}", rule=excerpt(family.spelling, 60))
        try_out(self._workspace.tab, family, news)


def _spot(pixel: Point, style: Style, board: Rect) -> Rect:
    return Rect(board.left + pixel[0] / style.scale, board.top + pixel[1] / style.scale, 0, 0)
