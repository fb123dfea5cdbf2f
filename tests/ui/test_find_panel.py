import time

import psutil
import pygame
import pytest

import game
from game.editor.features.find.inquiry import Inquiry
from game.model.geometry import Rect
from game.model.messages import Text
from game.ui.kit.field import Field
from game.ui.kit.rows import Rows
from tests import oracle
from tests.ui.screen import Screen


def showing(screen, rle, selection=None):
    screen.editor.workspace.settings.change(welcomed=True)
    tab = screen.editor.tab
    tab.commit(Text("Find"), tab.document.edited(game.parse(rle)).selecting(selection))
    tab.view = tab.view.fitted(Rect(-4, -4, 12, 12))
    return screen.editor.feature(Inquiry)


def pixel(screen, cell):
    x, y = screen.editor.tab.view.pixels_of(Rect(*cell, *cell)).centre
    return screen.stage.layout.canvas.area.move(x, y).topleft


def card(screen):
    return next(panel for panel in screen.stage.panels() if type(panel).__name__ == "FindCard")


def fill_in(screen, place, text):
    card(screen).all_of(Field)[place].focus()
    screen.type(text)


def test_stepping_back_at_the_start_offers_a_parent_that_enter_places_as_one_step(screen):
    inquiry = showing(screen, "b2o$o2bo$bobo$2bo!")
    loaf = screen.cells
    screen.key("b")
    screen.press("Find what came before")
    first = oracle.cells_of(inquiry.hunt.ghost)
    screen.press("Another")
    screen.press("Fewer cells")
    assert "proved to be the fewest" in str(inquiry.hunt.reply)
    assert screen.cells == loaf
    screen.key("return")
    assert oracle.step(screen.cells) == loaf and screen.cells != first
    screen.key("ctrl+z")
    assert screen.cells == loaf


def test_pins_bind_the_answer_and_leave_the_board_alone(screen):
    inquiry = showing(screen, "2o$o!")
    screen.key("shift+f")
    screen.press("Still life")
    screen.press("Dead")
    screen.click(pixel(screen, (1, 1)))
    screen.press("Alive")
    screen.click(pixel(screen, (2, 2)))
    assert screen.cells == oracle.picture("OO O.")
    screen.press("Find")
    screen.press("Place")
    assert oracle.step(screen.cells) == screen.cells >= oracle.picture("OO. O.. ..O")
    assert (1, 1) not in screen.cells and not inquiry.hunt.ghost


def test_a_partial_result_is_completed_and_none_says_within_what(screen):
    with pytest.warns(game.PatternWarning):
        inquiry = showing(screen, "x = 3, y = 3\n3b$o2?$3b!")
    screen.key("shift+f")
    screen.press("Oscillator")
    fill_in(screen, 0, "3")
    screen.key("return")
    assert str(inquiry.hunt.reply) == "There is no oscillator of period 3 in 3×3, as pinned"
    fill_in(screen, 0, "2")
    screen.key("return")
    screen.key("return")
    assert screen.cells == {(0, 1), (1, 1), (2, 1)}


def test_a_stamp_that_was_held_is_tried_in_a_dragged_box_and_a_click_places_it(screen):
    showing(screen, "bo$2bo$3o!")
    screen.editor.pointer.take(lambda: game.parse("2o$2o!"), Text("Find"))
    screen.key("shift+f")
    screen.send(pygame.MOUSEBUTTONDOWN, pos=pixel(screen, (4, 4)), button=1)
    screen.send(pygame.MOUSEMOTION, pos=pixel(screen, (9, 9)))
    screen.send(pygame.MOUSEBUTTONUP, pos=pixel(screen, (9, 9)), button=1)
    fill_in(screen, 0, "makes 4 beehives")
    screen.key("return")
    (rows,) = card(screen).all_of(Rows)
    screen.click(rows.rect.move(rows.panel.rect.left + 9, rows.panel.rect.top + 9).topleft)
    assert (len(screen.cells), len(oracle.run(screen.cells, 80))) == (9, 24)


def test_esc_stops_the_solver_at_once_and_then_closes_the_panel(screen):
    inquiry, before = (
        showing(screen, "x = 0, y = 0\n!", Rect(0, 0, 11, 11)),
        set(psutil.Process().children()),
    )
    screen.key("shift+f")
    fill_in(screen, 0, "19")
    inquiry.find()
    while len(set(psutil.Process().children()) - before) < 2:
        time.sleep(0.01)
    card(screen).blur()
    screen.key("escape")
    assert set(psutil.Process().children()) <= before
    assert inquiry.is_open and "Stopped" in str(inquiry.hunt.reply)
    screen.key("escape")
    assert not inquiry.is_open


def test_it_says_what_is_missing_or_refused_and_fits_the_smallest_window():
    screen = Screen("zh", (640, 480))
    inquiry = showing(screen, "x = 1, y = 1, rule = B03/S23\no!", Rect(0, 0, 5, 5))
    screen.key("shift+f")
    assert "it has B0" in str(inquiry.missing)
    assert screen.stage.layout.board.contains(card(screen).rect)
    screen.press("Placement")
    assert "Take a stamp" in str(inquiry.missing)


def test_the_keyboard_alone_reaches_a_symmetry_and_places_the_answer(screen):
    showing(screen, "x = 0, y = 0\n!", Rect(0, 0, 4, 4))
    screen.key("shift+f")
    fill_in(screen, 0, "2")
    for label in "None", "D2_x", "Find":
        for _ in range(80):
            if str(getattr(card(screen).focused, "text", "")) == label:
                break
            screen.key("tab")
        screen.key("return")
    screen.key("return")
    assert screen.cells == {(y, x) for x, y in screen.cells} == oracle.run(screen.cells, 2)
    assert screen.cells != oracle.step(screen.cells)
