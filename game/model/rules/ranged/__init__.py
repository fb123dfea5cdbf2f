"""Wide ranges: a cell's fate follows from a weighted count of the cells up to 500 away."""

from dataclasses import dataclass, field, replace

import numpy as np

from game.model.caching import cached_property
from game.model.geometry import IDENTITY, Matrix, Point, transformed
from game.model.messages import PatternError, Text
from game.model.rules.edges import PLANE, TORUS, Edges
from game.model.rules.family import Window
from game.model.rules.generations import Fading
from game.model.rules.ranged.shapes import Weights

Spans = tuple[tuple[int, int], ...]
"""The first and the last count of each run of counts, in order."""


@dataclass(frozen=True, eq=False)
class Ranged(Fading):
    spelling: str
    states: int = field(repr=False)
    births: Spans = field(repr=False)
    survivals: Spans = field(repr=False)
    weights: Weights = field(repr=False)
    """What each cell of a window adds to the count. The middle one may count too."""
    state_weights: tuple[int, ...] = field(repr=False)
    """What a cell's weight is multiplied by, for each state."""
    is_hexagonal: bool = field(repr=False)
    is_triangular: bool = field(repr=False)
    """Whether every other cell, as on a chessboard, has its neighbourhood upside down."""

    def count(self, window: Window) -> int:
        return int((np.take(self.state_weights, window) * self.weights).sum())

    def lives(self, state: int, count: int) -> bool:
        spans = self.survivals if state else self.births
        return state < 2 and any(first <= count <= last for first, last in spans)

    def next_state(self, window: Window) -> int:
        """In true cells, and with the window's rows reversed for a cell that `is_upside_down`."""
        state = int(window[self.reach][self.reach])
        return self.state_after(state, self.lives(state, self.count(window)))

    def is_upside_down(self, point: Point, edges: Edges) -> bool:
        """As in Golly, a bounded board's top-left cell is the right way up."""
        return self.is_triangular and (sum(point) + edges.width // 2 + edges.height // 2) % 2 == 1

    @cached_property
    def reach(self) -> int:  # type: ignore[override]
        return len(self.weights) // 2

    @cached_property
    def neighbourhood(self) -> tuple[Point, ...]:
        offsets = np.argwhere(self.weights) - self.reach
        return tuple((x, y) for y, x in offsets.tolist() if x or y)

    @cached_property
    def counted(self) -> tuple[bool, ...]:
        return tuple(map(bool, self.state_weights))

    @cached_property
    def symmetries(self) -> tuple[Matrix, ...]:
        if self.is_triangular:
            return (IDENTITY,)
        offsets = np.argwhere(self.weights.T) - self.reach
        weights = self.weights.T[self.weights.T != 0]

        def keeps_weights(matrix: Matrix) -> bool:
            turned = transformed(offsets, matrix)
            if abs(turned).max(initial=0) > self.reach:
                return False
            return np.array_equal(self.weights.T[tuple((turned + self.reach).T)], weights)

        return tuple(filter(keeps_weights, self.grid.orientations))

    @cached_property
    def total_weight(self) -> int:
        return int(self.weights.sum())

    def background(self, generation: int) -> bool:
        is_born, survives = (
            self.lives(state, self.state_weights[state] * self.total_weight) for state in (0, 1)
        )
        return is_born and (survives or generation % 2 == 1)

    def fitted(self, edges: Edges) -> Edges:
        """As in Golly, a side is raised to twice the reach, even from 0."""
        if not edges.bounded:
            return edges
        if edges.kind not in (PLANE, TORUS) or any(edges.shift):
            raise PatternError(Text("a wide-range rule needs open, dead or plainly wrapping edges"))
        least = 2 * self.reach
        return replace(edges, width=max(edges.width, least), height=max(edges.height, least))

    @cached_property
    def _behaviour(self) -> tuple[object, ...]:
        """The same whether or not the spelling counts the middle cell."""
        weights = self.weights.copy()
        own = int(weights[self.reach, self.reach])
        weights[self.reach, self.reach] = 0
        spans = tuple(
            tuple((first - own * value, last - own * value) for first, last in chosen)
            for chosen, value in zip(
                (self.births, self.survivals), self.state_weights, strict=False
            )
        )
        return spans, weights.tobytes(), self.state_weights, self.is_triangular

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranged) and self._behaviour == other._behaviour

    def __hash__(self) -> int:
        return hash(self._behaviour[:2])
