"""Two states, and a fate that depends only on the 3x3 block around a cell."""

from dataclasses import dataclass, field

import numpy as np

from game.model.caching import cached_property
from game.model.geometry import NEIGHBOURHOOD, Matrix, Point, applied
from game.model.rules import notation
from game.model.rules.family import Family, Window
from game.model.rules.notation import BIT, CENTRE


@dataclass(frozen=True)
class LifeLike(Family):
    spelling: str = field(compare=False)
    table: bytes = field(repr=False)
    """The next state for each block. A cell's digit in the index is its `notation.BIT`."""

    states = 2

    def next_state(self, window: Window) -> int:
        """In true cells: under B0, see `background`."""
        return self.table[sum(BIT[x, y] for x, y in NEIGHBOURHOOD if window[y + 1][x + 1])]

    @cached_property
    def mask(self) -> int:
        """The digits of an index that are neighbours."""
        return notation.neighbours_in(self.spelling)

    @cached_property
    def neighbourhood(self) -> tuple[Point, ...]:
        return tuple(offset for offset in NEIGHBOURHOOD if BIT[offset] & self.mask)

    @cached_property
    def is_hexagonal(self) -> bool:
        return self.mask == notation.NEIGHBOURS["H"]

    @cached_property
    def symmetries(self) -> tuple[Matrix, ...]:
        entries, blocks = np.frombuffer(self.table, np.uint8), np.arange(512)
        cells = [(0, 0), *self.neighbourhood]
        return tuple(
            matrix
            for matrix in self.grid.orientations
            if all(applied(matrix, cell) in cells for cell in cells)
            and np.array_equal(
                entries[blocks & (self.mask | CENTRE)],
                entries[sum((blocks & BIT[c] > 0) * BIT[applied(matrix, c)] for c in cells)],
            )
        )

    def background(self, generation: int) -> bool:
        return bool(self.table[0] and (self.table[511] or generation % 2))

    def tables_from(self, generation: int) -> tuple[bytes, bytes]:
        """The tables for stored cells that take turns from a generation on."""
        return self._stored_tables[generation % 2], self._stored_tables[1 - generation % 2]

    @cached_property
    def _stored_tables(self) -> list[bytes]:
        return [
            bytes(
                self.table[index ^ 511 * self.background(now)] ^ self.background(now + 1)
                for index in range(512)
            )
            for now in (0, 1)
        ]
