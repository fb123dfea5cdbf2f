"""Every input, output and repeat time that a part declares, proved by simulation."""

import re

import pytest

import game
from game import Board, library
from tests import oracle
from tests.oracle import cells_of, moved

TO_SETTLE, FIRST_GLIDER = 160, 22


def each(entries):
    return pytest.mark.parametrize("entry", list(entries), ids=lambda entry: entry.key)


def declared(entry, end):
    """Each as its kind, its cells and its generation."""
    return [
        (kind, moved(cells_of(game.parse(row[kind] + "!")), *row["at"]), row["generation"])
        for row in entry.claims.get(end, ())
        for kind in row.keys() & {"glider", "herschel"}
    ]


def flown(glider, generations):
    (x, y), (later_x, later_y) = min(glider), min(oracle.run(glider, 4))
    laps, rest = divmod(generations, 4)
    return moved(oracle.run(glider, rest), laps * (later_x - x), laps * (later_y - y))


def without_its_glider(herschel):
    """A Herschel just after it has sent its first glider, and that glider."""
    cells = oracle.run(herschel, FIRST_GLIDER)
    squares = ({(u, v) for u, v in cells if abs(u - x) < 2 > abs(v - y)} for x, y in cells)
    away = oracle.run(cells, 8)
    glider = next(some for some in squares if len(some) == 5 and flown(some, 8) <= away)
    return cells - glider, glider


def quickly(cells, generations):
    return cells_of(Board.from_cells(cells).advance(generations))


def passes(entry, signal, starts, run):
    """Whether signals sent at these times leave the part as it was, and only its outputs."""
    (kind, given, due), outputs = signal, declared(entry, "outputs")
    part, period = cells_of(entry.board()), entry.claims["period"]
    end = max(starts) + max([due, *(generation for *_, generation in outputs)]) + TO_SETTLE
    end += -end % period
    cells, wanted, allowed, events = set(part), set(part), set(), []
    for start in starts:
        if kind == "glider":  # From afar, to show that the way in is clear.
            cells |= flown(given, -start - due - 8 * period)
        else:
            events.append((start + due, given, set(), set()))
        for sort, sent, generation in outputs:
            events.append((start + generation, set(), sent, set()))
            if sort == "glider":
                wanted |= flown(sent, end - start - generation)
            else:
                rest, glider = without_its_glider(sent)
                events.append((start + generation + FIRST_GLIDER, set(), rest, rest))
                allowed |= flown(glider, end - start - generation - FIRST_GLIDER)
    now = -8 * period if kind == "glider" else 0
    for generation, added, seen, taken in sorted(events, key=lambda event: event[0]):
        cells, now = run(cells, generation - now), generation
        if not seen <= cells:
            return False
        cells = (cells | added) - taken
    return run(cells, end - now) - allowed == wanted


RECEIVERS = [entry for entry in library.parts() if "inputs" in entry.claims]


def test_there_are_two_dozen_parts_of_every_kind_each_with_its_discoverer():
    parts = library.parts()
    assert len({entry.board().store for entry in parts}) == len(parts) >= 24
    assert {entry.claims["kind"] for entry in parts} == set(library.KINDS) - {"signals"}
    for entry in parts:
        assert entry.claims.get("discoverer") or entry.key == "nw31"  # None is on record.
        assert re.search("[一-鿿]", entry.name("zh") + entry.about("zh"))
        proved = re.findall(r"\d+", f"{entry.claims} {entry.board().population} {entry.key}")
        assert set(re.findall(r"\d+", entry.about("en"))) <= set(proved), entry
        assert library.classic(entry.key).board() == entry.board()


def test_parts_that_are_not_classics_give_no_object_a_name():
    assert library.classic("rectifier") not in library.classics()
    assert "rectifier" not in {
        row.name for row in game.census(library.classic("rectifier").board())
    }


@each(RECEIVERS)
def test_each_input_gives_the_outputs_and_nothing_else(entry):
    for signal in declared(entry, "inputs"):
        assert passes(entry, signal, [0], oracle.run)


@each(RECEIVERS)
def test_the_repeat_time_is_the_least_from_which_signals_may_follow(entry):
    period, repeat = entry.claims["period"], entry.claims["repeat"]
    signal = declared(entry, "inputs")[0]
    for gap in range(repeat, repeat + 5 * period, period):
        assert passes(entry, signal, [0, gap, 2 * gap], quickly), gap
    if gap := repeat - period:
        assert not passes(entry, signal, [0, gap, 2 * gap], quickly)


@each(entry for entry in library.parts() if entry not in RECEIVERS)
def test_a_gun_sends_its_outputs_in_each_period(entry):
    gun, period = cells_of(entry.board()), entry.claims["period"]
    sent = [
        flown(cells, laps * period - generation)
        for _, cells, generation in declared(entry, "outputs")
        for laps in (1, 2, 3)
    ]
    assert oracle.run(gun, 3 * period) == gun.union(*sent)
