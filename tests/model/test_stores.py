"""Both stores behave as a plain dictionary of states does."""

import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.model.cells import store
from game.model.cells.quadtree import DROP, Quadtree
from game.model.cells.tiles import Tiles
from game.model.geometry import HEXAGONAL, ORIENTATIONS, Rect
from tests import oracle
from tests.strategies import patches, places

either_store = pytest.mark.parametrize("kind", [Tiles.to_tiles, Quadtree.holding])
rects = st.builds(Rect.sized, places, places, st.integers(1, 150), st.integers(1, 150))


@st.composite
def coloured(draw):
    rng, highest = random.Random(0), draw(st.sampled_from([1, 2, 6, 255]))
    return {cell: rng.randint(1, highest) for cell in sorted(draw(patches()))}


def stored(cells, kind=Tiles.to_tiles):
    return kind(Tiles.from_states([(*cell, state) for cell, state in cells.items()]))


def unstored(cells):
    return {(x, y): state for x, y, state in cells.states().tolist()}


def only(cells, is_kept):
    return {cell: state for cell, state in cells.items() if is_kept(cell)}


@either_store
@settings(max_examples=30)
@given(coloured(), coloured(), rects, st.sampled_from([Tiles.to_tiles, Quadtree.holding]))
def test_set_operations(kind, first, second, rect, other_kind):
    cells, others = stored(first, kind), stored(second, other_kind)
    assert (cells.population, cells.bounds) == (len(first), oracle.bounds(first))
    assert unstored(cells | others) == first | second
    assert unstored(cells - others) == only(first, lambda cell: cell not in second)
    assert unstored(cells & others) == only(first, lambda cell: cell in second)
    assert unstored(cells.within(rect)) == only(first, rect.holds)
    assert unstored(cells.outside(rect)) == only(first, lambda cell: not rect.holds(cell))
    assert (cells == others) == (first == second)


@either_store
@settings(max_examples=20)
@given(coloured())
def test_changing_states(kind, states):
    cells = stored(states, kind)
    assert cells.highest_state == max(states.values(), default=0)
    assert unstored(cells.painted(5)) == dict.fromkeys(states, 5)
    thirds = cells.recoloured([state // 3 for state in range(256)])
    assert unstored(thirds) == {cell: state // 3 for cell, state in states.items() if state > 2}
    assert unstored(cells.with_planes(1)) == {c: 1 for c, state in states.items() if state % 2}
    assert cells.with_planes(8) == cells == store.from_arrays(cells.arrays())
    assert hash(cells.with_planes(8)) == hash(pickle.loads(pickle.dumps(cells)))
    assert (cells == cells.painted(7)) == (set(states.values()) <= {7})


@either_store
@given(coloured(), st.integers(0, 8) | st.integers(0, 45), st.integers(-40, 3), st.integers(-40, 3))
def test_a_statemap_shows_the_lowest_state_of_each_block(kind, cells, shrink, left, top):
    drop = DROP if shrink and kind is not Tiles.to_tiles else 0
    view, expected = Rect.sized(left, top, 90, 70), np.zeros((70, 90), int)
    for (x, y), state in sorted(cells.items(), key=lambda item: -item[1]):
        if view.holds((x >> shrink, y - drop >> shrink)):
            expected[(y - drop >> shrink) - top, (x >> shrink) - left] = state
    assert np.array_equal(stored(cells, kind).statemap(view, shrink), expected)
    assert np.array_equal(stored(cells, kind).bitmap(view, shrink), expected > 0)


@either_store
@given(coloured(), places, places, st.sampled_from([*ORIENTATIONS, HEXAGONAL.clockwise]))
def test_moving_and_turning(kind, cells, dx, dy, matrix):
    (a, b), (c, d) = matrix
    assert unstored(stored(cells, kind).moved(dx, dy)) == {
        (x + dx, y + dy): state for (x, y), state in cells.items()
    }
    assert unstored(stored(cells, kind).mapped(matrix, (dx, dy))) == {
        (a * x + b * y + dx, c * x + d * y + dy): state for (x, y), state in cells.items()
    }


@pytest.mark.parametrize("matrix", ORIENTATIONS)
def test_turning_whole_tiles(matrix):
    (a, b), (c, d) = matrix
    cells = {(x, y): 1 + (x * x + y) % 6 for x in range(-9, 70) for y in range(60, 67)}
    assert unstored(stored(cells).mapped(matrix, (5, -70))) == {
        (a * x + b * y + 5, c * x + d * y - 70): state for (x, y), state in cells.items()
    }


def test_runs_and_arrays_of_states():
    expected = {(x, -1): 5 for x in range(-70, 70)} | {(3, 0): 200}
    runs = np.array([(-70, -1, 140, 5), (0, 0, 3, 0), (3, 0, 1, 200)])
    array = np.zeros((2, 140), np.uint8)
    array[0], array[1, 73] = 5, 200
    assert unstored(Tiles.from_runs(*runs.T)) == expected
    assert unstored(Tiles.from_statemap(array, (-70, -1))) == expected
    assert unstored(Tiles.from_states([(1, 1, 1), (1, 1, 2)])) == {(1, 1): 2}
