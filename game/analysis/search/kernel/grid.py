"""The fixed square of cells on which kernels run one soup, eight generations to a step.

It is cut into tiles of 48x48 cells. Two layers take turns, and only tiles near a change are awake,
so ash whose period divides eight costs nothing. A third, the envelope, gathers all that has lived.

A strip is a column of tiles. One row of it is bits 8 to 55 of a word, with x rising from the
lowest. The spare bytes are 0: the stepper fills them from the strips beside, and adds eight rows
above and below, to make a window of 64x64 whose margin goes wrong by a cell each generation.

Rows are grouped in bands of eight. A strip stores row 0 of every band, then row 1 of every band,
and so on. So eight words in a row are one vector that holds row v of each band of a window, and
the rows above those are simply vector v - 1.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.model.geometry import Ints
from game.model.native.kernels import inline, routine
from game.model.native.machine import bit_count, call, highest_bit, lowest_bit

STEP = BAND = 8
"""The generations in a step, which is also how far a step can reach, and the rows in a band."""
SIDE = 64 - 2 * STEP
TILES = 62
"""Along each side, so that a word has a bit for each. The outermost are never stepped."""
BANDS = TILES * SIDE // BAND + 22
"""The spare ones keep a window's rows from falling in the same sets of the processor's cache."""
STRIP = BAND * BANDS
LAYER = TILES * STRIP
ENVELOPE = 2 * LAYER
MIDDLE = TILES // 2 * SIDE + SIDE // 2
LARGEST = 60
"""The most cells along a side of anything that is copied off the grid, a row to a word."""
MOST_CELLS = 30_000
"""A soup that grows past this has exploded."""

NOW, CURRENT, POPULATION, WEST, EAST, DOWN, CALM = range(7)
"""The counters: steps done; where the current layer starts; its live cells; the first and last
strips ever awake; the rows of tiles ever awake, as bits; and a tile that may hold a spaceship."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, inclusive. One that holds nothing has left above right."""
Rows = Annotated[Ints, 2]

FAR = 1 << 30
_MIXER = 0x2545F4914F6CDD1D


class SoupGrid(NamedTuple):
    cells: Ints
    """By layer, strip of tiles, row within a band, and band. The third layer is the envelope."""
    populations: Ints
    """By strip, then tile."""
    awake: Ints
    """For each strip, a bit for each tile."""
    touched: Ints
    """Likewise, the tiles that have been awake during this soup."""
    counters: Ints

    @classmethod
    def empty(cls) -> "SoupGrid":
        sizes = 3 * LAYER, TILES * TILES, TILES, TILES, CALM + 1
        return cls(*(np.zeros(size, np.int64) for size in sizes))


@inline
def _word(strip: int, y: int) -> int:
    return strip * STRIP + (y & BAND - 1) * BANDS + (y >> 3)


