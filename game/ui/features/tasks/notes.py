"""A file's comments above its board, with how the board stands against their goal."""

from functools import partial

from pygame import Rect

from game.analysis.goals.lessons import Lesson, lessons
from game.analysis.goals.reading import is_goal_line
from game.editor.commands import Commands
from game.editor.features.tasks.tasks import Tasks, TaskView
from game.editor.workspace import Workspace
from game.model.board import Board
from game.model.messages import Text
from game.ui.kit import style as look
from game.ui.kit.painter import Painter
from game.ui.kit.panel import Panel
from game.ui.kit.rows import Rows
from game.ui.kit.style import Style, Words
from game.ui.kit.widgets import FLAT, Button
from game.ui.panels.cards.card import Plan

_MARGIN, _TITLE, _LINE, _VERDICT, _NEXT = 12, 32, 20, 46, 120
_MOST_LINES, _MOST_LINES_OF_A_TASK, _MOST_COMMENTS = 3, 5, 60
_TEXT_SIZE = 13


def plan(
    tasks: Tasks, workspace: Workspace, commands: Commands, style: Style, width: int
) -> Plan | None:
    if not (workspace.tab.shows_notes and workspace.tab.board.comments):
        return None
    is_task = bool(tasks.goal_lines)
    most = _MOST_LINES_OF_A_TASK if is_task else _MOST_LINES
    lines = min(len(_lines(tasks, workspace, style, width)), most)
    height = _TITLE + lines * _LINE + (_VERDICT if is_task else 0) + _MARGIN // 2
    return Plan(bool(tasks.lesson), partial(NotesCard, tasks, workspace, commands), height)


def _notes(tasks: Tasks, workspace: Workspace, style: Style) -> Board:
    lesson = tasks.lesson
    return lesson.boards[style.language] if lesson else workspace.tab.board


def _lines(tasks: Tasks, workspace: Workspace, style: Style, width: int) -> list[Words]:
    comments = _notes(tasks, workspace, style).comments
    lines: list[Words] = [
        line
        for comment in comments[:_MOST_COMMENTS]
        if not is_goal_line(comment)
        for line in style.lines(comment, width - 2 * _MARGIN - 12, _TEXT_SIZE)
    ]
    if len(comments) > _MOST_COMMENTS:
        lines.append(Text("Name and comments (Ctrl+I) has the rest."))
    return lines


class NotesCard(Panel):
    def __init__(
        self, tasks: Tasks, workspace: Workspace, commands: Commands, style: Style, rect: Rect
    ) -> None:
        super().__init__(style, rect)
        self._tasks, self._workspace = tasks, workspace
        close = Button(
            self,
            Rect(rect.width - 32, 3, 28, 28),
            commands["instructions"].run,
            icon="close",
            look=FLAT,
        )
        close.tooltip = Text("Hide")
        self._verdict = Rect(
            _MARGIN, rect.height - _VERDICT - 2, rect.width - 2 * _MARGIN, _VERDICT
        )
        bottom = self._verdict.top if tasks.goal_lines else rect.height
        height = (bottom - _TITLE + 4) // _LINE * _LINE
        area = Rect(_MARGIN - 6, _TITLE - 2, rect.width - _MARGIN, height)
        self._rows: Rows[Words] = Rows(self, area, _LINE, self._draw_line)
        self._comments: tuple[str, ...] | None = None
        if tasks.lesson:
            self._verdict.width -= _NEXT + _MARGIN
            place = Rect(self._verdict.right + _MARGIN, self._verdict.top + 8, _NEXT, 30)
            onward = Button(self, place, self._go_on, Text("Next lesson"))
            onward.checked = lambda: (verdict := tasks.verdict) and verdict.met

    def refresh(self) -> None:
        super().refresh()
        comments = _notes(self._tasks, self._workspace, self.style).comments
        if comments is not self._comments:
            self._comments = comments
            self._rows.show(_lines(self._tasks, self._workspace, self.style, self.rect.width))

    def paint(self, painter: Painter) -> None:
        painter.fill(self.area, look.CARD)
        painter.fill(Rect(0, self.rect.height - 1, self.rect.width, 1), look.LINE)
        notes = _notes(self._tasks, self._workspace, self.style)
        title = Rect(_MARGIN, 3, self.rect.width - _MARGIN - 40, 28)
        painter.text(notes.name or self._workspace.tab.name, title, look.INK, 15)
        if self._tasks.goal_lines:
            self._draw_verdict(painter, notes)

    def _draw_verdict(self, painter: Painter, notes: Board) -> None:
        verdict, place = self._tasks.verdict, self._verdict
        first = Rect(place.left + 30, place.top + 4, place.width - 30, _LINE)
        painter.text(" ".join(filter(is_goal_line, notes.comments)), first, look.INK, _TEXT_SIZE)
        if verdict is None:
            news, colour = Text("Checking…"), look.QUIET
        elif verdict.met:
            news, colour = Text("Goal met! {reason}", reason=verdict.reason), look.ACCENT
        else:
            news, colour = Text("Not yet. {reason}", reason=verdict.reason), look.WARNING
        icon = "met" if verdict and verdict.met else "goal"
        painter.icon(icon, Rect(place.left, place.top, 22, place.height), colour, 22)
        painter.text(news, first.move(0, _LINE), colour, _TEXT_SIZE)

    def _draw_line(self, painter: Painter, line: Words, row: Rect) -> None:
        colour = look.INK if self._tasks.goal_lines else look.QUIET
        painter.text(line, row, colour, _TEXT_SIZE)

    def _go_on(self) -> None:
        current: Lesson | None = self._tasks.lesson
        later = lessons()[lessons().index(current) + 1 :] if current else ()
        if later:
            self._tasks.open_lesson(later[0], self.style.language)
        else:
            self._workspace.host.show(TaskView.LESSONS)
