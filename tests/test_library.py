"""Every claim that the library makes, proved by simulation."""

import re

import pytest

import game
from game import library
from tests import oracle
from tests.oracle import GLIDER, cells_of, moved


def claiming(*categories):
    entries = [entry for entry in library.classics() if entry.category in categories]
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry.path.stem)


def test_there_are_at_least_fifty_different_classics_in_both_languages():
    classics = library.classics()
    assert len({entry.board().store for entry in classics}) == len(classics) >= 50
    for entry in classics:
        assert entry.category in library.CATEGORIES
        assert re.search("[一-鿿]", entry.about("zh"))
        assert entry.name("en") == entry.board().name


@claiming(*library.CATEGORIES)
def test_descriptions_quote_only_proved_numbers(entry):
    proved = {*re.findall(r"\d+", f"{entry.claims} {entry.board().population} {entry.name('en')}")}
    for about in entry.abouts.values():
        assert set(re.findall(r"\d+", about.replace(",", ""))) <= proved


@claiming("still-lifes", "oscillators", "spaceships", "eaters")
def test_periods_and_speeds(entry):
    start = cells = cells_of(entry.board())
    for _ in range(entry.claims["period"] - 1):
        cells = oracle.step(cells)
        (x, y), (x0, y0) = min(cells), min(start)
        assert cells != moved(start, x - x0, y - y0)
    assert oracle.step(cells) == moved(start, *entry.claims.get("moves", (0, 0)))


@claiming("eaters")
def test_eaters_eat(entry):
    eater = cells_of(entry.board())
    assert oracle.run(eater | moved(GLIDER, *entry.claims["eats_glider_at"]), 100) == eater


@claiming("guns")
def test_guns(entry):
    gun, period = cells_of(entry.board()), entry.claims["period"]
    assert gun < oracle.run(gun, period)
    assert game.identify(entry.board()).fields() == {"kind": "gun", "period": period}


@claiming("puffers")
def test_puffers(entry):
    (dx, dy), period = entry.claims["moves"], entry.claims["period"]

    def front(board):
        def ahead(cell):
            return (cell[0] * dx + cell[1] * dy) // abs(dx + dy)

        tip = max(map(ahead, cells_of(board)))
        return {cell for cell in cells_of(board) if ahead(cell) > tip - 20}

    board = entry.board().advance(600)
    assert front(board.advance(period)) == moved(front(board), dx, dy)
    assert board.advance(5 * period).population > board.population


@claiming("starters", "methuselahs")
def test_lifespans(entry):
    found = game.identify(entry.board())
    assert found.kind == ("settles" if entry.claims["final_population"] else "dies")
    assert found.generation == entry.claims["lifespan"]
    assert found.population == entry.claims["final_population"]


def test_a_folder_is_listed_without_reading_its_files(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in "b.rle", "sub/A.cells", "枪.mc.gz", "notes.txt", ".hidden.rle":
        (tmp_path / name).write_text("not a pattern")
    assert [entry.name("zh") for entry in library.entries_in(tmp_path, "folder")] == [
        "A",
        "b",
        "枪",
    ]
