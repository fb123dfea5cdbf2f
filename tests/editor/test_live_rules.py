"""Rule files that are edited, made and pasted while Lifepad runs."""

import os
import sys

import pytest

from game import Board, Rule
from game.editor.features.rules import editing, live
from tests.editor.driver import Driver

DRIFT = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n"
DRIFT += "var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\na,b,c,b\n"
LEFTWARDS = DRIFT.replace("a,b,c,b", "a,b,c,c")
PATTERN = "x = 1, y = 1, rule = Drift\nA!\n"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(live, "POLL_SECONDS", 0)
    monkeypatch.setattr(editing, "_OPENER", [sys.executable, "-c", ""])


def write(user, path, text):
    stamp = path.stat().st_mtime + 2 if path.exists() else 0
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    os.utime(path, (stamp, stamp))
    if user:
        user.wait(0.1)


def opened(tmp_path, pattern=PATTERN):
    write(None, tmp_path / "a.rle", pattern)
    return Driver(files=[tmp_path / "a.rle"])


@pytest.fixture
def user(tmp_path):
    write(None, tmp_path / "Drift.rule", DRIFT)
    return opened(tmp_path)


def test_a_changed_file_is_reloaded_as_one_undo_step(user, tmp_path):
    user.press("N N")
    write(user, tmp_path / "Drift.rule", LEFTWARDS)
    assert (user.cells, user.board.rule.family.text) == ({(2, 0)}, LEFTWARDS)
    offer = user.workspace.toasts.shown[-1].offer
    user.press("Ctrl+Z")
    user.wait(0.1)
    assert (user.cells, user.board.rule.family.text) == ({(2, 0)}, DRIFT)
    user.press("redo")
    user.do(offer.action)
    user.press("N")
    assert user.cells == {(-1, 0)}


def test_an_error_gives_its_line_and_keeps_the_rule_until_it_is_mended(user, tmp_path):
    rules = user.editor.feature(live.LiveRules)
    write(user, tmp_path / "Drift.rule", DRIFT + "1,2\n")
    assert "Drift.rule: line 10: a transition has 4 entries" in user.said
    assert (user.tab.is_untouched, "line 10" in str(rules.status())) == (True, True)
    (tmp_path / "Drift.rule").unlink()
    user.wait(0.1)
    write(user, tmp_path / "Drift.rule", DRIFT + "@COLORS\n1 9 8 7\n")
    assert (user.board.rule.family.colours[1], rules.status()) == ((9, 8, 7), None)


def test_an_idle_window_is_woken_to_show_an_error(user, tmp_path):
    write(None, tmp_path / "Drift.rule", "oops")
    assert [user.editor.tick(0), user.editor.tick(0)] == [False, True]


def test_the_colours_of_an_old_table_are_followed(tmp_path):
    write(None, tmp_path / "Drift.table", DRIFT.split("@TABLE")[1])
    user = opened(tmp_path)
    write(user, tmp_path / "Drift.colors", "color = 2 9 8 7")
    assert user.board.rule.family.colours[2] == (9, 8, 7)


def test_a_carried_rule_ignores_a_file_of_its_name_until_it_is_edited(tmp_path, home):
    own = home / "rules/Drift.rule"
    write(None, own, LEFTWARDS)
    user = opened(tmp_path, PATTERN + DRIFT)
    write(user, own, LEFTWARDS + "# Mine\n")
    user.press("edit-rule")
    assert (user.tab.is_untouched, own.read_text()) == (True, LEFTWARDS + "# Mine\n")
    user.answer("Replace it with this one")
    assert own.read_text() == DRIFT
    write(user, own, LEFTWARDS)
    assert user.board.rule.family.text == LEFTWARDS


def test_a_built_in_rule_is_copied_to_be_edited(home):
    user, own = Driver([(0, 0)], "WireWorld"), home / "rules/WireWorld.rule"
    user.press("edit-rule")
    assert str(own) in user.said
    write(user, own, own.read_text().replace("@COLORS", "@COLORS\n1 9 8 7\n@OLD"))
    assert user.board.rule.family.colours[1] == (9, 8, 7)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_new_rule_file_runs_life_and_replaces_nothing(home, language, monkeypatch):
    write(None, home / "rules/MyRule.rule", "Mine")
    monkeypatch.setattr(editing, "_OPENER", [str(home / "no editor")])
    user = Driver([(1, 0), (0, 1), (1, 1), (1, 2), (2, 0)])
    life = user.board.advance(30)
    user.do(editing.start_new, user.editor.feature(live.LiveRules), user.tab, language)
    assert (str(user.board.rule), "in a text editor" in user.said) == ("MyRule2", True)
    assert user.board.advance(30).cells().tolist() == life.cells().tolist()
    assert (home / "rules/MyRule.rule").read_text() == "Mine"


def paste(user, text):
    user.clipboard = text
    user.press("Ctrl+V")


def test_a_pasted_rule_is_found_by_the_next_pattern_and_replaced_only_if_wanted():
    user = Driver()
    paste(user, f"My rule:\n\n{DRIFT}\nHave fun with it, everyone!")
    assert (user.editor.pointer.stamp, user.board) == (None, Board())
    paste(user, PATTERN)
    paste(user, DRIFT)
    assert (user.board.rule.family.text, user.question) == (DRIFT, None)
    paste(user, LEFTWARDS)
    assert Rule.parse("Drift").family.text == DRIFT
    user.answer("Replace")
    user.wait(0.1)
    assert user.board.rule.family.text == LEFTWARDS


def test_a_pasted_rule_does_not_take_a_known_name_unasked_and_a_broken_one_says_why(home):
    user = Driver()
    paste(user, DRIFT.replace("Drift", "Maze"))
    assert "already called Maze" in str(user.question.text)
    paste(user, DRIFT + "1,2,1,7\n")
    assert "Clipboard: line 10: there is no state 7" in user.said
    assert not list(home.glob("rules/*"))
