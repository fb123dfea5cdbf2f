"""What every kind of rule can say about itself."""

import colorsys
from abc import ABC, abstractmethod
from collections.abc import Sequence

from game.model.caching import cached_property
from game.model.cells import planes
from game.model.geometry import (
    HEXAGONAL,
    IDENTITY,
    NEIGHBOURHOOD,
    SQUARE,
    Grid,
    Matrix,
    Point,
    States,
)
from game.model.messages import Text
from game.model.rules.edges import Edges

MAX_STATES = 256

Colour = tuple[int, int, int]
Window = Sequence[Sequence[int]] | States
"""The states around a cell, as 2 * reach + 1 rows of as many."""


class Family(ABC):
    """A rule without its edges. Subclasses are immutable, and equal if they do the same thing."""

    spelling: str
    states: int
    reach: int = 1
    """How many cells away, along x or y, the farthest neighbour can be."""
    has_marks: bool = False
    """Whether only the odd states are alive, and the even ones just mark dead cells."""

    @abstractmethod
    def next_state(self, window: Window) -> int:
        """The plain definition, which the engines are tested against."""

    @cached_property
    def planes(self) -> int:
        return planes.needed_for(self.states - 1)

    @cached_property
    def neighbourhood(self) -> tuple[Point, ...]:
        """The offsets of the other cells that a cell's fate can depend on, in reading order."""
        return tuple(offset for offset in NEIGHBOURHOOD if offset != (0, 0))

    @cached_property
    def is_hexagonal(self) -> bool:
        return False

    @property
    def grid(self) -> Grid:
        return HEXAGONAL if self.is_hexagonal else SQUARE

    @cached_property
    def symmetries(self) -> tuple[Matrix, ...]:
        """The turns and flips after which a pattern still runs in the same way."""
        return (IDENTITY,)

    @cached_property
    def alive(self) -> tuple[bool, ...]:
        return tuple(bool(state % 2 if self.has_marks else state) for state in range(self.states))

    @cached_property
    def counted(self) -> tuple[bool, ...]:
        """For each state, whether a neighbour in it adds to a cell's count."""
        return self.alive

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        """For a dark ground. A theme has its own for state 0, and for a two-state rule."""
        golden_turn = 0.381966
        hues = (1 / 3 + golden_turn * state for state in range(self.states - 1))
        shades = (colorsys.hsv_to_rgb(hue % 1, 0.7, 255) for hue in hues)
        return (0, 0, 0), *((int(red), int(green), int(blue)) for red, green, blue in shades)

    @cached_property
    def names(self) -> tuple[Text, ...]:
        if self.states == 2:
            return Text("Dead"), Text("Alive")
        return tuple(Text("State {number}", number=state) for state in range(self.states))

    def background(self, generation: int) -> bool:
        """Whether empty space is alive, as under B0. A stored cell is the true one XOR this."""
        return False

    def fitted(self, edges: Edges) -> Edges:
        """The edges that this family runs on when asked for these. It may refuse them."""
        return edges

    def states_from(self, other: "Family") -> list[int]:
        """What each of another family's states becomes when its board changes to this one."""
        if self.has_marks != other.has_marks:
            return list(map(int, other.alive))
        return [min(state, self.states - 1) for state in range(other.states)]
