import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Board
from game.analysis.census import in_words, object_at
from game.analysis.objects import clusters
from game.analysis.objects.cells import cells_of as cells_in
from game.analysis.objects.cells import stored
from game.analysis.objects.known import label_of
from game.language import in_language
from game.library import classic, classics
from game.model.geometry import ORIENTATIONS
from tests import strategies
from tests.analysis.samples import CORDERSHIP, ECOLOGIST, P312, sample
from tests.oracle import GLIDER, R_PENTOMINO, cells_of, moved, picture

SKEWED_LIFE = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAACA"
)
"""Life, but for one arrangement of six neighbours."""
KNOWN = [
    entry
    for entry in classics()
    if entry.category == "guns" or (entry.apgcode and "rank" not in entry.claims)
]


def counted(board):
    return [(row.count, row.name, row.apgcode) for row in game.census(board)]


def test_what_the_r_pentomino_leaves():
    assert counted(Board.from_cells(list(R_PENTOMINO)).advance(1103)) == [
        (8, "block", "xs4_33"),
        (6, "glider", "xq4_153"),
        (4, "beehive", "xs6_696"),
        (4, "blinker", "xp2_7"),
        (1, "boat", "xs5_253"),
        (1, "loaf", "xs7_2596"),
        (1, "ship", "xs6_356"),
    ]


@pytest.mark.parametrize("entry", KNOWN, ids=lambda entry: entry.key)
def test_classics_are_named_in_other_phases_and_orientations(entry):
    for phase, matrix in zip((1, 2, 7, 23), ORIENTATIONS[1::2], strict=True):
        board = entry.board().advance(phase)
        names = [row.name for row in game.census(Board(board.store.mapped(matrix, (-70, 5))))]
        assert names == [entry.name("en").lower()] or (
            entry.category == "guns" and entry.name("en").lower() in names
        )


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("lightweight-spaceship", "xq4_6frc"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("beacon", "xp2_318c"),
        ("eater-1", "xs7_178c"),
    ],
)
def test_published_apgcodes(key, code):
    entry = classic(key)
    assert [row.apgcode for row in game.census(entry.board())] == [code]


def test_neighbours_that_leave_each_other_alone_are_separate():
    assert counted(Board.from_cells(list(picture("OO.OO OO.OO")))) == [(2, "block", "xs4_33")]


def test_a_loaf_belongs_to_eater_3_only_in_its_place():
    eater = cells_of(classic("eater-3").board())
    loaf = {(x, y) for x, y in eater if x < 4 and y < 4}
    cells = eater | moved(eater - loaf, 40, 0) | moved(loaf, 39, 0)
    assert [row[:2] for row in counted(Board.from_cells(list(cells)))] == [
        (1, "eater 3"),
        (1, "loaf"),
        (1, "unnamed still life"),
    ]


def test_a_row_holds_the_cells_to_highlight_even_across_a_torus_edge():
    corners = {(x, y) for x in (-20, 19) for y in (-20, 19)}
    (row,) = game.census(Board.from_cells(list(corners), "B3/S23:T40,40"))
    assert (row.count, row.name, cells_of(Board(row.cells))) == (1, "block", corners)


@pytest.mark.parametrize(
    ("rule", "key", "name"),
    [
        ("B36/S23", "glider", "glider"),
        ("B36/S23:T40", "block", "block"),
        ("B0123478/S01234678", "pulsar", "pulsar"),
        ("B3ai4/S23", "beehive", "beehive"),
        ("B2e3/S3", "blinker", "still changing"),
        ("B2/S23H", "block", "still changing"),
        (SKEWED_LIFE, "glider", "glider"),
    ],
)
def test_an_object_is_named_wherever_it_behaves_as_in_life(rule, key, name):
    board = classic(key).board().turned().with_rule(rule)
    assert [row.name for row in game.census(board)] == [name]
    assert game.identify(board, 50).name == (name if name == key else None)


def test_a_code_that_is_shared_with_life_is_not_enough_for_a_name():
    assert str(label_of("xp2_7", game.Rule.parse("B2/S"))) == "unnamed oscillator"


def test_objects_may_be_far_apart():
    board = Board.from_cells(list(moved(GLIDER, 10**15, 0) | GLIDER))
    assert counted(board) == [(2, "glider", "xq4_153")]


