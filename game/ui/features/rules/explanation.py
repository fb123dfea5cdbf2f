"""The card that says why the cell under the pointer lives or dies."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter

import numpy as np
from pygame import Rect

from game.analysis.explain import UNSEEN, Explanation
from game.editor.commands import Control
from game.editor.host import Choice
from game.editor.insight.readings import Explained
from game.model.board import Board
from game.model.geometry import Point
from game.model.messages import Text
from game.model.rules import reasons
from game.model.rules.family import Family
from game.model.rules.switches import Flip, flips
from game.render.inks import state_colours
from game.render.palette import Ink
from game.render.picture import Pixels
from game.render.themes import Colour as Rgb
from game.ui.kit.painter import Painter, paragraph_height
from game.ui.kit.panel import Panel
from game.ui.kit.style import CARD, LINE, QUIET, SMALL, Colour, Style
from game.ui.kit.widgets import Button

_WIDEST_TEXT, _PICTURE, _PADDING, _BUTTON = 240, 66, 12, 24
_SMALLEST_CELL = 6


class ExplanationCard(Panel):
    def __init__(
        self,
        style: Style,
        explained: Explained,
        flip: Callable[[Flip], None],
        edit: Control,
        offers: bool,
    ) -> None:
        (board, why), self.explained, self.offers = explained, explained, offers
        family, text_height = board.rule.family, paragraph_height(style, why.text, _WIDEST_TEXT)
        choices = [
            Choice(_label(one, why, family), partial(flip, one))
            for one in (flips(family, why.window, why.neighbours) if offers else ())
        ]
        if offers and family.text:
            choices.append(Choice(edit.command.label, edit.run))
        body = max(text_height, _PICTURE) + 20
        width = _WIDEST_TEXT + _PICTURE + 10 + 2 * _PADDING
        height = body + (_BUTTON + 4) * len(choices) + 6 * bool(choices)
        super().__init__(style, Rect(0, 0, width, height))
        self._picture_at = Rect(_PADDING, (body - _PICTURE) // 2, _PICTURE, _PICTURE)
        self._text_at = Rect(
            self._picture_at.right + 10, (body - text_height) // 2, _WIDEST_TEXT, text_height
        )
        row = Rect(_PADDING, body, width - 2 * _PADDING, _BUTTON)
        for place, (label, action) in enumerate(choices):
            Button(self, row.move(0, place * (_BUTTON + 4)), action, label, size=SMALL)

    def catches(self, pixel: Point) -> bool:
        """The cells beneath the rest of it can still be pointed at and drawn."""
        return self.has_widget_at(pixel)

    def distance_from(self, spot: Rect) -> int | None:
        """To its nearest button, if it has one."""
        places = (button.rect.move(self.rect.topleft) for button in self.widgets)
        nearest = (spot.clamp(place) for place in places)
        return min((abs(at.x - spot.x) + abs(at.y - spot.y) for at in nearest), default=None)

    def paint(self, painter: Painter) -> None:
        painter.card(self.area)
        _draw_window(painter, *self.explained, self._picture_at)
        painter.paragraph(self.explained.why.text, self._text_at)


def _label(flip: Flip, why: Explanation, family: Family) -> Text:
    when = Text("in this arrangement")
    if flip.transition[-1:].isdigit():
        counted = Text("with {neighbours}", neighbours=reasons.neighbours(why.neighbours))
        when = Text("with this count") if family.goes_by_count else counted
    fate = reasons.fate(why.alive, flip.turns_on)
    label = Text("Change the rule: {fate} {when}", fate=fate, when=when)
    return Text("{label} ({name})", label=label, name=flip.transition) if flip.transition else label


def _draw_window(painter: Painter, board: Board, why: Explanation, area: Rect) -> None:
    """The cells that the rule looks at, each in its state's colour, with the middle one framed."""
    colours, is_hexagonal = (
        state_colours(board.rule, painter.style.theme),
        board.rule.family.is_hexagonal,
    )
    side = area.width // len(why.window)
    middle = Rect(0, 0, max(side, 4), max(side, 4)).move_to(center=area.center)
    if side < _SMALLEST_CELL:
        painter.picture(
            _sampled(why, [*colours, painter.style.rgb(CARD)], painter.style.px(area.width)), area
        )
    else:
        _draw_cells(painter, why, colours, middle, is_hexagonal)
    rounding = side if is_hexagonal else 0
    painter.fill(middle.inflate(3, 3), _fate(board, why), rounding, outline=3 if side > 12 else 2)


def _draw_cells(
    painter: Painter, why: Explanation, colours: Sequence[Rgb], middle: Rect, is_hexagonal: bool
) -> None:
    """Hexagons are discs, in rows that lie half a cell apart."""
    side, reach = middle.width, len(why.window) // 2
    lean, rounding = (side // 2, side) if is_hexagonal else (0, 0)
    for y, row in enumerate(why.window, -reach):
        for x, state in enumerate(row, -reach):
            cell = middle.move(x * side - y * lean, y * side).inflate(-1, -1)
            if state != UNSEEN:
                painter.fill(cell, colours[state], rounding)
                painter.fill(cell, LINE, rounding, outline=1)


def _sampled(why: Explanation, colours: list[Rgb], side: int) -> Pixels:
    """A wide window as a picture. UNSEEN takes the last colour."""
    taken = [(2 * pixel + 1) * len(why.window) // (2 * side) for pixel in range(side)]
    row_of = itemgetter(*taken)
    pixels: Pixels = np.array(colours, np.uint8)[np.array([row_of(why.window[y]) for y in taken])]
    return pixels


def _fate(board: Board, why: Explanation) -> Colour:
    """The colour of the cell's mark on the board, which follows what is drawn."""
    is_lit = why.alive != why.is_inverted
    will_be_lit = why.lives != board.rule.background(board.generation + 1)
    if is_lit == will_be_lit:
        return QUIET
    return Ink.BORN if will_be_lit else Ink.DYING


def placed(box: Rect, pointed: Rect, board: Rect, panels: Sequence[Rect]) -> Rect:
    """Next to what is pointed at, on the side where it hides least."""

    def hidden(place: Rect) -> tuple[int, int]:
        of_cells, *of_panels = (part.w * part.h for part in map(place.clip, (pointed, *panels)))
        return of_cells, sum(of_panels)

    places = (
        box.move_to(midleft=pointed.midright),
        box.move_to(midright=pointed.midleft),
        box.move_to(midtop=pointed.midbottom),
        box.move_to(midbottom=pointed.midtop),
        box.move_to(topright=pointed.midbottom),
        box.move_to(bottomright=pointed.midtop),
    )
    return min((place.clamp(board) for place in places), key=hidden)
