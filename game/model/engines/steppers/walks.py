"""Generated code that looks up the next states of a row of cells."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import add, mul
from typing import Any

from game.model.engines.logic import Walk
from game.model.native.vectors import BYTE, Vector, ir


class Walker:
    """Make it in a function's first block, where its scratch space belongs."""

    def __init__(self, builder: Any, walk: Walk, entries: Any, lanes: int) -> None:
        self._builder, self._walk, self._entries = builder, walk, entries
        self._states = builder.bitcast(entries, BYTE.as_pointer())
        widths = (16 if walk.states ** len(stage) <= 1 << 16 else 32 for stage in walk.stages)
        self._numbers = [builder.alloca(ir.IntType(width), lanes) for width in widths]

    def next_states(self, states_at: Callable[[int, int], Vector], lanes: Iterable[int]) -> Vector:
        """Of the cells in some lanes, given their neighbours' states. The rest stay as they are.

        Vectors work out the numbers. Single loads are quicker than a gather for the rest.
        """
        builder, walk = self._builder, self._walk
        for stage, numbers in zip(walk.stages, self._numbers, strict=True):
            digits = (states_at(*cell).resized(numbers.allocated_type.width) for cell in stage)
            places = (walk.states**place for place in reversed(range(len(stage))))
            reduce(add, map(mul, digits, places)).store(numbers, 0)
        states = states_at(0, 0)
        for lane in lanes:
            place, *later = (Vector.at(builder, one, lane).resized(64) for one in self._numbers)
            for number in later:
                place = Vector.at(builder, self._entries, place).resized(64) + number
            states = states.with_lane(lane, Vector.at(builder, self._states, place))
        return states
