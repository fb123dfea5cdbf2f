"""The table of squares as Python sees it: growing within the budget, then collecting garbage."""

import numpy as np
from numpy.typing import NDArray

from game.model import monitor
from game.model.engines.hashlife import hash_kernels as kernels
from game.model.engines.hashlife.table import Memo, Squares
from game.model.geometry import Ints
from game.model.limits import memory_budget, over_budget
from game.model.native.arguments import Packed
from game.model.native.machine import aligned_zeros

_FIRST_CAPACITY = 1 << 14
_GROWTH = 4
_ROWS_AHEAD = 16
"""Rows take no memory until they are used, so reserving many times as many saves copying them."""
_BYTES_PER_ROW = 64
"""Itself, its share of the index, and room to grow or to collect garbage."""
_PIECE = 1 << 17


class Memory:
    def __init__(self, leaf_level: int, leaf_rows: int) -> None:
        capacity = min(_FIRST_CAPACITY, self.most_rows)
        slots, used = np.zeros(2 * capacity, np.int64), np.array([leaf_rows], np.int64)
        self._use(Memo(*_empty_rows(capacity), slots, used, leaf_level, leaf_rows))

    def _use(self, table: Memo) -> None:
        self.table, self.quadrants = table, table.words.reshape(-1, 8)[:, :4]
        self.packed = Packed(table)
        self._join_all = kernels.join_all.bound(self.packed)

    @property
    def capacity(self) -> int:
        """How many rows the index has room for."""
        return len(self.table.slots) // 2

    @property
    def most_rows(self) -> int:
        affordable = max(memory_budget() // _BYTES_PER_ROW, 128)
        return min(1 << (affordable.bit_length() - 1), 1 << 29)

    @property
    def fits_budget(self) -> bool:
        return self.capacity <= self.most_rows

    def joined(self, quadrants: Squares) -> Squares:
        """A square for each four."""
        keys = np.ascontiguousarray(quadrants).reshape(-1).view(np.int64)
        found = np.empty(len(keys) // 2, np.int64)
        self._join_all(keys, found)
        return found.astype(np.uint32)

    def leaves(self, cells: Ints) -> Squares:
        """A leaf for the words along the last axis."""
        found = np.empty(cells.size // cells.shape[-1], np.int64)
        kernels.leaf_all.bound(self.packed)(cells.reshape(len(found), -1), found)
        return found.astype(np.uint32).reshape(cells.shape[:-1])

    def cells(self, leaves: Squares) -> Ints:
        """The reverse of `leaves`."""
        rows: Ints = self.table.pairs.reshape(-1, 4)[
            leaves[..., None] + np.arange(self.table.leaf_rows)
        ]
        return rows.reshape(*leaves.shape, -1)

    def make_room(self, rows: int, *in_use: Squares) -> None:
        """Grow while the budget allows, then collect garbage, renumbering `in_use` in place."""
        while self.table.used[0] + rows > self.capacity:
            if self.capacity >= self.most_rows:
                self._collect(rows, in_use)
            else:
                self._grow(min(self.capacity * _GROWTH, self.most_rows))

    def _grow(self, capacity: int) -> None:
        """In pieces, so that it can be cancelled with the old table unharmed."""
        old, new = self.table, self.table._replace(slots=np.zeros(2 * capacity, np.int64))
        if capacity > len(old.kinds):
            words, pairs, kinds = _empty_rows(min(capacity * _ROWS_AHEAD, self.most_rows))
            new = new._replace(words=words, pairs=pairs, kinds=kinds)
            for ours, theirs in (pairs, old.pairs), (kinds, old.kinds):
                for start in range(0, len(theirs), _PIECE):
                    monitor.report(0)
                    piece = theirs[start : start + _PIECE]
                    ours[start : start + len(piece)] = piece
        for start in range(0, len(old.slots), _PIECE):
            monitor.report(0)
            kernels.reindex(new, old.slots[start : start + _PIECE])
        self._use(new)

    def _collect(self, rows: int, in_use: tuple[Squares, ...]) -> None:
        table, capacity, used = self.table, self.capacity, int(self.table.used[0])
        # Recent squares are the likeliest to come up again, so they stay if there is room.
        for recent, least_free in (used - used // 4, capacity // 4), (used, capacity // 16):
            keep = np.zeros(used, bool)
            keep[: table.leaf_rows] = True
            for squares in in_use:
                keep[squares] = True
            kernels.mark(table, keep, recent)
            if capacity - np.count_nonzero(keep) >= max(rows, least_free):
                break
        else:
            raise over_budget()
        renumbered = keep.cumsum(dtype=np.uint32)
        renumbered -= 1
        table.slots[:] = 0
        kernels.compact(table, keep, renumbered)
        table.used[0] = renumbered[-1] + 1
        for squares in in_use:
            squares[...] = renumbered[squares]


def _empty_rows(count: int) -> tuple[Squares, Ints, NDArray[np.uint8]]:
    words = aligned_zeros(8 * count, np.uint32)
    return words, words.view(np.int64), np.zeros(count, np.uint8)
