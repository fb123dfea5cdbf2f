"""The dialogs for lessons and goals, and the strip with a task's instructions."""

from pygame import Rect

from game.editor.commands import Commands
from game.editor.editor import Editor
from game.editor.features.tasks.tasks import Tasks, TaskView
from game.ui.dialogs.dialog import Dialog
from game.ui.face import Face
from game.ui.features.tasks import notes
from game.ui.kit.style import Style
from game.ui.panels.cards.card import Plan


def _lessons(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.ui.features.tasks.dialogs import LessonsDialog

    return LessonsDialog(editor.feature(Tasks), editor.workspace, style, window)


def _goal(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.ui.features.tasks.dialogs import GoalDialog

    return GoalDialog(editor.feature(Tasks), editor.workspace, style, window)


def _strip(editor: Editor, style: Style, width: int) -> Plan | None:
    return notes.plan(editor.feature(Tasks), editor.workspace, Commands(editor), style, width)


FACE = Face({TaskView.LESSONS: _lessons, TaskView.GOAL: _goal}, strip=_strip)
