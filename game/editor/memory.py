"""One memory budget for all the tabs."""

from collections.abc import Sequence

from game.editor.document.timeline import timeline_budget
from game.editor.tab import Tab
from game.model.limits import memory_budget
from game.model.messages import Text, TooLarge


def undo_budget() -> int:
    return memory_budget() // 4


def require_room(tabs: Sequence[Tab], newcomer: Tab) -> None:
    """The open boards may take half the budget together, which leaves room to work on one."""
    size = sum(tab.board.store.nbytes for tab in (*tabs, newcomer))
    if tabs and not newcomer.board.is_empty and size > memory_budget() // 2:
        raise TooLarge(Text("the open tabs fill the memory budget; close one first"))


def trim(tabs: Sequence[Tab]) -> None:
    """Drop checkpoints and undo steps, first from the tabs that were seen longest ago."""
    *hidden, shown = sorted(tabs, key=lambda tab: tab.visit)
    excess = sum(tab.checkpoints.nbytes for tab in tabs) - timeline_budget()
    for tab in hidden:
        if excess > 0:
            excess -= tab.checkpoints.nbytes
            tab.checkpoints.clear()
    excess = sum(tab.history.nbytes for tab in tabs) - undo_budget()
    for tab in hidden:
        excess -= tab.history.forget(excess, keep=0)
    shown.history.forget(excess, keep=1)
