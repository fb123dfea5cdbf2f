"""Marking the board against its goal while the student works."""

from weakref import WeakKeyDictionary

from game.analysis.goals.lessons import Lesson, lesson_of
from game.analysis.goals.reading import is_goal_line
from game.analysis.goals.task import Task, Verdict
from game.editor.document.link import Link
from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.host import View
from game.editor.jobs import Latest
from game.model.board import Board
from game.model.messages import PatternError, Text


class TaskView(View):
    LESSONS = "lessons"
    GOAL = "goal"


class Tasks(Feature):
    def __init__(self, editor: Editor) -> None:
        self._workspace = workspace = editor.workspace
        self._marked: Latest[object, Verdict] = Latest(workspace.jobs)
        self._comments: tuple[str, ...] = ()
        self._set: WeakKeyDictionary[Link, dict[tuple[str, ...], Board]] = WeakKeyDictionary()
        self.goal_lines: tuple[str, ...] = ()
        self.lesson: Lesson | None = None

    @property
    def verdict(self) -> Verdict | None:
        """None while the latest edit is being marked."""
        return self._marked.value if self._marked.key == self._subject else None

    def open_lesson(self, lesson: Lesson, language: str) -> None:
        workspace = self._workspace
        tab = next((tab for tab in workspace.tabs if lesson_of(tab.board) is lesson), None)
        if tab:
            workspace.show(tab)
        else:
            workspace.add(workspace.make_tab(lesson.boards[language]), instead_of=workspace.blank)
        workspace.tab.shows_notes = True

    def tick(self) -> None:
        board, settings = self._workspace.tab.board, self._workspace.settings
        if board.comments is not self._comments:
            self._comments = board.comments
            self.goal_lines = tuple(filter(is_goal_line, board.comments))
            self.lesson = lesson_of(board) if self.goal_lines else None
        # The drawing is marked, not what it has since run into.
        drawing, lesson = self._workspace.tab.document.last_edited, self.lesson
        task = lesson.boards["en"] if lesson else self._as_set(board)
        self._marked.follow(self._subject, lambda: _mark(drawing, task))
        verdict = self.verdict
        if lesson and verdict and verdict.met and lesson.key not in settings.now.lessons_done:
            settings.add_to("lessons_done", lesson.key)

    def _as_set(self, board: Board) -> Board:
        """As it was when its goal was opened, written or saved, so that a new rule is no answer."""
        boards = self._set.setdefault(self._workspace.tab.link, {})
        if self.goal_lines not in boards:
            boards.clear()
            boards[self.goal_lines] = Board(rule=board.rule, comments=self.goal_lines)
        return boards[self.goal_lines]

    @property
    def _subject(self) -> object:
        tab = self._workspace.tab
        if not (self.goal_lines and tab.shows_notes):
            return None
        return tab.document.timeline.take_at(tab.board.generation), self.goal_lines, tab.link


def _mark(drawing: Board, task: Board) -> Verdict:
    try:
        return Task.of(task).mark(drawing)
    except PatternError as error:
        return Verdict(False, Text("It cannot be marked: {cause}", cause=error.text))
