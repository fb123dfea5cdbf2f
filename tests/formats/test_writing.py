import errno
import os
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game import Board
from tests import oracle, strategies
from tests.oracle import GLIDER, cells_of

lines = st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=30).map(str.strip)
lines |= st.sampled_from(["x = 1, y = 1", "XRLE Pos=5,5", "Name: b", "3o!", "Life 1.06", "[M2]"])
glider = Board.from_cells(list(GLIDER))


def reopened(board, path):
    game.save(board, path)
    return game.load(path)


@pytest.mark.filterwarnings("ignore:.*Golly")
@pytest.mark.parametrize("name", ["a.rle", "a.mc", "A.RLE.GZ", "a.mc.gz"])
@given(
    strategies.patches(),
    strategies.rules(),
    strategies.edges(),
    st.integers(0, 2**80),
    lines,
    st.lists(lines, max_size=3).map(tuple),
)
def test_full_formats_keep_everything(tmp_path, name, cells, rule, edges, generation, title, notes):
    blank = Board(
        rule=game.Rule.parse(rule + edges), generation=generation, name=title, comments=notes
    )
    board = blank.plus(Board.from_cells(list(cells)).store)
    copy = reopened(board, tmp_path / name)
    assert (copy, str(copy.rule)) == (board, str(board.rule))


@pytest.mark.filterwarnings("ignore:.*Golly")
@given(strategies.patches())
def test_life_106_keeps_coordinates(tmp_path, cells):
    assert cells_of(reopened(Board.from_cells(list(cells)), tmp_path / "a.lif")) == cells


@given(st.sets(st.tuples(st.integers(0, 80), st.integers(0, 80)), max_size=30), lines)
def test_plaintext_keeps_shape_and_notes(tmp_path, cells, comment):
    cells |= {(0, 5), (5, 0)} if cells else set()
    board = replace(Board.from_cells(list(cells)), name="名字", comments=(comment,))
    assert reopened(board, tmp_path / "a.cells") == board


def test_rle_is_as_golly_writes_it(tmp_path):
    board = replace(glider.advance(4), name="Two\nlines", comments=("a\nx = 9, y = 9",))
    game.save(board, tmp_path / "a.rle")
    assert (tmp_path / "a.rle").read_text() == (
        "#CXRLE Pos=1,1 Gen=4\n#N Two lines\n#C a\n#C x = 9, y = 9\n"
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    )


def test_a_large_rle_has_short_lines(tmp_path):
    board = Board.from_cells(list(strategies.scattered(1, -9, -9, 3000, 400, 40_000)))
    assert reopened(board, tmp_path / "a.rle") == board
    assert max(map(len, (tmp_path / "a.rle").read_text().splitlines())) <= 70


def test_saving_says_what_a_format_cannot_hold(tmp_path):
    board = Board.from_cells(list(oracle.moved(GLIDER, 2, 2)), "B36/S23:T20,20")
    with pytest.warns(game.PatternWarning, match="the rule, the edges, the position"):
        game.save(board, tmp_path / "a.cells")


def test_a_board_too_large_for_tiles_goes_to_macrocell_only(tmp_path):
    doubling = "".join(
        f"{level} {level - 3} {level - 3} {level - 3} {level - 3}\n" for level in range(4, 41)
    )
    blocks = game.parse("[M2]\n$.**$.**$\n" + doubling)
    edited = blocks.plus(Board.from_cells([(5, 5)]).store)
    assert edited.population == 4 * 4**37 + 1
    assert reopened(edited, tmp_path / "a.mc").advance(10**6).same_cells(blocks)
    with pytest.raises(game.PatternError, match=r"save it as \.mc"):
        game.save(edited, tmp_path / "a.rle")


def test_a_pattern_that_ran_past_the_coordinate_limit_opens_again(tmp_path):
    assert reopened(glider.advance(2**90), tmp_path / "a.mc") == glider.advance(2**90)


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(game.PatternError, match=r"a\.doc: .*\.rle"):
        game.save(glider, tmp_path / "a.doc")
    assert not list(tmp_path.iterdir())


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.rle").write_text("3o!")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*a\.rle"):
        game.save(glider, tmp_path / "a.rle")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["3o!"]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and file modes")
def test_saving_keeps_links_and_permissions(tmp_path):
    (tmp_path / "real.rle").touch(0o600)
    (tmp_path / "link.rle").symlink_to("real.rle")
    game.save(glider, tmp_path / "link.rle")
    assert game.load(tmp_path / "real.rle") == glider
    assert (tmp_path / "real.rle").stat().st_mode & 0o777 == 0o600
