"""Commands for lessons and tasks."""

from game.editor.commands.command import Command, Manifest, Section, shown
from game.editor.editor import Editor
from game.editor.features.tasks.tasks import Tasks, TaskView
from game.model.messages import Text


def _toggle_notes(editor: Editor) -> None:
    editor.tab.shows_notes = not editor.tab.shows_notes


_COMMANDS = [
    shown(TaskView.LESSONS, Text("Lessons…")),
    shown(TaskView.GOAL, Text("Set a goal for students…")),
    Command(
        "instructions",
        Text("Show the comments above the board"),
        "",
        _toggle_notes,
        lambda e: e.tab.board.comments,
        lambda e: e.tab.shows_notes and e.tab.board.comments,
    ),
]
MANIFEST = Manifest({Section.TEACH: _COMMANDS}, watchers=[Tasks], rank=-1)
