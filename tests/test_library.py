"""Every claim that the library makes, proved by simulation."""

import re
import tomllib

import pytest

import game
from game import library
from game.library import classic
from game.resources import ASSETS
from tests import oracle
from tests.oracle import cells_of, moved


def each(entries):
    return pytest.mark.parametrize("entry", list(entries), ids=lambda entry: entry.key)


def under_life(*categories):
    return each(entry for entry in library.classics() if entry.category in categories)


def claiming(claim):
    return each(entry for entry in library.classics() if claim in entry.claims and not entry.rule)


def test_there_are_at_least_fifty_different_classics_in_both_languages():
    classics = library.classics()
    assert len({(entry.board().store, entry.rule) for entry in classics}) == len(classics) >= 50
    assert len({entry.key for entry in classics}) == len(classics)
    assert len({entry.name("zh") for entry in classics}) == len(classics)
    for entry in classics:
        assert entry.category in library.CATEGORIES
        assert re.search("[一-鿿]", entry.about("zh"))
        assert entry.name("en") == entry.board().name


def test_descriptions_quote_only_proved_numbers():
    for entry in library.classics():
        proved = re.findall(r"\d+", f"{entry.claims} {entry.board().population} {entry.name('en')}")
        for about in entry.abouts.values():
            assert set(re.findall(r"\d+", about.replace(",", ""))) <= set(proved), entry


def test_the_commonest_objects_are_all_there_to_stamp_and_name():
    lists = tomllib.loads((ASSETS / "patterns" / "commonest.toml").read_text(encoding="utf-8"))
    by_code = {entry.apgcode: entry for entry in library.classics()}
    for category, least in ("still-lifes", 100), ("oscillators", 30), ("spaceships", 10):
        codes = {code for code, *_ in lists[category]["objects"]}
        assert len(codes) >= least
        assert codes <= by_code.keys()


def test_every_apgcode_is_that_of_its_cells_and_names_them():
    entries = [entry for entry in library.classics() if entry.apgcode]
    board = game.Board()
    for place, entry in enumerate(entries):
        board |= entry.board().turned(place).moved(400 * place, 400 * (place % 7))
    found = {(row.apgcode, row.label("zh"), row.count) for row in game.census(board)}
    assert found == {(entry.apgcode, entry.name("zh"), 1) for entry in entries}


@each(e for e in library.classics() if e.apgcode and "period" in e.claims)
def test_periods_and_speeds(entry):
    start = cells = cells_of(entry.board())
    for _ in range(entry.claims["period"] - 1):
        cells = oracle.step(cells)
        (x, y), (x0, y0) = min(cells), min(start)
        assert cells != moved(start, x - x0, y - y0)
    assert oracle.step(cells) == moved(start, *entry.claims.get("moves", (0, 0)))


def test_the_queen_bee_turns_round_beside_a_beehive():
    entry = classic("queen-bee")
    bee = cells_of(entry.board())
    after = oracle.run(bee, entry.claims["turns_after"])
    mirrored = {(-x, y) for x, y in bee}
    (rest,) = [after - cells for dx in range(-9, 9) if (cells := moved(mirrored, dx, 0)) <= after]
    assert game.identify(game.Board.from_cells(list(rest))).name == "beehive"


@under_life("syntheses")
def test_two_gliders_make_what_is_claimed(entry):
    board = entry.board()
    assert [(row.count, row.name) for row in game.census(board)] == [(2, "glider")]
    cells = cells_of(board)
    made = game.Board.from_cells(list(oracle.run(cells, entry.claims["lifespan"])))
    assert made.population == entry.claims["final_population"]
    assert {row.apgcode: row.count for row in game.census(made)} == entry.claims["makes"]


@under_life("guns")
def test_guns(entry):
    gun, period = cells_of(entry.board()), entry.claims["period"]
    assert gun < oracle.run(gun, period)
    assert game.identify(entry.board()).fields() == {"kind": "gun", "period": period}


@under_life("puffers")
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


@claiming("lifespan")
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
