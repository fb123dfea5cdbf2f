"""Machine code that takes one run of the grid eight generations on. `grid` has the layout.

A vector holds rows that follow each other. The run is copied out with eight rows more at each end,
and each generation is written one row higher than the last, and is two rows shorter.
"""

from collections.abc import Callable
from functools import lru_cache
from operator import add
from typing import Any

from game.analysis.search.kernel.grid import BAND, ENVELOPE, LAYER, SIDE, STEP, STRIP, TALL
from game.model.engines.circuit import Circuit, circuit_for
from game.model.engines.steppers.minimising import minimised
from game.model.geometry import NEIGHBOURHOOD
from game.model.native.generated import Generated, generated
from game.model.native.vectors import (
    BYTE,
    INT32,
    INT64,
    Vector,
    begin,
    has_three_input_logic,
    ir,
    offset,
    repeated,
)
from game.model.rules.notation import BIT
from game.model.rules.rule import Rule

_BAND = ir.VectorType(INT64, BAND)
_CELLS = (1 << SIDE) - 1 << STEP
_SIDES = 0x02020202, 0x7E7E7E7E, 0x40404040
"""Of a band's bytes: those at the west side, all that hold cells, and those at the east side."""
_MIRRORED = [sum(BIT[y, x] for x, y in NEIGHBOURHOOD if block & BIT[x, y]) for block in range(512)]


@lru_cache(maxsize=8)
def stepper(rule: Rule) -> Generated:
    """Code for (cells, a run's place in a layer, that layer, bands, whether to trace, changes).

    It returns how many cells were gained. A circuit's rows are columns here, so it is mirrored.
    """
    tables = (bytes(table[block] for block in _MIRRORED) for table in rule.tables_from(0))
    return generated(_emit, tuple(map(circuit_for, dict.fromkeys(tables))), has_three_input_logic())


def _emit(module: Any, circuits: tuple[Circuit, ...], by_threes: bool) -> None:
    words = INT64.as_pointer()
    builder, (cells, *numbers, changes) = begin(module, words, INT64, INT64, INT64, INT64, words)
    at, layer, bands, traces = (Vector(builder, number) for number in numbers)
    source, target = offset(builder, cells, at + layer), offset(builder, cells, at - layer + LAYER)
    envelope = offset(builder, cells, at + ENVELOPE)
    lanes = 8 if by_threes else BAND
    window = builder.alloca(INT64, TALL + 2 * STEP + 2 * lanes)
    window.align = 64

    def rows(array: Any, y: Vector) -> Vector:
        return Vector.at(builder, array, y, ir.VectorType(INT64, lanes))

    def write_window(margin: Vector | int, rows_from: Callable[[Vector], Vector]) -> None:
        def write(turn: Vector, _: object) -> list[Vector]:
            rows_from(turn * lanes).store(window, turn * lanes)
            return []

        repeated(
            builder,
            bands * BAND + margin + margin + (lanes - 1) >> lanes.bit_length() - 1,
            [],
            write,
        )

    def widened(y: Vector) -> Vector:
        west, own, east = (rows(source, y + (side * STRIP - STEP)) for side in (-1, 0, 1))
        return west >> SIDE | own | east << SIDE

    def trace(margin: Vector) -> None:
        def add_band(band: Vector, _: object) -> list[Vector]:
            alive = Vector.at(builder, window, band * BAND + margin, _BAND) & _CELLS
            (alive | Vector.at(builder, envelope, band * BAND, _BAND)).store(envelope, band * BAND)
            return []

        repeated(builder, bands * traces, [], add_band)

    def generation(circuit: Circuit, margin: Vector) -> Vector:
        def stepped(y: Vector) -> Vector:
            column = circuit.prepare(*(rows(window, y + down) for down in range(3)))
            west, east = [part << 1 for part in column], [part >> 1 for part in column]
            later: Vector = circuit.successor(west, column, east)
            return later

        trace(margin)
        write_window(margin - 1, stepped)
        return margin - 1

    def generations(_: Vector, margin: list[Vector]) -> list[Vector]:
        for circuit in circuits:
            margin = [generation(minimised(circuit, by_threes), *margin)]
        return margin

    write_window(STEP, widened)
    trace(*repeated(builder, STEP // len(circuits), [Vector(builder, INT64(STEP))], generations))
    builder.ret(_put_back(builder, window, bands, source, target, changes).value)


def _put_back(
    builder: Any, window: Any, bands: Vector, source: Any, target: Any, changes: Any
) -> Vector:
    """Write the new rows, and a bit for each band that changed; give the gain in cells."""

    def put_band(turn: Vector, carried: list[Vector]) -> list[Vector]:
        gains, *sides = carried
        y = (bands - turn - 1) * BAND
        old, new = (
            Vector.at(builder, source, y, _BAND),
            Vector.at(builder, window, y, _BAND) & _CELLS,
        )
        new.store(target, y)
        changed = (old ^ new).viewed(ir.VectorType(BYTE, 8 * BAND)).is_set().viewed(INT32)
        flags = ((changed & side).is_set().resized(64) for side in _SIDES)
        sides = [so_far + so_far + flag for so_far, flag in zip(sides, flags, strict=True)]
        return [gains + new.bit_counts() - old.bit_counts(), *sides]

    nothing = [Vector(builder, kind(None)) for kind in (_BAND, INT64, INT64, INT64)]
    gains, *sides = repeated(builder, bands, nothing, put_band)
    for side, changed in enumerate(sides):
        changed.store(changes, side)
    return gains.folded(add)
