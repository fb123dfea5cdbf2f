"""Commands for files and the program."""

from game.editor.command import Command, shown
from game.editor.editor import Editor
from game.editor.host import CoreView, Wanted
from game.model.messages import Text


def _open(editor: Editor) -> None:
    editor.workspace.host.locate(Wanted(Text("Open"), editor.files.open))


COMMANDS = [
    shown(CoreView.NEW, Text("New board…"), "Ctrl+N", words=Text("size width height")),
    Command("open", Text("Open…"), "Ctrl+O", _open, words=Text("load import")),
    shown(CoreView.RECENT, Text("Open recent…"), "Ctrl+Shift+O"),
    Command("save", Text("Save"), "Ctrl+S", lambda e: e.saving.save(e.tab)),
    Command("save-as", Text("Save as…"), "Ctrl+Shift+S", lambda e: e.saving.save_as(e.tab)),
    Command(
        "reload", Text("Reload the file"), "", lambda e: e.files.reload(e.tab), lambda e: e.tab.path
    ),
    shown(CoreView.NOTES, Text("Name and comments…"), "Ctrl+I"),
    Command("quit", Text("Quit"), "Ctrl+Q", lambda e: e.quitting.begin(), words=Text("exit")),
]
