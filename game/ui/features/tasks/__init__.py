"""The dialogs for lessons, setting and marking, a task's instructions, and its framed cells."""

from pygame import Rect, draw

from game.editor.commands import Commands
from game.editor.editor import Editor
from game.editor.features.tasks.tasks import FRAMED_FROM, Tasks, TaskView
from game.model import geometry
from game.render.palette import Ink
from game.ui.dialogs.dialog import Dialog
from game.ui.face import Face
from game.ui.features.tasks import notes
from game.ui.kit.painter import Painter
from game.ui.kit.style import Style
from game.ui.panels.cards.card import CardPlan


def _lessons(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.ui.features.tasks.lessons import LessonsDialog

    done = editor.workspace.settings.now.lessons_done
    return LessonsDialog(editor.feature(Tasks), done, style, window)


def _setting(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.editor.features.tasks.setting import Setting
    from game.ui.features.tasks.setting import SettingDialog

    return SettingDialog(Setting(editor), editor.workspace.jobs, style, window)


def _marking(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.editor.features.tasks.marking import Marking
    from game.ui.features.tasks.marking import MarkingDialog

    marking = editor.feature(Marking)
    marking.take_task_in_view()
    return MarkingDialog(marking, editor.workspace.jobs, style, window)


def _strip(editor: Editor, style: Style, width: int) -> CardPlan | None:
    return notes.plan(editor.feature(Tasks), editor.tab, Commands(editor), style, width)


def _frame_kept_cells(editor: Editor, painter: Painter) -> None:
    kept, view = editor.feature(Tasks).kept, editor.tab.view
    if not kept.tile_count or view.scale < FRAMED_FROM:
        return
    colour, inset = painter.style.rgb(Ink.STAMP), view.scale // 4 if view.is_hexagonal else 0
    for x, y in kept.within(view.blocks).points().tolist():
        cell = view.pixels_of(geometry.Rect(x, y, x, y))
        frame = Rect(cell.left, cell.top, cell.width, cell.height).inflate(-inset, -inset)
        draw.rect(painter.surface, colour, frame, max(view.scale // 7, 2))


FACE = Face(
    {TaskView.LESSONS: _lessons, TaskView.SET: _setting, TaskView.MARK: _marking},
    strip=_strip,
    draw=_frame_kept_cells,
)
