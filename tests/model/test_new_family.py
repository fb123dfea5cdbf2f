"""A family of a few lines works everywhere, and rules are equal when they do the same thing."""

import subprocess
import sys

import numpy as np
import pytest

import game
from game import Board, Rule
from game.model import engines
from game.model.rules.family import Family
from game.model.rules.table import Table


class Conveyor(Family):
    spelling, states = "Conveyor", 3

    def next_state(self, window):
        return window[1][0]


class PlainConveyor(Conveyor):
    states = 2


class Express(Family):
    spelling, states, reach = "Express", 40, 2

    def next_state(self, window):
        return window[2][0]


@pytest.mark.parametrize("family", [Conveyor(), PlainConveyor(), Express()])
def test_a_toy_family_steps_draws_explains_and_identifies(family):
    last, speed = family.states - 1, family.reach
    board = Board.from_states([(0, 0, 1), (1, 0, last)], Rule.of(family))

    for engine in engines.engines_for(board.rule):
        later = board.advance(70, engine)
        assert later.states().tolist() == [[70 * speed, 0, 1], [70 * speed + 1, 0, last]]
    assert game.png(board) != game.png(Board(rule=board.rule))
    why = game.explain(board, (1 + speed, 0))
    assert (why.state, why.next_state, why.lives) == (0, last, True)
    assert "becomes State" in str(why) or "is born" in str(why)
    found = game.identify(board)
    assert (found.kind, found.period, found.dx) == ("spaceship", 1, speed)


def test_one_that_would_fill_the_plane_is_refused():
    class Flood(Conveyor):
        def next_state(self, window):
            return 2

    with pytest.raises(game.PatternError, match="would fill all of empty space"):
        Board.from_cells([(0, 0)], Rule.of(Flood())).advance(1)


def test_a_rule_is_found_whatever_was_imported_first():
    program = "from game.model.rules.rule import Rule; print(Rule.parse('WireWorld').states)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"4"


WIRES = Rule.parse("WireWorld").family.text


@pytest.mark.parametrize(
    "text",
    [
        WIRES + "# One more comment\n",
        WIRES.replace("WireWorld", "Wires"),
        WIRES.replace("@COLORS", "@COLORS\n1 1 2 3\n@OLD"),
        WIRES.replace("@COLORS", "0,0,0,0,0,0,0,0,0,0\n@COLORS"),
    ],
)
def test_a_rule_file_is_equal_to_one_that_does_the_same(text):
    rule, wires = Rule.of(Table.from_text(text)), Rule.parse("WireWorld")
    assert (rule, hash(rule)) == (wires, hash(wires))
    assert rule.as_written != wires.as_written


def table(*lines, states=3, around="vonNeumann"):
    settings = f"n_states:{states}\nneighborhood:{around}\nsymmetries:none"
    every = ",".join(map(str, range(states)))
    variables = [f"var {name}={{{every}}}" for name in "abcdefghi"]
    return Table.from_text("\n".join(["@RULE T\n@TABLE", settings, *variables, *lines]))


def test_equality_sees_through_the_way_a_rule_is_given():
    from_the_west = table("a,b,c,d,e,e")
    assert from_the_west == table("a,b,c,d,e,f,g,h,i,h", around="Moore")
    assert from_the_west != table("a,b,c,d,e,d")
    assert from_the_west != table("1,2,2,2,2,2,2,2,2,0", "a,b,c,d,e,f,g,h,i,h", around="Moore")
    assert table("a,b,c,d,e,e", states=2) == PlainConveyor()
    assert Rule.parse("R1,C0,S2-3,B3,NW111101111") == Rule.parse("Life") != Rule.parse("HighLife")
    assert Rule.parse("LifeHistory") != Rule.parse("23/3/7")


def test_rules_of_few_states_are_compared_across_families():
    def brain(*first):
        quiet = [f"var {name}={{0,2}}" for name in "pqrstu"]
        lines = "0,1,1,p,q,r,s,t,u,1", "1,a,b,c,d,e,f,g,h,2", "2,a,b,c,d,e,f,g,h,0"
        text = table(*quiet, *first, *lines, around="Moore").text
        return Table.from_text(text.replace("symmetries:none", "symmetries:permute"))

    spellings = "/2/3", "R1,C3,S,B2,N@FF", "R1,C3,S,B4,NW222202222"
    same = [brain(), *(Rule.parse(spelling).family for spelling in spellings)]
    assert all(one == other and hash(one) == hash(other) for one in same for other in same)
    assert brain("0,2,2,2,2,2,2,2,2,1") not in same
    assert table("a,b,c,d,e,e") == Conveyor()
    boards = [Board.from_states([(0, 0, 1), (1, 0, 1)], Rule.of(family)) for family in same]
    assert len({board.advance(40).states().tobytes() for board in boards}) == 1


@pytest.mark.parametrize(
    "spelling", ["B3/S23", "345/2/4", "LifeSuper", "WireWorld", "R1,C3,S1-3,B2-3,NW191101191"]
)
def test_many_cells_at_once_agree_with_one_at_a_time(spelling):
    family = Rule.parse(spelling).family
    windows = np.random.default_rng(1).integers(0, family.states, (300, 3, 3), np.uint8)
    together = family.next_states(lambda offset: windows[:, offset[1] + 1, offset[0] + 1])
    assert together.tolist() == [family.next_state(window) for window in windows.tolist()]
