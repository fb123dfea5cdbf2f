"""Commands for lessons and tasks."""

from game.editor.command import Command, Manifest, Section, shown
from game.editor.editor import Editor
from game.editor.features.tasks.tasks import Tasks, TaskView
from game.model.messages import Text


def _toggle_notes(editor: Editor) -> None:
    editor.tab.shows_notes = not editor.tab.shows_notes


_COMMANDS = [
    shown(TaskView.LESSONS, Text("Lessons…"), words=Text("learn tutorial answer")),
    shown(TaskView.SET, Text("Set a task…"), words=Text("goal homework exercise hand out")),
    shown(TaskView.MARK, Text("Mark answers…"), words=Text("answer check grade homework")),
    Command(
        "show-me",
        Text("Show me an answer"),
        "",
        lambda e: e.feature(Tasks).show_solution(),
        lambda e: e.feature(Tasks).handout.solution,
    ),
    Command(
        "instructions",
        Text("Show the comments above the board"),
        "",
        _toggle_notes,
        lambda e: e.tab.board.comments or e.feature(Tasks).is_answer,
        lambda e: e.tab.shows_notes and e.tab.board.comments,
    ),
]
MANIFEST = Manifest({Section.TEACH: _COMMANDS}, watchers=[Tasks], rank=-1)
