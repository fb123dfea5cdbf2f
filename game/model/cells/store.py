"""The two ways of storing cells. They have the same methods, which `Tiles` describes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.model.cells.quadtree import Quadtree
from game.model.cells.tiles import Tiles

Store = Tiles | Quadtree
"""Immutable cells, each in a state from 1 to 255. It knows nothing of rules or of life.

Two stores are equal if they hold the same cells, whatever their kinds and planes. Tiles know
nothing of quadtrees, so an operator on one of each is the quadtree's work.
"""


def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> Store:
    """The reverse of a store's `arrays`."""
    if "keys" in arrays:
        return Tiles(arrays["keys"], arrays["rows"])
    return Quadtree(arrays["leaves"], tuple(np.split(arrays["quads"], arrays["ends"][:-1])))
