"""Grids, lists and coordinates, as people's own programs and spreadsheets write them."""

import csv
import io
import json
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Board, PatternError
from tests.oracle import GLIDER, cells_of, moved, picture

ROWS = [[0, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 1, 1, 1, 0]]
SHOWN = moved(GLIDER, 1, 1)
MARKS = "-X", "_#", ".1", "0x", "□■", "░█", "-O", ".+", "·●", "FT"
WORDS = ("", "+"), ("FALSE", "TRUE"), ("dead", "alive")
PAIRS = sorted(moved(GLIDER, 10, 20), key=lambda cell: cell[::-1])


def drawn(dead="0", live="1", gap="", rows=ROWS, form="{}"):
    return "".join(form.format(gap.join((dead, live)[c] for c in row)) + "\n" for row in rows)


def listed(form, gap="\n"):
    return gap.join(form.format(x=x, y=y) for x, y in PAIRS)


def read(text):
    with warnings.catch_warnings(record=True) as notices:
        warnings.simplefilter("always")
        board = game.parse(text)
    return board, " | ".join(str(notice.message) for notice in notices)


def saved_by_numpy(array, **options):
    np.savetxt(file := io.StringIO(), array, **options)
    return file.getvalue()


def saved_as_csv(rows, **options):
    csv.writer(file := io.StringIO(), **options).writerows(rows)
    return file.getvalue()


WRITERS = {
    "bare": lambda rows: drawn(rows=rows),
    "spaces": lambda rows: drawn(gap=" ", rows=rows, form="{} "),
    "commas": lambda rows: drawn(gap=", ", rows=rows, form="{},"),
    "semicolons": lambda rows: drawn(gap=";", rows=rows),
    "tabs": lambda rows: drawn(gap="\t", rows=rows),
    "quoted": lambda rows: saved_as_csv(rows, quoting=csv.QUOTE_ALL),
    "double spaced": lambda rows: saved_as_csv(rows, lineterminator="\r\r\n"),
    "empty cells": lambda rows: drawn("", "1", ",", rows),
    "pasted cells": lambda rows: drawn("", "1", "\t", rows),
    "sizes": lambda rows: f"{len(rows)} {len(rows[0])}\n" + drawn(gap=" ", rows=rows),
    "sizes, bare": lambda rows: f"{len(rows[0])},{len(rows)}\n" + drawn(rows=rows),
    "sizes on two lines": lambda rows: f"{len(rows)}\n{len(rows[0])}\n" + drawn(rows=rows),
    "title and sizes": lambda rows: (
        f"Mine\n{len(rows)}x{len(rows[0])}\n" + drawn("-", "*", "", rows)
    ),
    "json": json.dumps,
    "indented json": lambda rows: json.dumps({"size": [9, 9], "grid": rows}, indent=2),
    "json of booleans": lambda rows: json.dumps(np.array(rows, bool).tolist()),
    "json of strings": lambda rows: json.dumps(drawn(".", "■", rows=rows).split()),
    "python": lambda rows: f"board = {rows}",
    "tuples": lambda rows: repr(tuple(map(tuple, rows))),
    "a list on each line": lambda rows: "\n".join(map(str, rows)),
    "numpy": lambda rows: str(np.array(rows, float)),
    "numpy's booleans": lambda rows: str(np.array(rows, bool)),
    "numpy's repr": lambda rows: repr(np.array(rows, np.uint8)),
    "numpy's scalars": lambda rows: repr([list(row) for row in np.array(rows)]),
    "a list of arrays": lambda rows: repr(list(np.array(rows, np.uint8))),
    "savetxt": lambda rows: saved_by_numpy(rows, header="mine"),
    "savetxt with commas": lambda rows: saved_by_numpy(rows, delimiter=","),
    "c": lambda rows: "int grid[9][9] = " + str(rows).replace("[", "{").replace("]", "}") + ";",
}


@st.composite
def grids(draw):
    width, height = draw(st.integers(3, 20)), draw(st.integers(3, 11))
    rows = np.random.default_rng(draw(st.integers(0, 2**32))).random((height, width))
    rows = (rows < draw(st.sampled_from([0.05, 0.5, 0.95]))).astype(int)
    rows[1, :2] = 0, 1
    return rows.tolist()


@given(grids())
def test_a_grid_is_the_same_however_it_is_written(rows):
    cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell}
    for name, write in WRITERS.items():
        board, notices = read(write(rows))
        assert (cells_of(board), notices) == (cells, ""), name


