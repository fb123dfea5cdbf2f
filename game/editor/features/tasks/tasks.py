"""The task in view: its words, and how the drawing stands against its goal."""

from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from game.analysis.goals.handout import Handout, cells_in
from game.analysis.goals.lessons import Lesson, lesson_of
from game.analysis.goals.task import Task, Verdict
from game.editor.document.link import Link
from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.features.tasks.course import Syllabus
from game.editor.features.tasks.keeping import Keeper, first_drawing
from game.editor.host import View
from game.editor.jobs import Latest
from game.editor.tab import Tab
from game.model.board import Board
from game.model.cells.store import Store
from game.model.cells.tiles import NO_CELLS
from game.model.messages import PatternError, Text
from game.render.inks import Layer
from game.render.palette import Ink

FRAMED_FROM = 8
"""The pixels that a cell needs for a frame. Smaller cells that must stay are coloured."""


class TaskView(View):
    LESSONS = "lessons"
    SET = "goal"
    MARK = "mark"


class Tasks(Feature):
    def __init__(self, editor: Editor) -> None:
        self._workspace = workspace = editor.workspace
        self._keeper = Keeper(lambda text: workspace.toasts.say(text))
        workspace.guards.append(self._keeper.guard)
        self._marked: Latest[object, Verdict] = Latest(workspace.jobs)
        self._as_set: WeakKeyDictionary[Link, tuple[object, Board]] = WeakKeyDictionary()
        self._hinted: WeakSet[Tab] = WeakSet()
        self._read: object = None
        self._titled = "", 0
        self._source = Board()
        self.course = Syllabus(workspace)
        self.handout = Handout()
        self.lesson: Lesson | None = None
        self.answers: dict[Path, Board | None] = {}
        """The files that were last marked, each with the task that it was marked by, if given."""

    @property
    def verdict(self) -> Verdict | None:
        """None while the latest edit is being marked."""
        return self._marked.value if self._marked.key == self._subject else None

    @property
    def has_run(self) -> bool:
        """Whether what is in view is not the drawing, which is what gets marked."""
        document = self._workspace.tab.document
        return document.board.generation != document.last_edited.generation

    @property
    def is_answer(self) -> bool:
        return self._workspace.tab.path in self.answers

    @property
    def shows_hint(self) -> bool:
        return self._workspace.tab in self._hinted

    @property
    def kept(self) -> Store:
        """The cells in view that must stay."""
        document = self._workspace.tab.document
        is_at_start = self.handout.goal and document.board.generation == document.timeline.start
        return self._keeper.kept(document) if is_at_start else NO_CELLS

    def open_lesson(self, lesson: Lesson, language: str) -> None:
        self.course.open(lesson, language)

    def give_hint(self) -> None:
        self._hinted.add(self._workspace.tab)

    def show_solution(self) -> None:
        tab = self._workspace.tab
        start = first_drawing(tab.document)
        solved = start.with_cells(cells_in(self.handout.solution, start))
        tab.stop()
        tab.commit(Text("Show me"), tab.document.edited(solved).selecting(None))
        tab.fit()
        tab.say(Text("Here is one answer. Undo brings yours back."))

    def forget_rule(self) -> None:
        """The task has been set again, perhaps under another rule."""
        self._as_set.pop(self._workspace.tab.link, None)

    def layers(self) -> list[Layer]:
        is_small = self._workspace.tab.view.scale < FRAMED_FROM
        return [Layer(self.kept, Ink.STAMP)] if is_small and self.kept.tile_count else []

    def tick(self) -> None:
        self._follow_tab()
        self._follow_language()
        # The drawing is marked, not what it has since run into.
        drawing, task = self._workspace.tab.document.last_edited, self._task()
        self._marked.follow(self._subject, lambda: _mark(drawing, task))
        settings, lesson, verdict = self._workspace.settings, self.lesson, self.verdict
        if lesson and verdict and verdict.met and lesson.key not in settings.now.lessons_done:
            settings.add_to("lessons_done", lesson.key)

    def _follow_tab(self) -> None:
        tab, language = self._workspace.tab, self._workspace.language
        board, given = tab.board, tab.path and self.answers.get(tab.path)
        if (now := (board.name, board.comments, language, id(given))) != self._read:
            self._read, self.lesson = now, None if given else lesson_of(board)
            self._source = self.lesson.boards[language] if self.lesson else given or board
            self.handout = Handout.of(self._source)

    def _follow_language(self) -> None:
        """Only a change of language, or tabs that came back in a batch, touch the other tabs."""
        tabs, language = self._workspace.tabs, self._workspace.language
        if language != self._titled[0] or len(tabs) > self._titled[1] + 1:
            for tab in tabs:
                tab.title = _title(lesson_of(tab.board), language)
        self._titled = language, len(tabs)
        self._workspace.tab.title = _title(self.lesson, language)

    def _task(self) -> Board:
        """As it was when its goal was opened, written or saved, so that a new rule is no answer."""
        tab, key = self._workspace.tab, (self.handout.goal, self.handout.start)
        if not self.handout.goal or self.lesson or (tab.path and self.answers.get(tab.path)):
            return self._source
        if self._as_set.get(tab.link, (None,))[0] != key:
            self._as_set[tab.link] = key, replace(first_drawing(tab.document), name="")
        return self._as_set[tab.link][1]

    @property
    def _subject(self) -> object:
        tab = self._workspace.tab
        if not (self.handout.goal and tab.shows_notes):
            return None
        return tab.document.timeline.take_at(tab.board.generation), self._read, tab.link


def _title(lesson: Lesson | None, language: str) -> str:
    return lesson.boards[language].name if lesson else ""


def _mark(drawing: Board, task: Board) -> Verdict:
    try:
        return Task.of(task).mark(drawing)
    except PatternError as error:
        return Verdict.refusing(error)
