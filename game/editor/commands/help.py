"""Commands for the library and help."""

from game.editor.command import Command, preference, shown
from game.editor.editor import Editor
from game.editor.host import CoreView, Wanted
from game.model.messages import Text


def _add_folder(editor: Editor) -> None:
    wanted = Wanted(Text("Add a folder"), editor.shelf.add_folder, is_folder=True)
    editor.workspace.host.locate(wanted)


COMMANDS = [
    preference("library", Text("Pattern library"), "L"),
    shown(CoreView.SEARCH, Text("Search the library"), "Ctrl+F"),
    Command("folder", Text("Add a folder to the library…"), "", _add_folder),
    Command(
        "forget-folders",
        Text("Take my folders out of the library"),
        "",
        lambda e: e.shelf.forget_folders(),
        lambda e: e.workspace.settings.now.folders,
    ),
    shown(CoreView.MENU, Text("Find a command"), "Ctrl+K"),
    shown(CoreView.HELP, Text("Help: first steps, rules and keys"), "F1"),
]
