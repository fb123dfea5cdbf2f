import itertools
import pickle
import subprocess
import sys

import numpy as np
import pytest

import game
from game import Board, Rule
from game.model.cells.quadtree import Quadtree
from game.model.cells.tiles import Tiles
from game.model.geometry import Rect
from game.model.soup import Soup
from tests.oracle import GLIDER, cells_of, moved, picture


def test_the_documented_api():
    board = Board.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], rule="B3/S23")
    later = board.advance(100)
    assert (later.generation, later.population, later.bounds) == (100, 5, (25, 25, 27, 27))
    assert cells_of(later) == moved(GLIDER, 25, 25)
    assert later.to_array().tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert cells_of(board) == GLIDER


def test_importing_the_api_loads_neither_pygame_nor_numba():
    program = "import sys, game; game.parse('3o!').advance(9); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pygame", "numba"} & set(loaded)


@pytest.mark.parametrize(
    ("make", "value"),
    [
        (Board.from_array, [list(".O.")]),
        (Board.from_array, [1, 1]),
        (Board.from_cells, [(1, 2, 3)] * 2),
        (Board.from_cells, [(0.5, 1)]),
        (Board.from_array, [[1, 1], [1]]),
        (Board.from_array, [[1, np.nan]]),
        (Board.from_array, [[1, None]]),
        (Board.from_cells, [(1, 2), (3,)]),
        (Board.from_cells, [("1", "2")]),
        (Board.from_cells, [(np.inf, 0)]),
        (Board.from_cells, [(2**70, 0)]),
        (Board.from_cells, [(10**400, 0)]),
        (Board.from_array, [[1j]]),
    ],
)
def test_arrays_that_are_not_cells_are_refused(make, value):
    with pytest.raises(game.PatternError):
        make(value)


@pytest.mark.parametrize("collect", [set, iter, tuple])
def test_cells_may_come_in_any_collection(collect):
    assert cells_of(Board.from_cells(collect(GLIDER))) == GLIDER


def test_far_cells_in_an_array_of_objects_stay_exact():
    assert cells_of(Board.from_cells(np.array([(2**60 + 1, 0)], object))) == {(2**60 + 1, 0)}


def test_far_cells_beside_a_float_stay_exact():
    assert cells_of(Board.from_cells([(2**60 + 1, 2.0)])) == {(2**60 + 1, 2)}


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: Board().advance(1.5), "generations"),
        (lambda: Board().advance_while_alive("9"), "generations"),
        (lambda: Board().advance(1, None), "engine"),
        (lambda: Board().generations(0.5), "step"),
        (lambda: Board().moved(1, "2"), "dy"),
        (lambda: Board().turned(None), "quarters"),
        (lambda: Board().with_rule(323), "rule"),
        (lambda: Board().is_alive((1, 2, 3)), "point"),
        (lambda: Board().within("all"), "rect"),
        (lambda: Board().plus([(0, 0)]), "cells"),
        (lambda: Board().same_cells(None), "other"),
        (lambda: Board([[1]]), "cells"),
        (lambda: Board(comments="one"), "comments"),
        (lambda: Board(name=3), "name"),
        (lambda: Rule.parse(None), "rule"),
        (lambda: Board().rule.on("T9"), "edges"),
        (lambda: game.set_memory_budget("1G"), "size"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, name):
    with pytest.raises(game.PatternError, match=f"^{name} must be") as caught:
        call()
    assert isinstance(caught.value, TypeError)


def test_generations_are_lazy_and_start_with_the_board():
    boards = itertools.islice(Board.from_cells(GLIDER).generations(4), 3)
    assert list(map(cells_of, boards)) == [moved(GLIDER, step, step) for step in range(3)]


def test_moving_turning_and_combining():
    board = Board.from_cells(picture("OOO O..", 5, 7))
    assert cells_of(board.moved(-5, 1)) == picture("OOO O..", 0, 8)
    assert cells_of(board.turned()) == picture("OO .O .O", 5, 7)
    assert cells_of(board.flipped()) == picture("OOO ..O", 5, 7)
    assert board.turned().turned(3) == board.turned(-1).turned() == board
    assert cells_of(board | board.flipped()) == picture("OOO O.O", 5, 7)
    assert cells_of(board - board.flipped()) == {(5, 8)}


