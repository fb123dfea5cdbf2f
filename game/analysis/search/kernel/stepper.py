"""Machine code that takes one tile of the grid eight generations on, without leaving registers.

It works on a window of 64x64 cells: the tile, and a margin that goes wrong by a cell each
generation. Vector v holds row v of each of the window's eight bands, one band to a lane.
"""

from functools import lru_cache, reduce
from operator import or_
from typing import Any

from llvmlite import ir

from game.analysis.search.kernel.grid import BAND, BANDS, SIDE, STEP, STRIP
from game.model.engines.circuit import Circuit, circuit_for
from game.model.native.generated import Generated, generated
from game.model.native.vectors import Vector
from game.model.rules.rule import Rule

_WORD = ir.IntType(64)
_ROWS = ir.VectorType(_WORD, BAND)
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
    function = ir.Function(
        module, ir.FunctionType(_WORD, [_WORD.as_pointer(), _WORD, _WORD, _WORD]), "step"
    )
    builder = ir.IRBuilder(function.append_basic_block())
    cells, *indices = function.args
    source, target, envelope = (builder.gep(cells, [index]) for index in indices)
    old = _load(builder, source, 0)
    sides = zip(_load(builder, source, -STRIP), old, _load(builder, source, STRIP), strict=True)
    window = [west >> SIDE | middle | east << SIDE for west, middle, east in sides]
    seen = _load(builder, envelope, 0) if traces else []
    window, seen = _generations(builder, circuits, window, seen)
    tile = _constant(builder, _TILE_BITS)
    new = [rows & tile for rows in window]
    _store(builder, new, target)
    _store(builder, [rows & tile | last for rows, last in zip(seen, new, strict=False)], envelope)
    changes = reduce(or_, (before ^ after for before, after in zip(old, new, strict=True)))
    result = _population(builder, new)
    for bits in _EAST_BITS, _TILE_BITS, _WEST_BITS:
        changed = builder.icmp_unsigned(
            "!=", (changes & _constant(builder, bits)).value, _ROWS([0] * BAND)
        )
        bands = builder.zext(builder.bitcast(changed, ir.IntType(BAND)), _WORD)
        result = builder.or_(builder.shl(result, _WORD(BAND)), bands)
    builder.ret(result)


def _generations(
    builder: Any, circuits: tuple[Circuit, ...], window: list[Vector], seen: list[Vector]
) -> tuple[list[Vector], list[Vector]]:
    """A loop, since unrolling a large circuit takes seconds to compile and gains nothing."""
    entry, body, end = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    firsts = [_WORD(STEP), *(rows.value for rows in window + seen)]
    left, *phis = variables = [builder.phi(first.type) for first in firsts]
    vectors = [Vector(builder, phi) for phi in phis]
    window, seen = vectors[:BAND], vectors[BAND:]
    for circuit in circuits:
        seen = [so_far | rows for so_far, rows in zip(seen, window, strict=False)]
        window = _generation(circuit, window)
    left = builder.sub(left, _WORD(len(circuits)))
    nexts = [left, *(rows.value for rows in window + seen)]
    for variable, first, following in zip(variables, firsts, nexts, strict=True):
        variable.add_incoming(first, entry)
        variable.add_incoming(following, body)
    builder.cbranch(builder.icmp_unsigned("!=", left, _WORD(0)), body, end)
    builder.position_at_end(end)
    return window, seen


def _generation(circuit: Circuit, window: list[Vector]) -> list[Vector]:
    rows = [circuit.prepare(middle << 1, middle, middle >> 1) for middle in window]
    above = tuple(part.slid(part, BAND - 1) for part in rows[-1])
    below = tuple(part.slid(part, 1) for part in rows[0])
    around: list[Any] = [above, *rows, below]
    return [circuit.successor(*around[row : row + 3]) for row in range(BAND)]


def _constant(builder: Any, bits: int) -> Vector:
    """The same bits in each band of the tile, and none in the margins."""
    return Vector(builder, _ROWS([bits if band in _INNER_BANDS else 0 for band in range(BAND)]))


def _population(builder: Any, vectors: list[Vector]) -> Any:
    def intrinsic(name: str, returns: Any) -> Any:
        return ir.Function(builder.module, ir.FunctionType(returns, [_ROWS]), f"llvm.{name}.v8i64")

    count, add = intrinsic("ctpop", _ROWS), intrinsic("vector.reduce.add", _WORD)
    counts = (builder.call(count, [rows.value]) for rows in vectors)
    return builder.call(add, [reduce(builder.add, counts)])


def _address(builder: Any, words: Any, index: int, kind: Any) -> Any:
    return builder.bitcast(builder.gep(words, [_WORD(index)]), kind.as_pointer())


def _load(builder: Any, window: Any, offset: int) -> list[Vector]:
    addresses = (_address(builder, window, offset + row * BANDS, _ROWS) for row in range(BAND))
    return [Vector(builder, builder.load(address, align=8)) for address in addresses]


def _store(builder: Any, vectors: list[Vector], window: Any) -> None:
    lanes = ir.VectorType(ir.IntType(32), len(_INNER_BANDS))(_INNER_BANDS)
    for row, rows in enumerate(vectors):
        inner = builder.shuffle_vector(rows.value, rows.value, lanes)
        builder.store(inner, _address(builder, window, row * BANDS + 1, inner.type), align=8)