@pytest.mark.parametrize(
    "text",
    [
        *(drawn(*pair, gap) for pair in MARKS for gap in ("", " ", ",")),
        *(drawn(*pair, gap) for pair in WORDS for gap in "\t;"),
        drawn("0,0", "1,0", ";"),
        drawn("0", "255", " "),
        drawn("\uff10", "\uff11", "，"),
        drawn("[ ]", "[X]"),
        "+---+---+\n" + drawn(" ", "#", " | ", form="| {} |\n+---+---+"),
        "=====\n" + drawn(gap=" ") + "-------------\n",
        "P1\n# by me\n5 4\n" + drawn(gap=" "),
        "Generation 1:\n4 5\n" + drawn(".", "*"),
        "x = 5, y = 4\n" + drawn(),
        "rows=4\ncols=5\n" + drawn() + "Population: 5",
        "# A glider\n" + drawn(".", "#"),
        "[Glider]\n" + drawn(),
        "20\n4 5\n" + drawn("-", "1"),
        "edges,wrap\n" + drawn(gap=","),
        '"Mine","",""\n"","",""\n"by me","",""\n' + drawn('""', '"1"', ","),
        "x = 5, y = 4\n" + drawn(".", "*"),
        f"x = 5, y = 4\nboard = {ROWS}",
        "Toad\n" + drawn(".", "#"),
        "4 5 100\n" + drawn(gap=" "),
        "4,5,,,\n" + drawn(gap=","),
        "sep=;\n" + drawn(gap=";"),
        "0,1,2,3,4\n" + drawn(gap=","),
        ",0,1,2,3,4\n" + drawn(gap=",", form="@,{}").replace("@", "{}").format(0, 1, 2, 3),
        "  A B C D E\n" + drawn(".", "X", " ", form="@ {}").replace("@", "{}").format(1, 2, 3, 4),
        drawn(gap=",", form="{};"),
        "```python\ngrid = np.array([  # mine\n" + drawn(gap=", ", form="    [{}],") + "])\n```",
        "A = [" + drawn(gap=" ", form="{};") + "]",
        json.dumps({"width": 5, "cells": np.ravel(ROWS).tolist()}),
        json.dumps([[{"alive": bool(cell)} for cell in row] for row in ROWS]),
        repr([[" X"[cell] for cell in row] for row in ROWS]),
    ],
)
def test_grids_with_only_one_reading(text):
    board, notices = read(text)
    assert (cells_of(board), notices) == (SHOWN, "")


@pytest.mark.parametrize(
    ("text", "cells", "notice"),
    [
        (drawn("O", "X"), SHOWN, "“X” was read as alive and “O” as dead"),
        (drawn("o", "*", " "), SHOWN, "“*” was read as alive and “o” as dead"),
        (drawn("x", "X"), SHOWN, "“X” was read as alive and “x” as dead"),
        ("x,,\n,X,", picture("O. .O"), ""),
        (drawn("", "x", "\t"), SHOWN, "a spreadsheet's cells"),
        ("! Mine\n..\n#.\n#.", picture(".. O. O."), "“#” was read as alive"),
        ("x = 3, y = 3\n\n", set(), "no closing"),
        (drawn(".", "0"), SHOWN, "“0” was read as alive"),
        (drawn("⬜", "⬛\ufe0f"), SHOWN, "“⬛” was read as alive"),
        (drawn("#", "*"), SHOWN, "“*” was read as alive"),
        (drawn(" ", "#", form="|{}|"), GLIDER, ""),
        ("Mine\n3\n4\n\n X\n  X\nXXX\n ", GLIDER, ""),
        (" # \n  #\n###", GLIDER, ""),
        ("  #  \n    #\n# # #", GLIDER, "every second space"),
        ("O O O", picture("O.O.O"), "each space was read as a dead cell"),
        ("OX O\n  X", picture("OO.O ..O"), ""),
        ("O.X\n.X.", picture("O.O .O."), ""),
        ("\tO\n\t O", picture("O. .O"), ""),
        ("0 3 0\n0 0 1\n7 2 9", GLIDER, "every number above 0"),
        ("-1 1 -1\n-1 -1 1\n1 1 1", GLIDER, "every number above 0"),
        ("010\n001\n\n111", GLIDER, "blank lines"),
        (",1,\n,,1\n\n1,1,1", GLIDER, "passed over"),
        ("\t1\n\n1\t1", picture(".O .. OO"), "read as dead rows"),
        (",oops,\n,1,\n,,1\n1,1,1", GLIDER, "“,oops,” was read as words"),
        ("01\n001\n111", GLIDER, "differ in length"),
        ("7 9\n010\n001\n111", GLIDER, "it is 3×3 cells"),
        ("10 10\n" + "0100000000\n" * 10, {(1, y) for y in range(10)}, ""),
        ("11\n11\n" + "01000000000\n" * 11, {(1, y) for y in range(11)}, ""),
        ("3 2\n0 1\n1 0\n1 1", picture(".O O. OO"), ""),
        ("1,1\n1,1", picture("OO OO"), ""),
        ("1\n1\n1", picture("O O O"), ""),
        ("0 1\n1 0\n1 1", picture(".O O. OO"), "read as rows of cells"),
        ("[(0, 0), (0, 1), (1, 0), (1, 1)]", picture("OO OO"), "read as x, y"),
        ("Step 0\n" + drawn() + "\nStep 1\n" + drawn("1", "0"), SHOWN, "first of 2"),
        (json.dumps([ROWS, ROWS[::-1], ROWS]), SHOWN, "first of 3"),
    ],
)
def test_a_reading_that_could_be_another_is_said(text, cells, notice):
    board, notices = read(text)
    assert cells_of(board) == cells
    assert notice in notices
    assert bool(notice) == bool(notices)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        *((listed(form), "x, y") for form in ("{x} {y}", "{x},{y}", "({x}, {y})", "[{x}, {y}],")),
        (listed("{x};{y};1"), "x, y"),
        (listed("{x},{y}", " "), "x, y"),
        (listed("({x},{y})", ", "), "x, y"),
        ("5\n" + listed("{x}\t{y}"), "x, y"),
        ("40 40\n5\n" + listed("{x} {y}"), "x, y"),
        (listed("{x} {y}") + "\n-1 -1", "the end of the list"),
        ("40 40\n" + listed("{x} {y}"), "40×40, was read as a size"),
        ("My glider\n# moves down\n" + listed("{x} {y}"), "x, y"),
        (repr(set(PAIRS)), "x, y"),
        (json.dumps({"name": "a", "cells": PAIRS}), "x, y"),
        (json.dumps([f"{x},{y}" for x, y in PAIRS]), "x, y"),
        (saved_by_numpy(PAIRS), "x, y"),
        (str(np.array(PAIRS)), "x, y"),
        ("x,y\n" + listed("{x},{y}"), ""),
        (",x,y,note\n" + listed("7,{x},{y},fine"), ""),
        ("x,y\nNaN,3\n" + listed("{x},{y}"), "“NaN,3” was read as words"),
        (listed("({x}; {y})"), "x, y"),
        ("row,col\n" + listed("{y},{x}"), ""),
        ("x,y,alive\n3,3,0\n" + listed("{x},{y},1"), ""),
        (listed("x={x}, y={y}"), ""),
        (json.dumps([{"row": y, "col": x} for x, y in PAIRS]), ""),
    ],
)
def test_coordinates(text, notice):
    board, notices = read(text)
    assert cells_of(board) == set(PAIRS)
    assert notice in notices
    assert bool(notice) == bool(notices)