@given(st.integers(0, 999), st.integers(1, 7))
def test_clusters_by_distance_match_a_flood_fill(seed, reach):
    points = Board.from_cells(
        list(strategies.scattered(seed, 0, 0, 15 * reach, 15 * reach, 70))
    ).cells()
    groups = clusters.groups(points, clusters.by_distance(points, reach))
    left, expected = set(map(tuple, points.tolist())), set()
    while left:
        group = [left.pop()]
        for x, y in group:
            near = {(u, v) for u, v in left if max(abs(u - x), abs(v - y)) <= reach}
            left -= near
            group += near
        expected.add(frozenset(group))
    assert {frozenset(map(tuple, group.tolist())) for group in groups} == expected


@pytest.mark.parametrize("edges", ["T20,20", "T20+2,20", "K20*,20", "C20,20", "T0,20"])
@pytest.mark.parametrize("key", ["glider", "lightweight-spaceship"])
def test_a_ship_is_one_object_all_the_way_over_a_joined_edge(edges, key):
    entry = classic(key)
    cells = [(y - 3, x + 2) for x, y in cells_of(entry.board())]
    board = Board.from_cells(cells, f"Life:{edges}")
    for generation in range(0, 36, 3):
        assert [row[:2] for row in counted(board.advance(generation))] == [
            (1, entry.name("en").lower())
        ]


def test_a_dead_edge_holds_up_some_objects_and_kills_others():
    cells = picture("OOOO O..O", -9, -10) | picture("OOO", 0, 9)
    assert counted(Board.from_cells(list(cells), "Life:P20,20")) == [
        (1, "still changing", None),
        (1, "unnamed still life", None),
    ]


def test_a_glider_about_to_hit_a_block_is_still_a_glider():
    board = Board.from_cells(list(GLIDER | picture("OO OO", 12, 12)))
    assert [row[1] for row in counted(board)] == ["block", "glider"]


@pytest.mark.parametrize("edges", ["P30,30", "T30,30", "K30*,30", "S30"])
def test_nothing_is_still_changing_on_a_settled_board(edges):
    for seed in range(20, 26):
        board = Board.from_cells(
            list(strategies.scattered(seed, -15, -15, 30, 30, 400)), f"Life:{edges}"
        )
        rows = game.census(board := board.advance(8000))
        assert "still changing" not in [row.name for row in rows]
        assert sum(row.cells.population for row in rows) == board.population


@pytest.mark.parametrize(
    ("cells", "prefix", "phases"),
    [
        (ECOLOGIST, "xq20_", range(0, 20, 3)),
        (CORDERSHIP, "xq96_", (0, 37, 70)),
        (P312, "xp312_", (99,)),
    ],
)
def test_sparse_and_slow_objects_are_whole_in_every_phase(cells, prefix, phases):
    codes = set()
    for phase in phases:
        board = sample(cells).advance(phase)
        (row,) = game.census(board)
        assert (row.count, row.cells) == (1, board.store)
        codes.add(row.apgcode)
    assert len(codes) == 1
    assert codes.pop().startswith(prefix)


def test_many_sparse_ships_are_each_whole():
    ship, board = sample(ECOLOGIST), Board()
    for place in range(24):
        board |= ship.advance(place % 4).moved(0, 40 * place)
    assert [row[:2] for row in counted(board)] == [(24, "unnamed spaceship")]


@pytest.mark.parametrize(("cells", "x", "y"), [(ECOLOGIST, 10, -6), (CORDERSHIP, 2, 5)])
def test_a_sparse_ship_does_not_swallow_what_it_passes(cells, x, y):
    board = sample(cells).advance(7) | classic("block").board().moved(x, y)
    assert [row[:2] for row in counted(board)] == [(1, "block"), (1, "unnamed spaceship")]


def test_rows_pickle_and_have_a_short_repr():
    rows = game.census(Board.from_cells(list(R_PENTOMINO)).advance(60))
    assert pickle.loads(pickle.dumps(rows)) == rows
    assert len({*rows, *pickle.loads(pickle.dumps(rows))}) == len(rows)
    assert repr(game.census(classic("block").board())) == "[<Tally 1 block (xs4_33)>]"


def test_only_a_board_has_a_census():
    with pytest.raises(game.PatternError, match="board must be of type Board, not str"):
        game.census("glider.rle")


