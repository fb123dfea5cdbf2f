"""Keeping a formula from answers that have been shown, however they are moved or turned."""

from collections.abc import Iterable, Sequence

from game.analysis.find.solver.formula import Cells, Formula
from game.analysis.find.solver.places import around
from game.model.geometry import Matrix, applied
from game.model.rules.edges import Edges
from game.model.rules.rule import Rule

APART = 2
"""Cells with this many dead ones between them have no neighbour in common."""

History = Sequence[Cells]
"""A pattern's first generation, and perhaps some that follow."""


def forbid(formula: Formula, rule: Rule, histories: Iterable[History], gap: int) -> None:
    """Wherever one would have a gap all round it, so that "another" is not it and a far block."""
    orientations = rule.family.grid.orientations
    for history in {_posed(history, matrix) for history in histories for matrix in orientations}:
        if history[0]:
            _forbid_everywhere(formula, rule.edges, history, gap)
        else:
            formula.add(list(formula.answer.values()))


def _posed(history: History, matrix: Matrix) -> tuple[Cells, ...]:
    """Turned, and moved so that it starts with a cell at (0, 0)."""
    turned = [[applied(matrix, point) for point in cells] for cells in history]
    left, top = min(turned[0], default=(0, 0))
    return tuple(frozenset((x - left, y - top) for x, y in cells) for cells in turned)


def _forbid_everywhere(formula: Formula, edges: Edges, history: History, gap: int) -> None:
    farthest_first = sorted(history[0], key=lambda point: -max(map(abs, point)))
    halos = [around(cells, gap, Edges()) for cells in history]
    generations = [formula.answer, *formula.later]
    for left, top in formula.answer:
        if not all(edges.source((left + x, top + y)) in formula.answer for x, y in farthest_first):
            continue
        clause = []
        for cells, halo, literals in zip(history, halos, generations, strict=False):
            alive = {edges.source((left + x, top + y)) for x, y in cells}
            if not alive <= literals.keys():
                break
            near = (edges.source((left + x, top + y)) for x, y in halo)
            clause += [-literals[p] if p in alive else literals[p] for p in near if p in literals]
        else:
            formula.add(clause)
