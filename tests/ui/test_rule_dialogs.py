import pygame
import pytest

from game import Board, Rule
from game.editor.host import CoreView
from game.model.rules.catalogue import GROUPS
from game.model.rules.table import Table
from game.ui.dialogs import rule_chooser
from game.ui.dialogs.rule_chooser import Preview, film_of
from game.ui.kit.field import Field
from game.ui.kit.rows import Rows


def opened(screen, name):
    screen.stage.show(CoreView(name))
    screen.send(pygame.WINDOWEXPOSED)
    return screen.stage.dialog


def fill_in(screen, *texts):
    for field, text in zip(screen.stage.dialog.all_of(Field), texts, strict=False):
        if text is not None:
            field.focus()
            screen.key("ctrl+a")
            screen.type(text)


def click_first_row_of(screen, rows, down=0):
    spot = rows.rect.move(screen.stage.dialog.rect.topleft).move(0, down).move_to(height=20)
    screen.click(screen.stage.style.pixels(spot).center)


def test_a_rule_is_chosen_by_family_and_previewed(screen):
    dialog = opened(screen, "rule")
    groups, entries = dialog.all_of(Rows)
    click_first_row_of(screen, groups, down=30)
    click_first_row_of(screen, entries)
    screen.send(pygame.WINDOWEXPOSED)
    assert dialog.all_of(Preview)[0].boards[0].rule.unbounded == Rule.parse("Brian's Brain")
    screen.press("Apply")
    assert (str(screen.editor.tab.board.rule), screen.stage.dialog) == ("/2/3", None)


@pytest.mark.parametrize(
    ("size", "text", "rule"),
    [("30 30", "星球大战", "345/2/4:P30,30"), (None, "wireworld:T9", "WireWorld:T9,9")],
)
def test_a_rule_is_typed_by_name(screen, size, text, rule):
    opened(screen, "rule")
    fill_in(screen, size, text)
    screen.key("return")
    assert str(screen.editor.tab.board.rule) == rule


def test_an_unknown_rule_leaves_the_dialog_open(screen):
    dialog = opened(screen, "rule")
    fill_in(screen, None, "NoSuchRule")
    screen.key("return")
    assert (screen.stage.dialog, dialog.all_of(Preview)[0].boards) == (dialog, [])


def test_a_rule_that_came_inside_a_pattern_can_be_given_edges(screen):
    table = Table.from_text(Rule.parse("WireWorld").family.text.replace("WireWorld", "Private"))
    screen.editor.files.new(lambda: Board(rule=Rule.of(table)))
    screen.send(pygame.WINDOWEXPOSED)
    opened(screen, "rule")
    fill_in(screen, "20")
    screen.key("return")
    assert str(screen.editor.tab.board.rule) == "Private:P20,20"


def test_new_board_remembers_its_last_settings(screen):
    opened(screen, "new")
    fill_in(screen, "40x20", "HighLife", "100", "7")
    screen.press("Wrap around")
    screen.press("Create")
    first = screen.editor.tab.board
    opened(screen, "new")
    screen.press("Create")
    assert (str(first.rule), first.population) == ("B36/S23:T40,20", 100)
    assert screen.editor.tab.board is not first
    assert screen.editor.tab.board == first


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: str(group.name))
def test_every_preview_has_something_to_see(group, monkeypatch):
    monkeypatch.setattr(rule_chooser, "_FRAMES", 12)
    for entry in group.entries:
        boards = film_of(Rule.parse, entry.spelling)
        assert len(boards) == 12, entry.spelling
        assert not boards[3].same_cells(boards[4]), entry.spelling


def test_typing_after_a_choice_replaces_what_the_choice_suggested(screen):
    screen.key("ctrl+n")
    for choice, text in ("Wrap around", "20 10"), ("Random", "70"):
        screen.press(choice)
        screen.type(text)
    screen.key("return")
    board = screen.editor.tab.board
    assert (str(board.rule), board.population) == ("B3/S23:T20,10", 70)
