"""The compiled tile engine's inner loops.

Two buffers take turns. A step writes over the generation before last, so it sees for free what
differs from two generations ago, and only tiles near such a difference are awake for the next
step. Still lifes and blinkers therefore cost nothing.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model.cells.planes import LEVEL, SIDE, Words
from game.model.engines.steppers.steppers import TILE_LANES
from game.model.geometry import Ints
from game.model.native.kernels import inline, kernel, routine
from game.model.native.machine import bit_count, call, lowest_bit

INNER, BORDER, OUTSIDE = 0, 1, 2
"""Where a tile lies on a bounded board."""
USED, FULL, AWAKE = 0, 1, 2
"""The counters."""

_LAST = SIDE - 1
_BAND = SIDE // TILE_LANES


class Field(NamedTuple):
    """Tile 0 is always empty and stands in for every missing neighbour."""

    rows: Annotated[Words, 3]
    """(2, capacity, 64 * planes), each tile's rows interleaved as `steppers` describes."""
    keys: Annotated[Ints, 2]
    around: Annotated[NDArray[np.int32], 2]
    """(capacity, 9): each tile's neighbourhood in reading order."""
    place: NDArray[np.uint8]
    awake: NDArray[np.uint8]
    stirred: NDArray[np.uint16]
    """One bit for each tile of the neighbourhood that this step's changes touch."""
    slots: NDArray[np.int32]
    """A hash table from key to tile."""
    counters: Ints
    board: Ints
    """Left, top, right and bottom."""
    seams: Annotated[Ints, 2]
    """(n, 10): a source rectangle, a matrix and an offset."""
    steppers: Ints
    """The addresses of the rule's code for even and for odd steps."""
    entries: NDArray[np.int32]
    """What that code looks up, under a table."""
    changes: Words
    """Scratch space the size of a tile."""
    live_planes: int
    """A cell is alive if it is set in one of this many planes. With 0, nothing is counted."""
    live: Annotated[NDArray[np.int32], 2]
    """(2, capacity): how many live cells each tile has on the board."""


@inline
def _slot(field: Field, x: int, y: int) -> int:
    mask = len(field.slots) - 1
    slot = (x * 0x2545F4914F6CDD1D + y * 0x5851F42D4C957F2D) >> 33 & mask
    while True:
        tile = field.slots[slot]
        if tile == 0 or (field.keys[tile, 0] == x and field.keys[tile, 1] == y):
            return slot
        slot = (slot + 1) & mask