def test_a_bounded_board_turns_about_its_middle_and_a_torus_wraps():
    board = Board.from_cells([(-2, -2)], "Life:T4,4")
    assert [cells_of(board.turned(n)) for n in (1, 2, 3)] == [{(1, -2)}, {(1, 1)}, {(-2, 1)}]
    assert cells_of(board.moved(-1, 9)) == {(1, -1)}
    with pytest.warns(game.PatternWarning, match="dropped: 1"):
        assert board.with_rule("Life:P4,4").moved(-1, 0).is_empty


def test_a_hexagonal_board_turns_in_sixths_and_still_runs_the_same():
    board = Board.from_cells(picture("OO.O .OO. O..O .O.O"), "B2/S34H")
    assert board.turned(6) == board != board.turned(4)
    for change in Board.turned, Board.flipped:
        expected = change(board.advance(3)).to_array()
        assert expected.any()
        assert np.array_equal(change(board).advance(3).to_array(), expected)


@pytest.mark.parametrize("kind", [Tiles.to_tiles, Quadtree.holding])
def test_boards_pickle(kind):
    board = Board.from_cells(GLIDER, "B36/S23:T9,9").advance(3)
    board = board.with_cells(kind(board.store))
    copy = pickle.loads(pickle.dumps(board))
    assert (copy, hash(copy), copy.advance(2)) == (board, hash(board), board.advance(2))


def test_a_memory_budget_is_positive():
    with pytest.raises(game.PatternError, match="at least 1 byte"):
        game.set_memory_budget(-1)


def test_an_empty_board():
    board = Board.from_array([]).advance(10**30)
    assert (board.population, board.bounds, board.generation) == (0, None, 10**30)
    assert board.cells().shape == (0, 2)


def test_a_board_cannot_be_changed_through_its_arrays():
    array = np.ones((2, 2))
    board = Board.from_array(array)
    array[0, 0] = board.cells()[0, 0] = board.to_array()[0, 0] = 0
    assert board.population == 4
    with pytest.raises(ValueError, match="read-only"):
        board.store.rows[0] = 0


def test_a_row_of_four_becomes_a_beehive_at_generation_two():
    board = Board.from_array([[1, 1, 1, 1]]).advance(2)
    assert cells_of(board) == picture(".OO. O..O .OO.", top=-1)


def test_an_array_is_centred_on_a_bounded_board():
    assert Board.from_array(np.ones((3, 4)), "B3/S23:P4,3").bounds == (-2, -1, 1, 1)


def test_cells_off_the_board_are_dropped_and_counted():
    with pytest.warns(game.PatternWarning, match="dropped: 2"):
        board = Board.from_cells([(0, 0), (5, 0), (0, -6)], "B3/S23:T10,10")
    assert cells_of(board) == {(0, 0)}


def test_extinction_is_found_exactly_however_far_the_run():
    diehard = Board.from_cells(list(picture("......O. OO...... .O...OOO")))
    assert diehard.advance_while_alive(10**9).generation == 130
    assert diehard.advance_while_alive(129).population == 2


@pytest.mark.parametrize(("arguments", "cause"), [((-1,), "backwards"), ((1, "magic"), "magic")])
def test_bad_runs_are_refused(arguments, cause):
    with pytest.raises(game.PatternError, match=cause):
        Board().advance(*arguments)


@pytest.mark.parametrize(("amount", "count"), [("100", 100), ("50%", 450), ("900", 900), ("0", 0)])
def test_a_soup_has_the_exact_count_and_follows_its_seed(amount, count):
    area = Rect.sized(-15, -15, 30, 30)
    cells = Soup.parse(amount).scatter(area, seed=1)
    assert cells.population == cells.within(area).population == count
    assert cells == Soup.parse(amount).scatter(area, seed=1)
    assert count in (0, 900) or cells != Soup.parse(amount).scatter(area, seed=2)


@pytest.mark.parametrize("amount", ["901", "101%", "-1", "nan%", "lots", ""])
def test_impossible_soups_are_refused(amount):
    with pytest.raises(game.PatternError):
        Soup.parse(amount).scatter(Rect.sized(0, 0, 30, 30))


@pytest.mark.parametrize("edges", ["P7,6", "T7,6", "T7+2,6", "K7*,6", "C7,6", "S6"])
def test_what_is_seen_past_an_edge_is_the_cell_that_is_joined_to_it(edges):
    states = np.random.default_rng(1).integers(0, 5, (6, 6 if edges == "S6" else 7))
    board = Board.from_array(states, f"345/2/5:{edges}")
    frame = board.rule.edges.rect.grown(1)
    for (y, x), state in np.ndenumerate(board.seen(frame)):
        source = board.rule.edges.source((frame.left + x, frame.top + y))
        assert state == (board.state_at(source) if source else 0)
