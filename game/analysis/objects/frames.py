"""Every generation of a small pattern, without an engine's cost for each call.

Each plane of the pattern is one Python integer: row after row, `stride` bits to a row, with the
top-left cell as the lowest bit. A neighbour is then a shift, and the rule's gates step every cell
at once in about ten microseconds. Nothing has to be compiled.
"""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from game.analysis.fate.living import later
from game.analysis.objects.cells import box_of, cells_of, stored
from game.model import monitor
from game.model.board import Board
from game.model.engines.circuit import circuit_for
from game.model.geometry import Ints, Rect
from game.model.rules.family import Family
from game.model.rules.rule import Rule

_MARGIN = 16
"""Empty cells on each side, which last for as many generations."""
_LARGEST_AREA = 1 << 19
"""Past this, the engines are quicker."""


class Frame(NamedTuple):
    population: int
    cells: Callable[[], Ints]
    """Listing them costs more than a step, so it is done only when asked for."""


def frames_after(cells: Ints, rule: Rule, generation: int) -> Iterator[Frame]:
    """The generations that follow some cells, for ever."""
    family = rule.family
    while len(cells) and family.has_gates and not (family.has_marks or rule.edges.bounded):
        monitor.report(0)
        area = box_of(cells).grown(_MARGIN)
        if area.width * area.height > _LARGEST_AREA:
            break
        planes = _packed(cells, area, family.planes)
        for _ in range(_MARGIN):
            planes, generation = _stepped(planes, area.width, family, generation), generation + 1
            yield Frame(reduce(or_, planes).bit_count(), partial(_unpacked, planes, area))
        cells = _unpacked(planes, area)
    board = Board(stored(cells), rule, generation)
    while True:
        monitor.report(0)
        board = later(board, 1)
        yield Frame(board.population, partial(cells_of, board))


def _stepped(planes: list[int], stride: int, family: Family, generation: int) -> list[int]:
    circuit, alive = circuit_for(family.tables_from(generation)[0]), family.sensed(planes)[0]
    row = circuit.prepare(alive << 1, alive, alive >> 1)
    above, below = tuple(part << stride for part in row), tuple(part >> stride for part in row)
    return family.successor(planes, circuit.successor(above, row, below), [])


def _packed(cells: Ints, area: Rect, planes: int) -> list[int]:
    states = np.zeros(area.width * area.height, np.uint8)
    places = (cells[:, 1] - area.top) * area.width + (cells[:, 0] - area.left)
    states[places] = cells[:, 2] if planes > 1 else 1
    digits = (np.packbits(states & 1 << plane, bitorder="little") for plane in range(planes))
    return [int.from_bytes(plane.tobytes(), "little") for plane in digits]


def _unpacked(planes: list[int], area: Rect) -> Ints:
    size = max(planes).bit_length() // 8 + 1
    digits = [
        np.unpackbits(np.frombuffer(plane.to_bytes(size, "little"), np.uint8), bitorder="little")
        for plane in planes
    ]
    (places,) = reduce(or_, digits).view(bool).nonzero()
    cells = np.empty((len(places), 2 + (len(planes) > 1)), np.int64)
    ys = places // area.width
    cells[:, 0], cells[:, 1] = places - ys * area.width + area.left, ys + area.top
    if len(planes) > 1:
        cells[:, 2] = sum(digit[places] << plane for plane, digit in enumerate(digits))
    return cells