@routine
def _tile_at(field: Field, x: int, y: int) -> int:
    """The tile with this key, made if need be; 0 when there is no room."""
    slot = _slot(field, x, y)
    if field.slots[slot]:
        return int(field.slots[slot])
    tile: int = field.counters[USED]
    if tile == len(field.keys):
        field.counters[FULL] = 1
        return 0
    field.counters[USED] += 1
    field.slots[slot] = tile
    field.keys[tile, 0], field.keys[tile, 1] = x, y
    for way in range(9):
        other = field.slots[_slot(field, x + way % 3 - 1, y + way // 3 - 1)]
        field.around[tile, way] = other
        field.around[other, 8 - way] = tile
    board = field.board
    left, top, right, bottom = (
        board[0] >> LEVEL,
        board[1] >> LEVEL,
        board[2] >> LEVEL,
        board[3] >> LEVEL,
    )
    if not (left < x < right and top < y < bottom):
        field.place[tile] = BORDER if left <= x <= right and top <= y <= bottom else OUTSIDE
    return tile


@inline
def _reach(top: np.uint64, anywhere: np.uint64, bottom: np.uint64) -> int:
    """Which tiles of the neighbourhood some cells touch, given their rows ORed together."""
    return _reach_of_row(top) | _reach_of_row(anywhere) << 3 | _reach_of_row(bottom) << 6


@inline
def _reach_of_row(row: np.uint64) -> int:
    bits = int(np.int64(row))
    return bits & 1 | (bits != 0) << 1 | (bits < 0) << 2


@inline
def _wake(field: Field, tile: int, reach: int) -> None:
    missing = 0
    for way in range(9):
        other = np.uint32(field.around[tile, way])
        field.awake[other] |= reach >> way & 1
        missing |= (other == 0) << way
    for way in range(9 if reach & missing else 0):
        if (reach & missing) >> way & 1:
            x, y = field.keys[tile, 0] + way % 3 - 1, field.keys[tile, 1] + way // 3 - 1
            field.awake[_tile_at(field, x, y)] = 1


@inline
def _step_tile(field: Field, tile: int, turn: int) -> int:
    """Write a tile's next generation, and say how far its changes reach."""
    source, target = field.rows[turn], field.rows[1 - turn, tile]
    return call(field.steppers[turn], source, target, field.around[tile], field.entries)


@inline
def _live_cells(field: Field, rows: Words, at: int) -> np.uint64:
    cells: np.uint64 = rows[at]
    for plane in range(1, field.live_planes):
        cells |= rows[plane * SIDE + at]
    return cells


@inline
def _row_at(place: int) -> int:
    return (place & TILE_LANES - 1) * _BAND + place // TILE_LANES


@inline
def _place_of(row: int) -> int:
    return (row & _BAND - 1) * TILE_LANES + row // _BAND


@inline
def _columns(start: int, end: int) -> np.uint64:
    """The bits from `start` to `end` inclusive, both within a word."""
    return np.uint64(-1 << start) & ~np.uint64(-2 << end)


@inline
def _clipped(field: Field, tile: int, rect: Ints) -> tuple[int, int, int, int]:
    """A rectangle in a tile's own coordinates, cut to the tile."""
    x, y = field.keys[tile, 0] << LEVEL, field.keys[tile, 1] << LEVEL
    left, top = max(rect[0], x) - x, max(rect[1], y) - y
    return left, top, min(rect[2], x + _LAST) - x, min(rect[3], y + _LAST) - y


@inline
def _step_border_tile(field: Field, tile: int, turn: int) -> int:
    """As `_step_tile`, keeping what lies off the board and passing changes through the seams."""
    target = field.rows[1 - turn, tile]
    for at in range(len(target)):
        field.changes[at] = target[at]
    _step_tile(field, tile, turn)
    reach = 0
    for plane in range(0, len(target), SIDE):
        reach |= _mend_plane(field, tile, 1 - turn, plane)
    if field.live_planes:
        left, top, right, bottom = _clipped(field, tile, field.board)
        count = 0
        for row in range(top, bottom + 1):
            count += bit_count(_live_cells(field, target, _place_of(row)) & _columns(left, right))
        field.live[1 - turn, tile] = count
    return reach


@inline
def _mend_plane(field: Field, tile: int, turn: int, plane: int) -> int:
    """For the plane that starts at this word. The scratch space has its old rows."""
    target, changes = field.rows[turn, tile, plane:], field.changes[plane:]
    left, top, right, bottom = _clipped(field, tile, field.board)
    inside, anywhere = _columns(left, right), np.uint64(0)
    for at in range(SIDE):
        old, row = changes[at], _row_at(at)
        changed = (old ^ target[at]) & inside * np.uint64((top <= row) & (row <= bottom))
        changes[at], target[at] = changed, old ^ changed
        anywhere |= changed
    if anywhere:
        _pass_through_seams(field, tile, turn, plane, anywhere)
    return _reach(changes[0], anywhere, changes[_LAST])


@routine
def _pass_through_seams(field: Field, tile: int, turn: int, plane: int, columns: np.uint64) -> None:
    for seam in range(len(field.seams)):
        left, top, right, bottom = _clipped(field, tile, field.seams[seam])
        if left <= right and top <= bottom and columns & _columns(left, right):
            _pass_through(field, tile, turn, plane, field.seams[seam])


@inline
def _pass_through(field: Field, tile: int, turn: int, plane: int, seam: Ints) -> None:
    """Flip the copy, off the board, of each changed cell on a seam."""
    changes = field.changes[plane:]
    left, top, right, bottom = _clipped(field, tile, seam)
    one, none = np.uint64(1), np.uint64(0)
    changed = changes[_place_of(top)] & _columns(left, right) if left < right else none
    for row in range(top, top if left < right else bottom + 1):
        changed |= (changes[_place_of(row)] >> np.uint64(left) & one) << np.uint64(row)
    copy = 0
    while changed:
        x, y = (lowest_bit(changed), top) if left < right else (left, lowest_bit(changed))
        changed &= changed - one
        x, y = field.keys[tile, 0] * SIDE + x, field.keys[tile, 1] * SIDE + y
        x, y = seam[4] * x + seam[5] * y + seam[8], seam[6] * x + seam[7] * y + seam[9]
        if not copy or field.keys[copy, 0] != x >> LEVEL or field.keys[copy, 1] != y >> LEVEL:
            copy = _tile_at(field, x >> LEVEL, y >> LEVEL)
        if copy:
            bit, row = one << np.uint64(x & _LAST), y & _LAST
            field.rows[turn, copy, plane + _place_of(row)] ^= bit
            field.stirred[copy] |= _reach(
                bit if row == 0 else none, bit, bit if row == _LAST else none
            )


@kernel
def populate(field: Field, keys: Annotated[Ints, 2]) -> None:
    """Add the tiles already in buffer 0, their copies past seams, and the neighbours they touch."""
    for at in range(len(keys)):
        _tile_at(field, keys[at, 0], keys[at, 1])
    for tile in range(1, len(keys) + 1):
        if field.place[tile] == BORDER:
            for at in range(len(field.changes)):
                field.changes[at] = field.rows[0, tile, at]
            for plane in range(0, len(field.changes), SIDE):
                _pass_through_seams(field, tile, 0, plane, ~np.uint64(0))
    for tile in range(1, field.counters[USED]):
        for plane in range(0, field.rows.shape[2], SIDE):
            rows, anywhere = field.rows[0, tile, plane:], np.uint64(0)
            for at in range(SIDE):
                anywhere |= rows[at]
            _wake(field, tile, _reach(rows[0], anywhere, rows[_LAST]))
    field.counters[AWAKE] = field.counters[USED]


@kernel
def sweep(field: Field, step: int, first: int, last: int) -> None:
    """Step the awake inner tiles in a range. Threads may sweep different ranges at once."""
    for tile in range(first, last):
        if field.awake[tile] and field.place[tile] == INNER:
            field.stirred[tile] = _step_tile(field, tile, step & 1)
            if field.live_planes:
                rows, count = field.rows[1 - (step & 1), tile], 0
                for at in range(SIDE):
                    count += bit_count(_live_cells(field, rows, at))
                field.live[1 - (step & 1), tile] = count


@kernel
def finish(field: Field, step: int) -> None:
    """Step the border tiles, then decide which tiles are awake for the next step."""
    for tile in range(1, field.counters[USED]):
        if field.awake[tile] and field.place[tile] == BORDER:
            reach = _step_border_tile(field, tile, step & 1)
            field.stirred[tile] |= reach
        # The first step had no true generation before last to compare with.
        field.awake[tile] = step == 0
    stirred = 0
    for tile in range(1, field.counters[USED]):
        if field.stirred[tile]:
            _wake(field, tile, int(field.stirred[tile]))
            field.stirred[tile] = 0
            stirred += 1
    field.counters[AWAKE] = stirred + (step == 0)


@kernel
def run(field: Field, populations: Ints, step: int, last_step: int) -> int:
    """Step until `last_step`, or until all sleep or room runs out; return the steps now done."""
    while step < last_step and field.counters[AWAKE]:
        sweep(field, step, 1, field.counters[USED])
        finish(field, step)
        if field.counters[FULL]:
            break
        if field.live_planes:
            populations[step] = 0
            for tile in range(1, field.counters[USED]):
                populations[step] += field.live[1 - (step & 1), tile]
        step += 1
    return step