def test_the_words_around_a_grid_are_kept():
    board, _ = read("My glider,,,,\n# by Ann\nrule: B36/S23\n" + drawn(gap=",") + "The end")
    assert (board.name, board.comments) == ("My glider", ("by Ann", "The end"))
    assert str(board.rule) == "B36/S23"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0l000\n" + drawn(), "line 1: “l” does not belong"),
        (drawn(gap=",") + "0,0,what,0,0\n" + drawn(gap=","), "line 5: “what”"),
        ("0000\n0110\nand then\n0110", "line 3: “and then”"),
        (listed("{x} {y}") + "\n7\n8 9", "line 6: “7” is not an x and a y"),
        ("generation,population\n0,5\n1,5", "not of cells"),
        (str(np.eye(99)), "numpy left cells out"),
        (json.dumps(ROWS)[:-9], "cut short"),
        ("x,y\n,3\n4,5", "line 2: “,3” is not an x and a y"),
        ("2024", "not the start"),
        ("a lad\nand a dad", "not the start"),
        ("Chapter\n\n1\n\nIt was dark.", "not the start"),
        ('{"version": 1, "theme": "dark"}', "not the start"),
        ("[" * 10**5, "not the start"),
        (f"{2**70} 0\n1 5", "2\\^62"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_grid_is_refused_with_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        game.parse(text)


@pytest.mark.filterwarnings("ignore::game.PatternWarning")
@given(
    st.lists(st.sampled_from([*'01 25,;\t\n\n[](){}:="-.xX#|', "True", "x,y", "cols"]), max_size=40)
)
def test_any_text_gives_a_board_or_a_pattern_error(pieces):
    try:
        assert game.parse("".join(pieces)).generation == 0
    except PatternError as error:
        assert "\n" not in str(error)


@pytest.mark.filterwarnings("ignore:.*read as rows")
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=9))
def test_a_csv_holds_the_cells_as_numpy_and_lifepad_read_it(tmp_path, cells):
    board = Board.from_cells(list(cells))
    board = board.moved(-board.bounds.left, -board.bounds.top) if cells else board
    game.save(board, tmp_path / "a.csv")
    array = np.loadtxt(tmp_path / "a.csv", delimiter=",", ndmin=2)
    assert game.load(tmp_path / "a.csv") == Board.from_array(array) == board


def test_a_csv_is_the_whole_of_a_bounded_board(tmp_path):
    with pytest.warns(game.PatternWarning, match="the edges"):
        game.save(Board.from_array(ROWS, "B3/S23:T5,4"), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == drawn(gap=",")
