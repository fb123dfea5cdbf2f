"""Cells as one Python integer for each plane, and a rule as straight-line code that steps them.

An integer holds an area row after row, `stride` bits to a row, with the top-left cell as the lowest
bit. A neighbour is then a shift, and the rule's gates step every cell at once in a few
microseconds, with no machine code to wait for.
"""

from collections.abc import Callable
from functools import lru_cache, partialmethod, reduce
from operator import or_
from typing import Any

import numpy as np

from game.model.engines.circuit import circuit_for
from game.model.geometry import Ints, Rect
from game.model.rules.family import Family

Planes = tuple[int, ...]
Stepper = Callable[[Planes, int], Planes]
"""From planes and their stride to the next generation's."""


def packed(cells: Ints, area: Rect, planes: int) -> Planes:
    states = np.zeros(area.width * area.height, np.uint8)
    places = (cells[:, 1] - area.top) * area.width + (cells[:, 0] - area.left)
    states[places] = cells[:, 2] if planes > 1 else 1
    digits = (np.packbits(states & 1 << plane, bitorder="little") for plane in range(planes))
    return tuple(int.from_bytes(plane.tobytes(), "little") for plane in digits)


def unpacked(planes: Planes, area: Rect) -> Ints:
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


def mask(part: Rect, area: Rect) -> int:
    bits = np.zeros((area.height, area.width), bool)
    bits[part.slices(area)] = True
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


class _Wire:
    """Stands for an integer, and notes how it was made."""

    def __init__(self, template: str, *inputs: "_Wire") -> None:
        self.template, self.inputs = template, inputs

    def _made(self, template: str, *others: "_Wire") -> "_Wire":
        return _Wire(template, self, *others)

    __and__, __or__ = partialmethod(_made, "{} & {}"), partialmethod(_made, "{} | {}")
    __xor__, __invert__ = partialmethod(_made, "{} ^ {}"), partialmethod(_made, "~{}")
    __lshift__, __rshift__ = partialmethod(_made, "{} << {}"), partialmethod(_made, "{} >> {}")


@lru_cache(maxsize=16)
def stepper(family: Family, parity: int) -> Stepper:
    """The gates written out as Python, since walking through them would take most of the time."""
    planes = [_Wire(f"planes[{plane}]") for plane in range(family.planes)]
    circuit, alive = circuit_for(family.tables_from(parity)[0]), family.sensed(planes)[0]
    one, stride = _Wire("1"), _Wire("stride")
    row = circuit.prepare(alive << one, alive, alive >> one)
    above, below = tuple(part << stride for part in row), tuple(part >> stride for part in row)
    results = family.successor(planes, circuit.successor(above, row, below), [])
    names: dict[_Wire, str] = {}
    lines = ["def step(planes, stride):"]

    def name(wire: _Wire) -> str:
        if wire not in names:
            value = wire.template.format(*map(name, wire.inputs))
            names[wire] = f"w{len(names)}"
            lines.append(f"{names[wire]} = {value}")
        return names[wire]

    returned = f"return {', '.join(map(name, results))},"
    defined: dict[str, Any] = {}
    exec("\n    ".join([*lines, returned]), defined)
    step: Stepper = defined["step"]
    return step
