"""Generated code that looks up the next states of a row of cells."""

from collections.abc import Callable
from typing import Any

from game.model.engines.logic import Walk
from game.model.native.vectors import INT32, Vector


class Walker:
    """Make it in a function's first block, where its scratch space belongs."""

    def __init__(self, builder: Any, walk: Walk, entries: Any, lanes: int) -> None:
        self._builder, self._walk, self._entries = builder, walk, entries
        self._numbers = [builder.alloca(INT32, lanes) for _ in walk.stages]

    def write(self, states_at: Callable[[int, int], Vector], target: Any, cells: int = 0) -> None:
        """Store a byte for each of the first cells, or for all, given their neighbours' states.

        Vectors work out the numbers. Single loads are quicker than a gather for the rest.
        """
        builder, walk = self._builder, self._walk
        for (first, *others), numbers in zip(walk.stages, self._numbers, strict=True):
            number = states_at(*first).resized(32)
            for cell in others:
                number = number * walk.states + states_at(*cell).resized(32)
            number.store(numbers, 0)
        for lane in range(cells or number.value.type.count):
            entry = Vector(builder, INT32(0))
            for numbers in self._numbers:
                place = entry + Vector.at(builder, numbers, lane)
                entry = Vector.at(builder, self._entries, place.resized(64))
            entry.resized(8).store(target, lane)
