"""The neighbourhoods of wide-range rules, as square masks of weights."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from game.model.messages import PatternError, Text, excerpt
from game.model.rules.family import Weights

MAX_RANGE = 500
_MAX_RANGES = {"L": MAX_RANGE // 2, "G": 50}

_MASKS: dict[str, Callable[[Any, Any, int], Any]] = {
    "M": lambda x, y, r: np.maximum(abs(x), abs(y)) <= r,
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "+": lambda x, y, r: x * y == 0,
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x * y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x * y == 0) | (x == y),
    "3": lambda x, y, r: (x * y == 0) & (x + y < 0) | (x == y) & (x > 0),
    "L": lambda x, y, r: (abs(y) <= r) & (abs(x) <= 2 * r - np.maximum(y, ~y)),
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
}
"""The weight at each offset, for a range, by the character that follows N in a rule."""

_CUSTOM = re.compile(r"@([0-9A-F]+)([HL]?)")
_WEIGHTED = re.compile(r"W([0-9A-F]+)(?:,([0-9A-F]+))?([HL]?)")


class Shape(NamedTuple):
    weights: Weights
    """The middle one is 0, unless the neighbourhood has a weight of its own for it."""
    is_hexagonal: bool = False
    is_triangular: bool = False
    state_weights: tuple[int, ...] = ()


def read(code: str, radius: int) -> Shape:
    """From what follows N in a rule, in upper case."""
    most = _MAX_RANGES.get(code, MAX_RANGE)
    if not 1 <= radius <= most:
        raise PatternError(Text("its range must be from 1 to {most}", most=most))
    if code in _MASKS:
        reach = 2 * radius if code == "L" else radius
        ys, xs = np.ogrid[-reach : reach + 1, -reach : reach + 1]
        weights = _MASKS[code](xs, ys, radius).astype(np.int32)
        if code != "G":
            weights[reach, reach] = 0
        return Shape(weights, code in "HA3", code == "L")
    side = 2 * radius + 1
    if custom := _CUSTOM.fullmatch(code):
        return Shape(_custom(custom[1], side), custom[2] == "H", custom[2] == "L")
    if weighted := _WEIGHTED.fullmatch(code):
        digits, by_state, grid = weighted.groups("")
        state_weights = tuple(int(digit, 16) for digit in by_state)
        return Shape(_weighted(digits, side), grid == "H", grid == "L", state_weights)
    raise PatternError(Text("there is no neighbourhood N{code}", code=excerpt(code)))


def _custom(digits: str, side: int) -> Weights:
    """One bit for each cell but the middle one."""
    if len(digits) != side * side // 4:
        raise PatternError(Text("N@ needs {count:,} hexadecimal digits", count=side * side // 4))
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
    return np.insert(bits, len(bits) // 2, 0).reshape(side, side).astype(np.int32)


def _weighted(digits: str, side: int) -> Weights:
    """One or two digits for each cell, in which the top bit is a minus sign."""
    count = side * side
    if len(digits) not in (count, 2 * count):
        raise PatternError(
            Text(
                "NW needs {count:,} or {double:,} hexadecimal digits", count=count, double=2 * count
            )
        )
    pairs, sign = (digits, 128) if len(digits) > count else ("0" + "0".join(digits), 8)
    values = np.frombuffer(bytes.fromhex(pairs), np.uint8).astype(np.int32)
    return np.where(values < sign, values, sign - values).reshape(side, side)
