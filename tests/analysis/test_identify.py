import pytest

import game
from game import Board
from game.formats import rle
from game.library import classics
from tests.oracle import GLIDER, R_PENTOMINO, cells_of, moved, picture

BLOCK = picture("OO OO")


def classic(key):
    return next(entry for entry in classics() if entry.path.stem == key).board()


def identified(cells, rule="B3/S23", **options):
    return game.identify(Board.from_cells(list(cells), rule), **options)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("block", "Still life: it never changes"),
        ("pulsar", "Oscillator with period 3"),
        ("glider", "Spaceship with period 4, moving at c/4 diagonal"),
        ("lightweight-spaceship", "Spaceship with period 4, moving at c/2 orthogonal"),
        ("weekender", "Spaceship with period 7, moving at 2c/7 orthogonal"),
        ("gosper-glider-gun", "Gun with period 30"),
        ("diehard", "Dies at generation 130"),
        ("r-pentomino", "Settles at generation 1,103 with 116 cells"),
    ],
)
def test_known_values(key, words):
    assert str(game.identify(classic(key))) == words


def test_a_glider_has_a_direction():
    found = identified({(-x, y) for x, y in GLIDER})
    assert (found.kind, found.period, found.dx, found.dy) == ("spaceship", 4, -1, 1)


def test_a_steady_population_is_not_taken_for_settling():
    found = identified(GLIDER | moved(BLOCK, 100, 101))
    assert found.generation > 380


def test_gliders_on_course_to_collide_have_not_settled():
    oncoming = {(150 - x, 151 - y) for x, y in GLIDER}
    assert identified(GLIDER | oncoming).generation > 280


def test_a_glider_leaving_a_block_has_settled_from_the_start():
    found = identified(GLIDER | moved(BLOCK, -20, -20))
    assert (found.kind, found.generation, found.population) == ("settles", 0, 9)


def test_a_gun_that_will_hit_something_is_not_yet_a_gun():
    board = classic("gosper-glider-gun").plus(Board.from_cells(list(moved(BLOCK, 200, 186))).store)
    assert game.identify(board, 300).kind == "unknown"


def test_it_says_unknown_rather_than_guess():
    assert str(identified(R_PENTOMINO, limit=500)) == "Unknown after 500 generations"
    assert game.identify(classic("blinker-puffer-1"), 300).kind == "unknown"


def test_edges_count():
    assert identified(GLIDER, "B3/S23:P12,12").kind == "settles"
    across_the_edge = Board.from_cells(list(GLIDER), "B3/S23:T12,12").advance(16)
    assert game.identify(across_the_edge).fields() == game.identify(classic("glider")).fields()


@pytest.mark.parametrize(("key", "size"), [("glider", 8), ("lightweight-spaceship", 20)])
def test_a_ship_on_a_torus_is_the_same_wherever_it_is(key, size):
    board, expected = classic(key), game.identify(classic(key))
    board = game.parse(
        "".join(rle.write(board)).partition("\n")[2], lambda rule: game.Rule.parse(f"Life:T{size}")
    )
    for generation in range(2 * size):
        found = game.identify(board.advance(generation))
        assert (found.period, found.dx, found.dy) == (expected.period, expected.dx, expected.dy)


@pytest.mark.parametrize("drop", [15, 20, 30])
def test_guns_whose_streams_will_cross_are_not_called_a_gun_too_soon(drop):
    gun = cells_of(classic("gosper-glider-gun"))
    assert identified(gun | {(400 - x, y + drop) for x, y in gun}, limit=500).kind == "unknown"


def test_a_gun_may_have_several_streams_and_a_stray_glider():
    gun = cells_of(classic("gosper-glider-gun"))
    others = {(-9 - x, y) for x, y in gun} | {(x + 20, -20 - y) for x, y in GLIDER}
    assert str(identified(gun | others)) == "Gun with period 30"
