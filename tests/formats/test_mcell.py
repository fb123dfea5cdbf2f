"""MCell's games, against their definitions worked out on an array."""

import random
import re

import numpy as np
import pytest

import game
from game import PatternError

SIDE = 12
PLACES = {
    "NW": (-1, -1), "NN": (0, -1), "NE": (1, -1), "WW": (-1, 0), "ME": (0, 0), "EE": (1, 0),
    "SW": (-1, 1), "SS": (0, 1), "SE": (1, 1),
}  # fmt: skip
AROUND = [name for name in PLACES if name != "ME"]


def total(values, weights):
    return sum(
        weight * np.roll(values, (-PLACES[name][1], -PLACES[name][0]), (0, 1))
        for name, weight in weights.items()
    )


def faded(cells, sums, births, survivals, states):
    lives = (cells == 0) & np.isin(sums, births) | (cells == 1) & np.isin(sums, survivals)
    return np.where(lives, 1, (cells + 1) * (cells > 0) % max(states, 2))


def stepped(name, rule, cells):
    """One generation on a torus."""
    fields, ones = rule.split(","), (cells == 1).astype(int)

    def given(key):
        texts = (field[len(key) :] for field in fields if field.startswith(key))
        return [int(number) for text in texts for number in re.findall(r"-?\d+", text)]

    if name == "Vote for Life":
        return np.isin(total(ones, dict.fromkeys(PLACES, 1)), list(map(int, rule))).astype(int)
    if name == "Weighted Life":
        sums = total(ones, {place: given(place)[0] for place in PLACES}).clip(0)
        return faded(cells, sums, given("RB"), given("RS"), [*given("HI"), 0][0])
    if name == "Weighted Generations":
        sums = total(np.take(given("SW"), cells), dict(zip(AROUND, given("PW"), strict=True)))
        return faded(cells, sums, given("RB"), given("RS"), given("C")[0])
    if name == "General binary":
        order = "NN EE SS WW" if "NN" in fields else "NN NE EE SE SS SW WW NW"
        sums = total(ones, {place: 2**at for at, place in enumerate(order.split())})
        letters = {
            field[0]: re.sub(r"(\d+)(.)", lambda run: run[2] * int(run[1]), field[1:])
            for field in fields[2:]
        }
        births, survivals = ([m.start() for m in re.finditer("b", letters[key])] for key in "BS")
        return faded(cells, sums, births, survivals, given("C")[0])
    shape, with_middle, odd_fire, *table = map(int, fields)
    places = (["NN", "EE", "SS", "WW"] if shape == 2 else AROUND) + ["ME"] * with_middle
    counts = total(cells % 2 if odd_fire else ones, dict.fromkeys(places, 1))
    return np.take([0, *table[1:], *[0] * 2560], cells * 10 + counts)


def random_rule(name, rng):
    states = rng.choice([2, 3, 5])

    def some(low, high, count):
        return [str(rng.randint(low, high)) for _ in range(count)]

    if name == "Vote for Life":
        return "".join(sorted(set(some(1, 9, 4)))), 2
    if name == "Weighted Life":
        weights = map(str.__add__, PLACES, some(-2, 9, 9))
        sums = [f"RS{n}" for n in some(0, 20, 8)] + [f"RB{n}" for n in some(1, 20, 8)]
        return ",".join([*weights, f"HI{states}", *sums]), states
    if name == "Weighted Generations":
        parts = ["0", *some(0, 3, states - 1)], some(0, 10, 8), some(0, 30, 12), some(1, 300, 99)
        form = "WeightedGen,C{},SW{},PW{},RS{},RB{}"
        return form.format(states, *map(";".join, parts)), states
    if name == "General binary":
        runs = ("".join(n + rng.choice("ab") for n in some(1, 3, 99)) for _ in "SB")
        return "C{},{},S{},Ba{}".format(states, rng.choice(["NM", "NN"]), *runs), states
    return ",".join([*some(1, 2, 1), *some(0, 1, 2), *some(0, states - 1, states * 10 - 3)]), states


def mcl(name, rule, rows="A"):
    """With the rule over as many lines as it takes."""
    lines = "".join(f"#RULE {piece}\n" for piece in re.findall(".{1,64}", rule))
    return f"#MCell 4.20\n#GAME {name}\n{lines}#BOARD {SIDE}x{SIDE}\n#WRAP 1\n#L {rows}\n"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "name",
    ["Vote for Life", "Weighted Life", "Weighted Generations", "General binary", "Rules table"],
)
def test_a_game_runs_as_defined_and_saves(tmp_path, name, seed):
    rule, states = random_rule(name, random.Random(seed))
    cells = np.random.default_rng(seed).integers(states, size=(SIDE, SIDE))
    cells[0, 0] = cells[-1, -1] = 1
    board = game.parse(mcl(name, rule, "$".join("".join(".ABCD"[c] for c in row) for row in cells)))
    game.save(board, tmp_path / "a.rle")
    board = game.load(tmp_path / "a.rle")
    for _ in range(3):
        board, cells = board.advance(1), stepped(name, rule, cells)
        assert np.array_equal(board.store.statemap(board.extent), cells)


def test_a_rule_that_goes_by_counts_is_spelled_so():
    rule = "NW2,NN2,NE2,WW2,ME0,EE2,SW2,SS2,SE2,HI0,RS4,RS6,RB6"
    assert game.parse(mcl("Weighted Life", rule)).rule.spelling == "B3/S23"


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("Vote for Life", "5x"),
        ("Weighted Life", "NW1,what"),
        ("Weighted Life", "NW1,HI999"),
        ("Weighted Generations", "WeightedGen,C3,SW0;1;1,PW1;1"),
        ("Weighted Generations", "WeightedGen,C999999999,SW0;1;1"),
        ("General binary", "C0,NM,S3c"),
        ("Rules table", "1,0,0,0,999"),
    ],
)
def test_a_rule_that_is_wrong_is_refused_with_its_line(name, rule):
    with pytest.raises(PatternError, match=r"line 3: .*rule"):
        game.parse(mcl(name, rule))
