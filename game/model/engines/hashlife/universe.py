"""HashLife's memory: every square seen so far under one rule, and what became of it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.model import monitor
from game.model.cells.planes import LEVEL, Words
from game.model.cells.quadtree import Quadtree
from game.model.engines.hashlife import hash_kernels as kernels
from game.model.engines.hashlife.hash_kernels import (
    CURSOR,
    OWNERS,
    PARTS_EACH,
    Stack,
    Stepping,
)
from game.model.engines.hashlife.leaves import leaf_stepper, leaves_for
from game.model.engines.hashlife.memory import Memory
from game.model.engines.hashlife.table import UNKNOWN
from game.model.engines.logic import Logic
from game.model.geometry import Ints
from game.model.native.arguments import Packed
from game.model.native.machine import aligned_zeros

_LARGEST_BATCH = 64
_EFFORT_PER_CALL = 10_000
_TILES_AT_ONCE = 256


class Universe:
    """Holds one pattern at a time, as a root square centred as in a Quadtree."""

    def __init__(self, logic: Logic) -> None:
        self._leaves = leaves = leaves_for(logic)
        self._stepper = leaf_stepper(leaves)
        self._memory = memory = Memory(leaves.level, leaves.words // 4)
        # What a batch holds cannot be collected, so a small memory takes small batches.
        self._batch = batch = max(1, min(memory.most_rows // (512 * leaves.words), _LARGEST_BATCH))
        self._headroom = batch * max(5, leaves.words)
        """The most rows that one turn of `evolve` makes."""
        stepping = Stepping(
            address=self._stepper.address,
            entries=logic.entries,
            cells=aligned_zeros(4 * batch * leaves.words, np.int64).reshape(-1, leaves.words),
            keys=np.zeros(10 * batch, np.int64),
            found=np.zeros(5 * batch, np.int64),
        )
        self._stepping = Packed(stepping)
        self._root, self._level = np.zeros(1, np.uint32), LEVEL + 1

    @property
    def fits_budget(self) -> bool:
        return self._memory.fits_budget

    def load(self, tree: Quadtree) -> None:
        self._root[0] = 0
        rows_a_leaf = self._memory.table.leaf_rows + LEVEL - self._leaves.level
        squares = np.zeros(len(tree.leaves), np.uint32)
        for start in range(0, len(squares), _TILES_AT_ONCE):
            monitor.report(0)
            batch = slice(start, start + _TILES_AT_ONCE)
            leaves = self._leaves.cut(tree.leaves[batch])
            self._memory.make_room(int(leaves.any(axis=3).sum()) * rows_a_leaf, squares)
            squares[batch] = self._tiles_from(leaves)
        self._memory.make_room(sum(map(len, tree.levels)), squares)
        for quads in tree.levels:
            squares = self._memory.joined(squares[quads])
        self._root[0], self._level = squares[-1], tree.level

    def _tiles_from(self, leaves: Ints) -> NDArray[np.uint32]:
        grids = self._memory.leaves(leaves)
        while side := grids.shape[1] // 2:
            quads = grids.reshape(-1, side, 2, side, 2).swapaxes(2, 3)
            grids = self._memory.joined(quads).reshape(-1, side, side)
        return grids.ravel()

    def snapshot(self) -> Quadtree:
        squares, levels = np.array(sorted({0, *self._root}), np.uint32), []
        for _ in range(self._level - LEVEL):
            squares, index = np.unique(self._memory.quadrants[squares], return_inverse=True)
            levels.append(index.reshape(-1, 4).astype(np.int64))
        batches = np.split(squares, range(_TILES_AT_ONCE, len(squares), _TILES_AT_ONCE))
        return Quadtree(np.concatenate([*map(self._cells_of, batches)]), tuple(levels[::-1]))

    def _cells_of(self, tiles: NDArray[np.uint32]) -> Words:
        grids = tiles.reshape(-1, 1, 1)
        for side in (1 << level for level in range(LEVEL - self._leaves.level)):
            quads = self._memory.quadrants[grids].reshape(-1, side, side, 2, 2)
            grids = quads.swapaxes(2, 3).reshape(-1, 2 * side, 2 * side)
        return self._leaves.pasted(self._memory.cells(grids))

    def leap(self, exponent: int) -> Iterator[None]:
        """Advance 2^exponent generations, pausing often. Until the end the pattern is as it was."""
        # The result is the middle half, so the pattern needs room to grow at the speed of light.
        memory, level = self._memory, max(self._level + 2, exponent + 3)
        memory.make_room(5 * (level - self._level), self._root)
        widths = self._batch, 9 * self._batch, 9 * self._batch
        owners, parts, waiting = (np.zeros((level + 2, width), np.uint32) for width in widths)
        stack = Stack(owners, parts, waiting, np.zeros((level + 2, 4), np.int64))
        parts[-1, 0], stack.counts[-1, [OWNERS, PARTS_EACH]] = self._padded(level), 1
        at = level + 1
        while at <= level or not stack.counts[-1, CURSOR]:
            yield
            owners[:at] = parts[:at] = 0
            memory.make_room(self._headroom, self._root, owners, parts)
            room = memory.capacity - self._headroom
            arguments = at, exponent, _EFFORT_PER_CALL, room
            at = kernels.evolve.bound(memory.packed, self._stepping, stack)(*arguments)
        self._root[0], self._level = parts[-1, 0], level - 1
        self._crop()

    def _padded(self, level: int) -> int:
        pad, square = kernels.padded.bound(self._memory.packed, self._stepping), int(self._root[0])
        for _ in range(self._level, level):
            square = pad(square)
        return square

    def _crop(self) -> None:
        self._memory.make_room(self._level, self._root)
        crop = kernels.cropped.bound(self._memory.packed, self._stepping)
        while self._level > LEVEL + 1 and (middle := crop(self._root[0])) != UNKNOWN:
            self._root[0], self._level = middle, self._level - 1
