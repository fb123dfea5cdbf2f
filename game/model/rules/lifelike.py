"""Two states, and a fate that depends only on the 3x3 block around a cell."""

from dataclasses import dataclass, field

from game.model.caching import cached_property
from game.model.geometry import NEIGHBOURHOOD, Point
from game.model.messages import Text
from game.model.rules import notation
from game.model.rules.family import Family, Window


@dataclass(frozen=True, eq=False)
class LifeLike(Family):
    spelling: str
    table: bytes = field(repr=False)

    states = 2
    kind = Text("a Life-like rule")

    def next_state(self, window: Window) -> int:
        """In true cells: under B0, see `background`."""
        return self.table[notation.index_of(window)]

    @cached_property
    def mask(self) -> int:
        """The digits of an index that are neighbours."""
        return notation.neighbours_in(self.spelling)

    @cached_property
    def neighbourhood(self) -> tuple[Point, ...]:
        return tuple(offset for offset in NEIGHBOURHOOD if notation.BIT[offset] & self.mask)

    @cached_property
    def is_hexagonal(self) -> bool:  # type: ignore[override]
        return self.mask == notation.NEIGHBOURS["H"]