@pytest.mark.parametrize(
    ("keys", "english", "chinese"),
    [
        ("", "nothing", "什么也没有"),
        ("glider block", "1 block, 1 glider", "1 个方块、1 个滑翔机"),
        ("loaf loaf eater-1 eater-1", "2 × eater 1, 2 loaves", "2 个吞噬者 1、2 个面包"),
        (
            "herschel gosper-glider-gun",
            "1 Gosper glider gun, 1 Herschel",
            "1 个高斯帕滑翔机枪、1 个赫歇尔",
        ),
        ("tub tub boat pond hat", "2 tubs, 1 boat and 2 more", "2 个浴盆、1 个小船，另有 2 个物体"),
    ],
)
def test_a_census_in_words(keys, english, chinese):
    board = Board()
    for place, key in enumerate(keys.split()):
        board |= classic(key).board().moved(0, -200 * place)
    rows = game.census(board)
    words = [in_language(in_words(rows, language, 2), language) for language in ("en", "zh")]
    assert words == [english, chinese]


def test_an_unnamed_object_is_worded_with_its_period():
    words = in_words(game.census(sample(ECOLOGIST)), "en")
    assert str(words) == "1 unnamed spaceship (period 20)"


@pytest.mark.parametrize("x", [28, 30])
def test_what_a_gun_is_about_to_hit_is_counted_beside_it(x):
    board = classic("gosper-glider-gun").board().advance(30) | classic("eater-1").board().moved(
        x, 17
    )
    assert [row[:2] for row in counted(board)] == [
        (1, "eater 1"),
        (1, "glider"),
        (1, "gosper glider gun"),
    ]


def test_the_object_at_a_cell():
    pulsar, block = classic("pulsar").board(), classic("block").board().moved(17, 0)
    assert object_at(pulsar | block, (2, 1)) == pulsar.store
    assert object_at(pulsar | block, (20, 1)) == block.store
    assert object_at(pulsar | block, (40, 1)) is None
    wires = Board.from_states([(0, 0, 3), (1, 0, 1), (9, 0, 3)], "WireWorld")
    assert object_at(wires, (0, 0)).states().tolist() == [[0, 0, 3], [1, 0, 1]]


def test_under_history_it_counts_the_live_cells():
    board = Board.from_cells(list(R_PENTOMINO))
    assert counted(board.with_rule("LifeHistory").advance(1103)) == counted(board.advance(1103))


def test_under_generations_objects_are_told_apart_by_their_states():
    ship, oscillator = (
        classic(f"star-wars-{kind}").board() for kind in ("spaceship", "oscillator")
    )
    board = ship | ship.advance(1).turned().moved(30, -30) | oscillator.moved(60, 60)
    assert counted(board) == [(2, "unnamed spaceship", None), (1, "unnamed oscillator", None)]


@pytest.mark.parametrize("rule", ["345/2/4", "23/3/3", "B3/S23", "B2/S34H"])
def test_groups_that_do_not_influence_each_other_run_as_if_alone(rule):
    board = Board.from_cells(list(strategies.scattered(5, 0, 0, 70, 70, 500)), rule).advance(3)
    cells = cells_in(board)
    groups = clusters.groups(cells, clusters.by_influence(cells, board.rule, 3, 6))
    together = Board(rule=board.rule)
    for group in groups:
        together |= board.with_cells(stored(group)).advance(6)
    assert len(groups) > 1
    assert together.same_cells(board.advance(6))


def test_hexagonal_objects_are_one_kind_in_all_twelve_orientations():
    board, ship = Board(rule=game.Rule.parse("B2o/S2m34H")), classic("hexagonal-glider").board()
    for sixths in range(6):
        board |= ship.turned(sixths).moved(300 * sixths, 0)
        board |= ship.flipped().turned(sixths).moved(300 * sixths, 300)
    assert [row[:2] for row in counted(board)] == [(12, "unnamed spaceship")]


@pytest.mark.parametrize(
    ("rule", "words"),
    [("WireWorld", "a rule from a file"), ("R5,C0,M1,S34..58,B34..45,NM", "a wide-range rule")],
)
def test_it_says_which_rules_it_cannot_serve(rule, words):
    with pytest.raises(game.PatternError, match=f"census cannot serve .*{words}"):
        game.census(Board.from_cells([(0, 0)], rule))
