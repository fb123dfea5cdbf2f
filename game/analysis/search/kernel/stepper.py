"""Machine code that takes one window of the grid eight generations on: `grid` has the layout."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import add, or_, xor
from typing import Any

from game.analysis.search.kernel.grid import BAND, BANDS, SIDE, STEP, STRIP
from game.model.engines.circuit import Circuit, circuit_for
from game.model.native.generated import Generated, generated
from game.model.native.vectors import BYTE, INT64, Vector, begin, ir, repeated
from game.model.rules.rule import Rule

_ROWS = ir.VectorType(INT64, BAND)
_INNER_BANDS = list(range(1, BAND - 1))
_TILE_BITS = (1 << SIDE) - 1 << STEP
_WEST_BITS = (1 << STEP) - 1 << STEP
_EAST_BITS = (1 << STEP) - 1 << SIDE


@lru_cache(maxsize=8)
def stepper(rule: Rule, traces: bool) -> Generated:
    """Code for (cells, source, target, envelope), the last three being indices of a window.

    It returns a byte for each of the tile's west margin, whole width and east margin, with a bit
    for each band that changed there, and above those the tile's population. One that traces also
    adds to the envelope every cell that is alive on the way.
    """
    tables = dict.fromkeys(rule.tables_from(0))
    return generated(_emit, tuple(map(circuit_for, tables)), traces)


def _emit(module: Any, circuits: tuple[Circuit, ...], traces: bool) -> None:
    builder, (cells, *indices) = begin(module, INT64.as_pointer(), INT64, INT64, INT64)
    source, target, envelope = (builder.gep(cells, [index]) for index in indices)

    def load(window: Any, start: int = 0) -> list[Vector]:
        return [Vector.at(builder, window, start + row * BANDS, _ROWS) for row in range(BAND)]

    def store(vectors: Iterable[Vector], window: Any) -> None:
        for row, rows in enumerate(vectors):
            rows.shuffled(_INNER_BANDS).store(window, row * BANDS + 1)

    def inner(bits: int) -> Vector:
        return Vector(builder, _ROWS([bits * (band in _INNER_BANDS) for band in range(BAND)]))

    def turn(_: Vector, carried: list[Vector]) -> list[Vector]:
        window, seen = carried[:BAND], carried[BAND:]
        for circuit in circuits:
            seen = [*map(or_, seen, window)]
            window = _generation(circuit, window)
        return window + seen

    old = load(source)
    sides = zip(load(source, -STRIP), old, load(source, STRIP), strict=True)
    window = [west >> SIDE | middle | east << SIDE for west, middle, east in sides]
    # A loop, since unrolling a large circuit takes seconds to compile and gains nothing.
    carried = repeated(builder, STEP // len(circuits), window + load(envelope) * traces, turn)
    new, seen = ([rows & inner(_TILE_BITS) for rows in carried[at:][:BAND]] for at in (0, BAND))
    store(new, target)
    store(map(or_, seen, new), envelope)
    changes, result = reduce(or_, map(xor, old, new)), _population(builder, new)
    for bits in _EAST_BITS, _TILE_BITS, _WEST_BITS:
        bands = (changes & inner(bits)).is_set().viewed(BYTE)
        result = result << BAND | bands.resized(64)
    builder.ret(result.value)


def _generation(circuit: Circuit, window: list[Vector]) -> list[Vector]:
    rows = [circuit.prepare(middle << 1, middle, middle >> 1) for middle in window]
    above = tuple(part.slid(part, BAND - 1) for part in rows[-1])
    below = tuple(part.slid(part, 1) for part in rows[0])
    around: list[Any] = [above, *rows, below]
    return [circuit.successor(*around[row : row + 3]) for row in range(BAND)]


def _population(builder: Any, vectors: list[Vector]) -> Vector:
    count = ir.Function(builder.module, ir.FunctionType(_ROWS, [_ROWS]), "llvm.ctpop.v8i64")
    counts = reduce(add, (Vector(builder, builder.call(count, [rows.value])) for rows in vectors))
    return reduce(add, map(counts.lane, _INNER_BANDS))
