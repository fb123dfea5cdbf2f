"""Taking cells out of an answer, by solving one small window of it afresh at a time."""

import math
import time
from collections.abc import Iterator

from game.analysis.find.formula import Cells, Formula
from game.model.geometry import Rect

_WINDOW, _CONFLICTS = 9, 300


def thinned(formula: Formula, seconds: float = math.inf) -> Iterator[Cells]:
    """The answer just found, and then ever smaller ones, until no window gives any more."""
    end, best, has_improved = time.process_time() + seconds, formula.found, True
    yield best
    while has_improved:
        has_improved = False
        for window in _windows(best):
            while _has_fewer(formula, best, window):
                best, has_improved = formula.found, True
                yield best
            if time.process_time() > end:
                return


def _windows(cells: Cells) -> list[Rect]:
    """They overlap by half."""
    step = _WINDOW // 2
    middles = sorted(
        {(x // step * step + step // 2, y // step * step + step // 2) for x, y in cells}
    )
    return [Rect(x, y, x, y).grown(_WINDOW // 2) for x, y in middles]


def _has_fewer(formula: Formula, cells: Cells, window: Rect) -> bool:
    inside = [cell for point, cell in formula.answer.items() if window.holds(point)]
    is_open = set(inside)  # A mirror image outside the window is the same variable.
    fixed = [
        cell if point in cells else -cell
        for point, cell in formula.answer.items()
        if cell not in is_open
    ]
    counted = [cell for cell in formula.answer.values() if cell in is_open]
    alive = sum(formula.answer[point] in is_open for point in cells)
    formula.at_most(alive - 1, counted, when := formula.variable())
    outcome = formula.solve(_CONFLICTS, [when, *fixed])
    formula.add([-when])
    return bool(outcome)
