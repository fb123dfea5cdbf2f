"""Taking cells out of an answer, by solving one small window of it afresh at a time."""

import math
from collections.abc import Iterator

from game.analysis.find.solver.formula import Cells, Formula
from game.model.geometry import Rect

_FEW_WINDOWS = 16
_EFFORTS = (4, 300), (3, 1000), (4, 3000), (5, 10_000)
"""How far a window reaches from its middle, and the conflicts that it is allowed."""


def thinned(formula: Formula, effort: float = math.inf) -> Iterator[Cells]:
    """The answer just found, and then ever smaller ones, until no window gives any more."""
    end, best = formula.effort + effort, formula.found
    yield best
    # A small answer is sooner improved as a whole.
    efforts = _EFFORTS if len(_windows(best, 4)) > _FEW_WINDOWS else _EFFORTS[:1]
    for reach, conflicts in efforts:
        waiting = _windows(best, reach)
        while waiting and formula.effort < end:
            if _has_fewer(formula, best, waiting.pop(0), conflicts):
                changed, best = Rect.spanning(*best ^ formula.found), formula.found
                near = (window for window in _windows(best, reach) if window.overlap(changed))
                waiting += [window for window in near if window not in waiting]
                yield best


def _windows(cells: Cells, reach: int) -> list[Rect]:
    """They overlap by half."""
    corners = sorted({(x - x % reach, y - y % reach) for x, y in cells})
    return [Rect(x, y, x, y).moved(reach // 2, reach // 2).grown(reach) for x, y in corners]


def _has_fewer(formula: Formula, cells: Cells, window: Rect, conflicts: int) -> bool:
    # A mirror image outside the window is the same variable, and so is open too.
    is_open = {cell for point, cell in formula.answer.items() if window.holds(point)}
    fixed = [cell for cell in formula.spelling(cells) if abs(cell) not in is_open]
    counted = [cell for cell in formula.answer.values() if cell in is_open]
    alive = sum(formula.answer[point] in is_open for point in cells)
    formula.at_most(alive - 1, counted, when := formula.variable())
    outcome = formula.solve(conflicts, [when, *fixed])
    formula.add([-when])
    return bool(outcome)
