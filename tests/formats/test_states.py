"""Patterns with more than two states."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Board
from game.formats import saver
from game.formats.text import runs
from tests.oracle import cells_of

MCELL = "#MCell 4.20\n#GAME {}\n#RULE {}\n{}#D About\n#L .A$2.\n#L B$3C\n"
STATES = [[1, 0, 1], [2, 1, 2], [0, 2, 3], [1, 2, 3], [2, 2, 3]]


def spelled_out(body):
    """RLE's cells, one at a time."""
    x = y = 0
    for count, prefix, tag in re.findall(r"(\d*)([p-y]?)([A-X.$])", "".join(body.split())):
        for _ in range(int(count or 1)):
            if tag.isalpha():
                yield [x, y, 24 * " pqrstuvwxy".index(prefix or " ") + ord(tag) - 64]
            x, y = (0, y + 1) if tag == "$" else (x + 1, y)


def random_board(seed, rule):
    rng, states = random.Random(seed), game.Rule.parse(rule).states
    rows = []
    for _ in range(rng.randrange(40)):
        left, y, state = rng.randrange(-150, 150), rng.randrange(-70, 9), rng.randrange(1, states)
        rows += [(left + step, y, state) for step in range(rng.choice([1, 1, 2, 11, 130]))]
    return Board.from_states(rows, rule)


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@given(st.integers(), st.sampled_from(["/2/3", "LifeHistory", "LifeSuper", "//256", "WireWorld"]))
def test_every_state_is_kept(tmp_path, name, seed, rule):
    board = random_board(seed, rule)
    game.save(board, tmp_path / name)
    assert game.load(tmp_path / name) == board


@given(st.integers(), st.integers(5, 99))
def test_rle_is_read_and_written_as_defined_wherever_chunks_end(monkeypatch, seed, chunk):
    monkeypatch.setattr(runs, "_CHUNK", chunk)
    monkeypatch.setattr(runs, "_BATCH_WORDS", chunk)
    board = random_board(seed, "//256")
    left, top = (board.bounds or (0, 0))[:2]
    text = saver.as_text(board)
    assert list(spelled_out(text.split("\n", 2)[2])) == board.moved(-left, -top).states().tolist()
    assert game.parse(text) == board
    assert max(map(len, text.splitlines())) <= 70


def test_a_macrocell_leaf_is_four_states_in_reading_order():
    text = "[M2] (Lifepad)\n#R //256\n1 1 0 30 255\n"
    board = game.parse(text)
    assert board.states().tolist() == [[-1, 0, 1], [-1, 1, 30], [0, 1, 255]]


def test_life_history_keeps_its_marks():
    board = game.parse("x = 7, y = 1, rule = LifeHistory\n.ABCDEF!")
    assert board.states().tolist() == [[state, 0, state] for state in range(1, 7)]


def test_text_that_names_no_rule_takes_the_default():
    wireworld = game.Rule.parse("WireWorld")
    assert game.parse(".A$2.B$3C!", default=wireworld).states().tolist() == STATES
    assert str(game.parse("x=1,y=1,rule=Life\no!", default=wireworld).rule) == "B3/S23"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x=1,y=1,rule=/2/3\nA$\nC!", "line 3: “C” is a state that rule /2/3 does not have"),
        ("x=1,y=1,rule=/2/3\npA!", "line 2: “pA”"),
        ("x=1,y=1,rule=//30\npX!", "not 48"),
        ("x=1,y=1,rule=//256\nyP!", "past 255"),
        ("[M2]\n#R /2/3\n1 0 3 0 0", "line 3"),
    ],
)
def test_a_state_that_the_rule_lacks_is_refused(text, cause):
    with pytest.raises(game.PatternError, match=cause):
        game.parse(text)


@pytest.mark.parametrize("name", ["a.cells", "a.lif"])
def test_a_two_state_format_keeps_the_live_cells_and_says_so(tmp_path, name):
    with pytest.warns(game.PatternWarning, match="the rule, the states of the cells"):
        game.save(game.parse("x=4,y=1,rule=LifeHistory\nABCD!"), tmp_path / name)
    assert cells_of(game.load(tmp_path / name)) == {(0, 0), (2, 0)}


def test_mcell_with_states_and_no_board():
    board = game.parse(MCELL.format("Generations", "345/2/4", ""))
    assert (str(board.rule), board.comments) == ("345/2/4", ("About",))
    assert board.states().tolist() == STATES


@pytest.mark.parametrize(("wrap", "edges"), [(0, "P60,40"), (1, "T60,40")])
def test_mcell_is_centred_on_its_board_and_its_colours_are_alive(wrap, edges):
    board = game.parse(MCELL.format("Life", "23/36", f"#BOARD 60x40\n#WRAP {wrap}\n"))
    assert str(board.rule) == f"B36/S23:{edges}"
    assert board.states().tolist() == [[x - 1, y - 1, 1] for x, y, _ in STATES]


def test_mcell_tables_open_where_the_rule_is_known():
    wires = "1,0,0," + "0," * 10 + "2," * 9 + "0," + "3," * 9 + "\n#RULE 0,3,1,1,3,3,3,3,3,3"
    assert str(game.parse(MCELL.format("Rules table", wires, "")).rule) == "WireWorld"
    assert str(game.parse(MCELL.format("Rules table", "1", "#GOLLY /2/4\n")).rule) == "/2/4"
    with pytest.raises(game.PatternError, match=r"line 3: .*Rules table"):
        game.parse(MCELL.format("Rules table", "1,0,0,x", ""))