@inline
def _tile_of(coordinate: int) -> int:
    return int(np.uint32(coordinate) // np.uint32(SIDE))


@inline
def _columns(strip: int, left: int, right: int) -> int:
    """The bits of a strip's words that lie from `left` to `right`."""
    first, last = max(left - strip * SIDE, 0), min(right - strip * SIDE, SIDE - 1)
    return ((2 << last) - (1 << first)) << STEP


@inline
def mixed(so_far: int, word: int) -> int:
    """A hash, one word further."""
    so_far = (so_far ^ word) * _MIXER
    return so_far ^ so_far >> 29 & (1 << 35) - 1


@inline
def grown(box: Box, margin: int) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


@inline
def moved(box: Box, dx: int, dy: int) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


@inline
def is_inside(box: Box) -> bool:
    return min(box[0], box[1]) >= 2 * SIDE and max(box[2], box[3]) < (TILES - 2) * SIDE


@inline
def touched_box(grid: SoupGrid) -> Box:
    down = grid.counters[DOWN]
    left, right = grid.counters[WEST] * SIDE, (grid.counters[EAST] + 1) * SIDE - 1
    return left, lowest_bit(down) * SIDE, right, (highest_bit(down) + 1) * SIDE - 1


@inline
def touched_strips(grid: SoupGrid) -> range:
    return range(grid.counters[WEST], grid.counters[EAST] + 1)


@routine
def clear(grid: SoupGrid) -> None:
    for strip in touched_strips(grid):
        tiles = grid.touched[strip]
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            grid.populations[strip * TILES + tile] = 0
            for layer in range(3):
                start = layer * LAYER + _word(strip, tile * SIDE)
                for row in range(BAND):
                    for band in range(SIDE // BAND):
                        grid.cells[np.uint64(start + row * BANDS + band)] = 0
        grid.touched[strip] = grid.awake[strip] = 0
    for counter in range(len(grid.counters)):
        grid.counters[counter] = 0
    grid.counters[WEST] = grid.counters[EAST] = TILES // 2


@inline
def _wake(grid: SoupGrid, strip: int, tiles: int) -> None:
    grid.awake[strip] = tiles
    if tiles:
        grid.touched[strip] |= tiles
        grid.counters[DOWN] |= tiles
        grid.counters[WEST] = min(grid.counters[WEST], strip)
        grid.counters[EAST] = max(grid.counters[EAST], strip)


@routine
def wake_around(grid: SoupGrid, box: Box) -> None:
    left, top, right, bottom = grown(box, STEP)
    tiles = (2 << _tile_of(bottom)) - (1 << _tile_of(top))
    for strip in range(_tile_of(left), _tile_of(right) + 1):
        _wake(grid, strip, grid.awake[strip] | tiles)


@inline
def wake_all(grid: SoupGrid) -> None:
    for strip in touched_strips(grid):
        grid.awake[strip] = grid.touched[strip]


@inline
def _reach(bands: int) -> int:
    """Which of the tile above, the tile and the tile below are near some changed bands."""
    return (bands >> 1 & 1) | (bands & 0xFF != 0) << 1 | (bands >> 4 & 4)


@routine
def step(grid: SoupGrid, stepper: int) -> bool:
    """Step the tiles that are awake, and say whether anything changed."""
    source = grid.counters[CURRENT]
    target = LAYER - source
    strips = touched_strips(grid)
    west = here = anywhere = growth = calm = 0
    for strip in strips:
        tiles, east = grid.awake[strip], 0
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            window, at = _word(strip, tile * SIDE - BAND), np.uint64(strip * TILES + tile)
            result = call(stepper, grid.cells, source + window, target + window, ENVELOPE + window)
            west |= _reach(result) << tile - 1
            here |= _reach(result >> 8) << tile - 1
            east |= _reach(result >> 16) << tile - 1
            gain = (result >> 24) - grid.populations[at]
            grid.populations[at] += gain
            growth += gain
            if (gain == 0) & (result & 0xFF00 != 0):
                calm = strip * TILES + tile
        _wake(grid, strip - 1, west)
        anywhere |= here
        west, here = here, east
    _wake(grid, strips.stop - 1, west)
    _wake(grid, strips.stop, here)
    grid.counters[NOW] += 1
    grid.counters[CURRENT] = target
    grid.counters[POPULATION] += growth
    grid.counters[CALM] = calm
    return anywhere != 0


@inline
def bounds(grid: SoupGrid, layer: int, box: Box) -> Box:
    """Of the live cells within a box."""
    left, top, right, bottom = FAR, FAR, -FAR, -FAR
    for strip in range(_tile_of(box[0]), _tile_of(box[2]) + 1):
        wanted, columns = _columns(strip, box[0], box[2]), 0
        for y in range(box[1], box[3] + 1):
            row = grid.cells[np.uint64(layer + _word(strip, y))] & wanted
            columns |= row
            top = min(top, y if row else FAR)
            bottom = max(bottom, y if row else -FAR)
        if columns:
            left = min(left, strip * SIDE - STEP + lowest_bit(columns))
            right = strip * SIDE - STEP + highest_bit(columns)
    return left, top, right, bottom


@routine
def island(grid: SoupGrid, layer: int, box: Box, gap: int, largest: int) -> Box:
    """A box grown until no other live cell is within `gap` of it; empty once past `largest`."""
    while max(box[2] - box[0], box[3] - box[1]) < largest:
        wider = bounds(grid, layer, grown(box, gap))
        if wider == box or wider[0] > wider[2]:
            return wider
        box = wider
    return FAR, FAR, -FAR, -FAR


@routine
def is_clear(grid: SoupGrid, box: Box) -> bool:
    """Whether no live cell is within a box, which may reach past the grid."""
    touched = touched_box(grid)
    left, top = max(box[0], touched[0]), max(box[1], touched[1])
    right, bottom = min(box[2], touched[2]), min(box[3], touched[3])
    nearby = 0
    for strip in range(_tile_of(left), _tile_of(right) + 1):
        for tile in range(_tile_of(top), _tile_of(bottom) + 1):
            nearby |= grid.populations[strip * TILES + tile]
    return not nearby or bounds(grid, grid.counters[CURRENT], (left, top, right, bottom))[0] == FAR


@inline
def first_cell(grid: SoupGrid, strip: int, top: int, bottom: int, unless: int) -> Box:
    """The box of the first live cell in some rows of a strip that is not in the layer `unless`."""
    for y in range(top, bottom + 1):
        at = _word(strip, y)
        row = grid.cells[np.uint64(grid.counters[CURRENT] + at)]
        row &= ~grid.cells[np.uint64(unless + at)] if unless >= 0 else -1
        if row:
            x = strip * SIDE - STEP + lowest_bit(row)
            return x, y, x, y
    return FAR, FAR, -FAR, -FAR


@inline
def copy(grid: SoupGrid, layer: int, box: Box, rows: Ints, start: int) -> int:
    """Write a box's rows, each with its left cell in the lowest bit; give their population."""
    population = 0
    for y in range(box[1], box[3] + 1):
        row = 0
        for strip in range(_tile_of(box[0]), _tile_of(box[2]) + 1):
            word = grid.cells[np.uint64(layer + _word(strip, y))]
            word &= _columns(strip, box[0], box[2])
            shift = strip * SIDE - STEP - box[0]
            row |= word << shift if shift > 0 else word >> -shift
        rows[np.uint64(start + y - box[1])] = row
        population += bit_count(row)
    return population


@inline
def erase(grid: SoupGrid, layer: int, box: Box) -> None:
    """The populations are left as they were."""
    for strip in range(_tile_of(box[0]), _tile_of(box[2]) + 1):
        kept = ~_columns(strip, box[0], box[2])
        for y in range(box[1], box[3] + 1):
            grid.cells[np.uint64(layer + _word(strip, y))] &= kept


@routine
def flip(grid: SoupGrid, box: Box, rows: Ints, start: int) -> None:
    """Flip the cells that `copy` wrote, which takes them off the grid or puts them back."""
    for y in range(box[1], box[3] + 1):
        row = rows[start + y - box[1]]
        while row:
            x = box[0] + lowest_bit(row)
            row &= row - 1
            strip = _tile_of(x)
            at, bit = grid.counters[CURRENT] + _word(strip, y), 1 << x - strip * SIDE + STEP
            grid.cells[at] ^= bit
            gain = 1 if grid.cells[at] & bit else -1
            grid.populations[strip * TILES + _tile_of(y)] += gain
            grid.counters[POPULATION] += gain
    wake_around(grid, box)


@inline
def sow(grid: SoupGrid, digests: Annotated[NDArray[np.uint8], 2], soup: int, places: Rows) -> None:
    """Put a soup on the middle tile of a clear grid. The first step will count its cells."""
    for place in range(len(places)):
        bit, x, y = places[place, 0], places[place, 1], places[place, 2]
        is_alive = digests[soup, np.uint64(bit >> 3)] >> 7 - (bit & 7) & 1
        grid.cells[np.uint64(_word(TILES // 2, MIDDLE + y))] |= is_alive << 32 + x
    wake_around(grid, (MIDDLE - 16, MIDDLE - 16, MIDDLE + 15, MIDDLE + 15))


@routine
def summary(grid: SoupGrid, layer: int) -> tuple[int, int]:
    """How many cells a layer has, and a hash of them."""
    population = digest = 0
    for strip in touched_strips(grid):
        tiles = grid.touched[strip]
        while tiles:
            start = _word(strip, lowest_bit(tiles) * SIDE)
            tiles &= tiles - 1
            for row in range(BAND):
                for at in range(start + row * BANDS, start + row * BANDS + SIDE // BAND):
                    word = grid.cells[np.uint64(layer + at)]
                    population += bit_count(word)
                    digest += mixed(mixed(0, word), at) if word else 0
    return population, digest
