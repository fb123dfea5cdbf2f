"""Commands for tabs."""

from game.editor.command import Command, shown
from game.editor.editor import Editor
from game.editor.host import CoreView
from game.model.board import Board
from game.model.messages import Text


def _has_others(editor: Editor) -> object:
    return len(editor.workspace.tabs) > 1


def _shift(editor: Editor, places: int) -> None:
    workspace = editor.workspace
    workspace.move(editor.tab, workspace.tabs.index(editor.tab) + places)


def _cycle(name: str, label: Text, keys: str, steps: int) -> Command:
    return Command(name, label, keys, lambda e: e.workspace.cycle(steps), _has_others, repeats=True)


COMMANDS = [
    Command(
        "new-tab",
        Text("New empty tab"),
        "Ctrl+T",
        lambda e: e.workspace.add(e.workspace.make_tab(Board(rule=e.tab.board.rule))),
    ),
    Command("close-tab", Text("Close the tab"), "Ctrl+W", lambda e: e.workspace.close(e.tab)),
    Command(
        "reopen-tab",
        Text("Reopen the last closed tab"),
        "Ctrl+Shift+T",
        lambda e: e.recovery.reopen_closed(),
        lambda e: e.workspace.closed,
    ),
    Command("duplicate-tab", Text("Duplicate the tab"), "", lambda e: e.workspace.duplicate(e.tab)),
    _cycle("next-tab", Text("Next tab"), "Ctrl+Tab", 1),
    _cycle("previous-tab", Text("Previous tab"), "Ctrl+Shift+Tab", -1),
    Command("tab-left", Text("Move the tab left"), "", lambda e: _shift(e, -1), _has_others),
    Command("tab-right", Text("Move the tab right"), "", lambda e: _shift(e, 1), _has_others),
    shown(CoreView.TAB_LIST, Text("Find a tab…"), "", _has_others),
]
