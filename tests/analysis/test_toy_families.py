"""A family that defines only `next_state` can be identified and counted."""

import pytest

import game
from game import Board, Rule
from game.library import classic
from game.model.rules.family import Family


class ToyLife(Family):
    spelling, states = "ToyLife", 2

    def next_state(self, window):
        return int(sum(map(sum, window)) in (3, 3 + window[1][1]))


class Drift(Family):
    """State 1 moves right, and state 2 stays and swallows it."""

    spelling, states = "Drift", 3

    def next_state(self, window):
        return 2 if window[1][1] == 2 else int(window[1][0] == 1)


@pytest.mark.parametrize("key", ["glider", "pulsar", "herschel"])
def test_life_spelled_as_a_toy_gives_what_life_does(key):
    board = classic(key).board()
    toy = Board(board.store, Rule.of(ToyLife()))
    assert game.identify(toy).fields() == game.identify(board).fields()
    ours, theirs = ([(row.count, row.apgcode) for row in game.census(b)] for b in (toy, board))
    assert ours == theirs


def test_a_toy_of_three_states():
    board = Board.from_states([(0, 0, 1), (0, 5, 1), (20, 5, 2), (0, 9, 2)], Rule.of(Drift()))
    found = game.identify(board)
    assert (found.kind, found.generation, found.population) == ("settles", 20, 3)
    rows = [(row.count, row.name) for row in game.census(board)]
    assert rows == [(2, "unnamed spaceship"), (2, "unnamed still life")]
