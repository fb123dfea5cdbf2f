"""The @TREE section: a decision tree, written out one node on a line with the root last."""

import re

import numpy as np

from game.model import monitor
from game.model.geometry import Point
from game.model.messages import PatternError, Text, TooLarge, excerpt
from game.model.rules.family import Tree
from game.model.rules.tables.sections import RuleSection
from game.model.rules.tables.transitions import NE, NW, SE, SW, C, E, N, S, W, state_count

MAX_NODES = 500_000

_ORDERS = {"4": (N, W, E, S, C), "8": (NW, NE, SW, SE, N, W, E, S, C)}
_SETTING = re.compile(r"(num_states|num_neighbors|num_nodes)\s*=\s*(\S*)")
_NODE = re.compile(r"(?:[0-9]{1,9}+(?:\s++|$))++", re.ASCII)


def read_tree(section: RuleSection) -> tuple[Tree, tuple[Point, ...]]:
    """The tree, and the cells that a walk down it looks at."""
    settings: dict[str, str] = {}
    depths: list[int] = []
    rows: list[list[int]] = []
    number, states = section.line, 0
    for number, line in section.lines():
        if len(rows) % 256 == 255:
            monitor.report(0)
        if len(rows) >= MAX_NODES:
            raise TooLarge(Text("a tree has at most {count:,} nodes", count=MAX_NODES), number)
        try:
            if (setting := _SETTING.fullmatch(line)) and not rows:
                settings[setting[1]] = setting[2]
                states = state_count(setting[2]) if setting[1] == "num_states" else states
            elif len(settings) < 3 or settings["num_neighbors"] not in _ORDERS:
                raise PatternError(
                    Text("a tree starts with num_states, num_neighbors (4 or 8) and num_nodes")
                )
            else:
                depth, *children = _node(line, states, depths)
                depths.append(depth)
                rows.append(children)
        except PatternError as error:
            raise PatternError(error.cause, number) from None
    order = _ORDERS.get(settings.get("num_neighbors", ""), ())
    if settings.get("num_nodes") != str(len(rows)) or depths[-1:] != [len(order)]:
        raise PatternError(Text("the tree does not end with its root at num_nodes"), number)
    tree = np.array(rows, np.int32)
    inner = np.array(depths) > 1
    tree[inner] = len(rows) - 1 - tree[inner]
    return tree[::-1].copy(), order


def _node(line: str, states: int, depths: list[int]) -> list[int]:
    """Its depth and its children, which are states at depth 1 and otherwise one level down."""
    words = line.split(None, states + 1)
    if len(words) == states + 1 and _NODE.fullmatch(line):
        depth, *children = numbers = list(map(int, words))
        if depth == 1 and max(children) < states:
            return numbers
        if max(children) < len(depths) and {depths[child] for child in children} == {depth - 1}:
            return numbers
    raise PatternError(Text("“{text}” is not a node of this tree", text=excerpt(line)))
