"""Where Tab and the arrows take the keys."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from pygame import Rect

from game.editor.arrows import ARROWS
from game.ui.kit.panel import Panel, Widget

Stop = TypeVar("Stop")

TABS = {"Tab": 1, "Shift+Tab": -1}


def after(stops: Sequence[Stop], current: object, steps: int) -> Stop:
    """Round and round. From nowhere, the first or the last."""
    at = next((at for at, stop in enumerate(stops) if stop is current), min(-steps, 0))
    return stops[(at + steps) % len(stops)]


def beside(widget: Widget, arrow: str) -> Widget:
    """The nearest in its panel that way, or itself if there is none."""
    (dx, dy), here = ARROWS[arrow], widget.rect

    def distance(there: Rect) -> int:
        across = max(there.left - here.right, here.left - there.right, 0)
        down = max(there.top - here.bottom, here.top - there.bottom, 0)
        # Straying from the row or the column counts for more than going along it.
        return across + 8 * down if dx else down + across // 4

    def lies_ahead(there: Rect) -> bool:
        if dx:
            return there.left >= here.right - 2 if dx > 0 else there.right <= here.left + 2
        return there.top >= here.bottom - 2 if dy > 0 else there.bottom <= here.top + 2

    ahead = [stop for stop in widget.panel.stops if lies_ahead(stop.rect)]
    return min(ahead, key=lambda stop: distance(stop.rect), default=widget)


def carry_focus(before: Collection[Panel], after: Collection[Panel]) -> None:
    """A panel that is made again keeps the keys at the same place."""
    for old in before:
        if old.focused in old.widgets and old.focused and old not in after:
            place = old.widgets.index(old.focused)
            for new in after:
                if (
                    type(new) is type(old)
                    and place < len(new.widgets)
                    and new.widgets[place].is_reachable
                ):
                    new.widgets[place].take_over(old.focused)
