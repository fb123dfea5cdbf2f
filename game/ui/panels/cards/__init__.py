"""Small panels that float over the board while a tool is in use."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import Rect

from game.ui.kit.panel import Panel
from game.ui.kit.style import Style
from game.ui.panels.cards.card import WIDTH, CardPlan

_MARGIN, _GAP = 10, 6
_FOR_LEGENDS, _FOR_TOASTS = 30, 50
"""Room to leave at the bottom: always on the left, and on the right if a list can scroll."""


def room_on(board: Rect) -> Rect:
    return board.inflate(-2 * _MARGIN, -2 * _MARGIN)


def placed(
    strip: CardPlan | None, plans: Iterable[CardPlan | None], style: Style, room: Rect
) -> dict[object, Callable[[], Panel]]:
    """How to make each card that should show, by a key that changes when it must be remade.

    The strip of states lies along the top. The others stack down the right, and then the left.
    """
    places: list[tuple[CardPlan, Rect]] = []
    if strip:
        places.append((strip, Rect(room.topleft, (strip.width, strip.height))))
        room = _below(room, strip.height)
    columns = [room.move_to(width=WIDTH, right=room.right)]
    if room.width >= 2 * WIDTH + _GAP:
        columns.append(room.move_to(width=WIDTH, height=room.height - _FOR_LEGENDS))
    for plan in sorted(filter(None, plans), key=lambda plan: not plan.is_anchored):
        least = min(plan.least or plan.height, plan.height)
        for number, column in enumerate(columns):
            if column.height >= least or plan.is_anchored:
                height = min(plan.height, max(column.height - _FOR_TOASTS, least))
                top = max(min(column.top, column.bottom - height), 0)
                places.append((plan, column.move_to(top=top, height=height)))
                columns[number] = _below(column, height)
                break
    return {(plan.key, *rect): partial(plan.make, style, rect) for plan, rect in places}


def free_part(room: Rect, strip: CardPlan | None, has_cards: bool) -> Rect:
    """What the strip and the first column of cards leave."""
    room = _below(room, strip.height) if strip else room
    return room.move_to(width=max(room.width - WIDTH - _GAP, WIDTH // 2)) if has_cards else room


def _below(room: Rect, height: int) -> Rect:
    return Rect(room.left, room.top + height + _GAP, room.width, room.height - height - _GAP)
