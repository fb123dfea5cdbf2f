import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Board, Rule
from tests import strategies
from tests.oracle import picture


@pytest.mark.parametrize(
    ("rows", "rule", "words"),
    [
        ("O.O .O. O.O", "B3/S23", "alive, 4 neighbours: dies of overcrowding"),
        ("O.. .O. ...", "B3/S23", "alive, 1 neighbour: dies of loneliness"),
        ("O.O .O. ...", "B3/S23", "alive, 2 neighbours: survives"),
        ("O.O ... O..", "B3/S23", "dead, 3 neighbours: is born"),
        ("O.O ... ...", "B3/S23", "dead, 2 neighbours: stays dead"),
        ("O.O .O. O..", "B3/S24", "alive, 3 neighbours: dies"),
        ("OO. ... ...", "B2-a/S12", "dead, 2 neighbours: stays dead with them in this arrangement"),
        ("OOO ... O.O", "B1/SV", "dead, 1 neighbour: is born"),
    ],
)
def test_verdicts(rows, rule, words):
    assert str(game.explain(Board.from_cells(list(picture(rows)), rule), (1, 1))) == words


@given(strategies.rules(), strategies.edges(), st.integers(0, 1))
def test_the_verdict_is_what_happens_under_any_rule_and_edges(rule, edges, generation):
    rule = Rule.parse(rule + edges)
    cells = strategies.soup_for(1, rule.edges.width, rule.edges.height)
    board = Board.from_cells(list(cells), rule).advance(generation, "numpy")
    later, background = board.advance(1, "numpy"), rule.background(generation + 1)
    left, top, right, bottom = board.extent or (0, 0, 0, 0)
    for cell in (left, top), (right, top), (left, bottom), (right, 0), (0, bottom), (0, 0):
        assert game.explain(board, cell).lives == (later.is_alive(cell) != background)


def test_it_says_when_the_board_is_shown_inverted():
    board = game.Board.from_cells([(0, 0)], "B0/S8")
    assert "empty space is alive" in str(game.explain(board, (0, 0)))
