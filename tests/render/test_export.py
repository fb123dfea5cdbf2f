import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageSequence

import game
from game import Board
from game.render.palette import AGE_INKS, COLOURS, Ink
from tests import oracle
from tests.oracle import GLIDER

on_a_board = Board.from_cells(list(GLIDER), "B3/S23:P30,20")


def cells_in(image, size, left, top):
    ys, xs = np.nonzero(np.array(image.convert("L"))[size // 2 :: size, size // 2 :: size] > 200)
    return set(zip(xs + left, ys + top, strict=True))


def test_a_png_shows_the_whole_of_a_bounded_board_at_generation_n(tmp_path):
    game.export(on_a_board, tmp_path / "a.png", generations=5, cell_size=10)
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (300, 200)
        assert cells_in(image, 10, -15, -10) == oracle.run(GLIDER, 5)


def test_a_gif_loops_through_every_generation_and_holds_the_whole_flight(tmp_path):
    game.export(Board.from_cells(list(GLIDER)), tmp_path / "a.gif", 8, cell_size=4, speed=5)
    with Image.open(tmp_path / "a.gif") as image:
        assert (image.info["loop"], image.info["duration"]) == (0, 200)
        frames = [cells_in(frame, 4, -1, -1) for frame in ImageSequence.Iterator(image)]
    assert frames == [oracle.run(GLIDER, generation) for generation in range(9)]


def test_a_csv_has_every_generation(tmp_path):
    game.export(Board.from_array([[1, 1, 1, 1]]), tmp_path / "a.csv", 2)
    assert (tmp_path / "a.csv").read_text() == "generation,population\n0,4\n1,6\n2,6\n"


@pytest.mark.parametrize("board", [on_a_board, Board.from_cells([(0, 0), (10**12, 10**12)])])
def test_a_notebook_gets_a_readable_picture(board):
    image = Image.open(io.BytesIO(board._repr_png_()))
    assert 500 <= image.width <= 2100
    assert image.convert("L").getextrema()[1] == 255


def test_a_size_too_large_is_refused_with_one_that_fits(tmp_path):
    with pytest.raises(game.PatternError, match="a cell size of 273 would fit"):
        game.export(on_a_board, tmp_path / "a.png", cell_size=5000)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "inks", [(Ink.DEAD, *AGE_INKS), (Ink.DEAD, Ink.ALIVE, Ink.BORN, Ink.DYING)]
)
def test_colours_differ_without_telling_red_from_green(inks):
    seen = [np.array([(red + green) / 2, blue]) for red, green, blue in map(COLOURS.get, inks)]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 70


def test_a_tube_has_a_margin_along_its_open_axis():
    picture = game.png(Board.from_cells(GLIDER, "B3/S23:T10,0"), cell_size=4)
    with Image.open(io.BytesIO(picture)) as image:
        assert image.size == (40, 20)
        assert cells_in(image, 4, -5, -1) == GLIDER


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.csv"])
def test_no_export_runs_backwards(tmp_path, name):
    with pytest.raises(game.PatternError, match="backwards"):
        game.export(on_a_board, tmp_path / name, -1)
    assert not (tmp_path / name).exists()
