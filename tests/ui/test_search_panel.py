import time

import pygame
import pytest

import game
from game.editor.features.search.soup_search import SearchView, SoupSearch
from game.editor.storage.files import Source
from game.ui.kit.rows import Rows
from tests.ui.screen import Screen


def open_panel(screen):
    screen.window.show(SearchView.DIALOG)
    screen.send(pygame.WINDOWEXPOSED)
    return screen.stage.dialog.all_of(Rows)[0]


def search_briefly(screen, button):
    search = screen.editor.feature(SoupSearch)
    before = search.results.soups
    screen.press(button)
    while search.results.soups == before:
        assert search.is_running
        time.sleep(0.01)
        screen.send(pygame.WINDOWEXPOSED)
    screen.press("Stop")
    search.close()
    screen.send(pygame.WINDOWEXPOSED)
    return search.results


def click_first_row(screen, rows, x):
    corner = rows.rect.move(rows.panel.rect.topleft)
    screen.click((corner.left + x % corner.width, corner.top + 20))


@pytest.fixture
def searched(screen):
    rows = open_panel(screen)
    return rows, search_briefly(screen, "Search")


def test_a_find_is_one_click_from_a_stamp_and_from_its_soup(screen, searched):
    rows, results = searched
    assert results == game.search(results.soups, results.seed)
    rarest = rows.items[0]
    assert rarest.count == min(find.count for find in results.objects)
    click_first_row(screen, rows, 100)
    held = game.Board(screen.editor.pointer.stamp.cells)
    assert held.population == rarest.board().population
    click_first_row(screen, rows, -50)
    assert screen.editor.tab.board == results.soup(rarest.soup)


def test_enter_starts_and_stops_the_search_and_leaves_the_panel_open(screen):
    open_panel(screen)
    search = screen.editor.feature(SoupSearch)
    screen.key("return")
    assert search.is_running
    screen.key("return")
    while search.is_running:
        time.sleep(0.01)
        screen.send(pygame.WINDOWEXPOSED)
    assert screen.stage.dialog.is_open


def test_the_search_is_still_there_after_a_restart(screen, searched):
    _, results = searched
    screen.editor.close()
    again = Screen()
    assert open_panel(again).items
    assert again.editor.feature(SoupSearch).results == results
    later = search_briefly(again, "Continue")
    assert later == game.search(later.soups, results.seed)


def test_each_rule_and_symmetry_keeps_its_own_search(screen, searched):
    rows, results = searched
    screen.press("8-fold")
    assert (screen.editor.feature(SoupSearch).results.symmetry, rows.items) == ("D8_1", [])
    for rule, expected in ("Brian's Brain", None), ("LifeHistory", results):
        screen.editor.files.show(Source(game.Board(rule=game.Rule.parse(rule))))
        screen.send(pygame.WINDOWEXPOSED)
        screen.send(pygame.WINDOWEXPOSED)
        assert screen.editor.feature(SoupSearch).results == expected


def test_a_damaged_search_is_set_aside(screen, searched, home):
    screen.editor.close()
    (path,) = home.glob("searches/*/C1.json")
    path.write_bytes(path.read_bytes()[:-20])
    again = Screen()
    assert not open_panel(again).items
    assert again.editor.feature(SoupSearch).results.soups == 0
    assert list(path.parent.glob("*.damaged"))
