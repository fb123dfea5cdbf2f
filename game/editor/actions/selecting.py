"""Choosing a selection, and changing what is in it."""

from functools import partial

from game.editor.document import selection
from game.editor.editor import Editor
from game.editor.tab import Tab
from game.editor.tools.selecting import reselect, select_object
from game.model.messages import Text
from game.model.soup import Soup


def select_all(editor: Editor) -> None:
    editor.pointer.hand.drop()
    editor.tab.select(editor.tab.board.store.bounds)


def select_pointed(editor: Editor) -> None:
    editor.pointer.hand.drop()
    editor.tab.select(None)
    if cell := editor.pointer.cell:
        select_object(editor.tab, cell)
    if not (editor.tab.document.selection or editor.workspace.working):
        editor.tab.say(Text("Point at an object and press O, or Shift-click it"))


def shrink(editor: Editor) -> None:
    reselect(editor.tab, selection.shrunk)


def invert(editor: Editor) -> None:
    editor.tab.edit(Text("Invert"), partial(selection.inverted, state=editor.pointer.state or 1))


def fill(tab: Tab, soup: Soup) -> None:
    tab.edit(Text("Fill at random"), partial(selection.filled, soup=soup))
