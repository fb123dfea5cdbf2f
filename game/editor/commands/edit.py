"""Commands for editing."""

from functools import partial

from game.editor import actions
from game.editor.commands.command import Command, has_cells, has_selection, shown
from game.editor.document import selection
from game.editor.editor import Editor
from game.editor.host import CoreView
from game.model.geometry import Grid
from game.model.messages import Text


def _holds_cells(editor: Editor) -> object:
    return editor.pointer.stamp or editor.tab.document.selection


def _grid(editor: Editor) -> Grid:
    return editor.tab.board.rule.family.grid


def _has_anything(editor: Editor) -> object:
    return not editor.tab.board.is_empty


def _can_clear(editor: Editor) -> object:
    return _has_anything(editor) or editor.tab.board.generation


COMMANDS = [
    Command(
        "undo",
        Text("Undo"),
        "Ctrl+Z",
        lambda e: e.tab.undo(),
        lambda e: e.tab.history.can_undo,
        repeats=True,
    ),
    Command(
        "redo",
        Text("Redo"),
        "Ctrl+Y Ctrl+Shift+Z",
        lambda e: e.tab.redo(),
        lambda e: e.tab.history.can_redo,
        repeats=True,
    ),
    Command("select-all", Text("Select all"), "Ctrl+A", actions.select_all, _has_anything),
    Command(
        "select-object",
        Text("Select the object under the pointer"),
        "O",
        actions.select_pointed,
        has_cells,
    ),
    Command("cut", Text("Cut"), "Ctrl+X", actions.cut, has_selection),
    Command("copy", Text("Copy"), "Ctrl+C", actions.copy, _has_anything),
    Command(
        "copy-apgcode", Text("Copy the apgcode"), "Ctrl+Shift+C", actions.copy_apgcode, has_cells
    ),
    Command("paste", Text("Paste"), "Ctrl+V", actions.paste),
    Command(
        "paste-board", Text("Open the clipboard as a board"), "Ctrl+Shift+V", actions.paste_as_board
    ),
    Command(
        "paste-mode",
        Text("Paste mode: add, replace, flip"),
        "Shift+M",
        lambda e: e.pointer.hand.cycle_mode(),
    ),
    Command(
        "adopt-rule",
        Text("Switch to the stamp's rule"),
        "Shift+R",
        lambda e: e.pointer.hand.adopt_rule(),
        lambda e: e.pointer.hand.offered_rule,
    ),
    Command(
        "delete",
        Text("Delete the selection"),
        "Delete Backspace",
        lambda e: e.tab.edit(Text("Delete"), selection.deleted),
        has_selection,
    ),
    Command(
        "crop",
        Text("Crop to the selection"),
        "",
        lambda e: e.tab.edit(Text("Crop"), selection.cropped),
        has_selection,
    ),
    Command("invert", Text("Invert the selection"), "Shift+I", actions.invert, has_selection),
    Command(
        "shrink", Text("Shrink the selection to its cells"), "S", actions.shrink, has_selection
    ),
    shown(CoreView.RANDOM, Text("Fill the selection at random…"), "", has_selection),
    Command(
        "save-selection",
        Text("Save the selection as a file…"),
        "",
        lambda e: e.saving.save_selection(),
        has_selection,
    ),
    shown(CoreView.STAMP, Text("Save the selection as a stamp…"), "", has_selection),
    Command(
        "turn-right",
        Text("Turn clockwise"),
        ">",
        lambda e: actions.turn(e, _grid(e).turn(1)),
        _holds_cells,
    ),
    Command(
        "turn-left",
        Text("Turn anticlockwise"),
        "<",
        lambda e: actions.turn(e, _grid(e).turn(-1)),
        _holds_cells,
    ),
    Command(
        "flip-x",
        Text("Flip left to right"),
        "X",
        lambda e: actions.turn(e, _grid(e).flip_x),
        _holds_cells,
    ),
    Command(
        "flip-y",
        Text("Flip top to bottom"),
        "Y",
        lambda e: actions.turn(e, _grid(e).flip_y),
        _holds_cells,
    ),
    Command(
        "phase-on",
        Text("Step the selection or stamp on"),
        "Shift+N",
        partial(actions.step_alone, steps=1),
        _holds_cells,
        repeats=True,
    ),
    Command(
        "phase-back",
        Text("Step the selection or stamp back"),
        "Shift+B",
        partial(actions.step_alone, steps=-1),
        _holds_cells,
        repeats=True,
    ),
    Command("roll", Text("Random board"), "D", actions.roll),
    Command("clear", Text("Clear the board"), "Ctrl+Delete", actions.clear, _can_clear),
    Command("close", Text("Stop, drop the stamp or deselect"), "Esc", actions.escape),
]
