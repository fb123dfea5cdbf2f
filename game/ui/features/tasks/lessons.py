"""Choosing a lesson."""

from pygame import Rect

from game.analysis.goals.lessons import Lesson, lessons
from game.editor.features.tasks.tasks import Tasks
from game.model.messages import Text
from game.ui.dialogs.dialog import Dialog
from game.ui.kit import style as look
from game.ui.kit.painter import Painter
from game.ui.kit.rows import Rows
from game.ui.kit.style import Style

_ROW = 34


class LessonsDialog(Dialog):
    is_fleeting = True

    def __init__(self, tasks: Tasks, done: list[str], style: Style, window: Rect) -> None:
        super().__init__(style, window, Text("Lessons"), 440)
        self._tasks = tasks
        self._done = done
        to_do = [place for place, lesson in enumerate(lessons()) if lesson.key not in self._done]
        count = len(lessons())
        self.note(Text("Done: {done} of {count}", done=count - len(to_do), count=count))
        area = self.next_row(min(window.height - 140, _ROW * count))
        self._rows: Rows[Lesson] = Rows(self, area, _ROW, self._draw_lesson, self._open)
        self._rows.show(lessons(), min(to_do, default=0))
        self.finish()

    def key(self, chord: str) -> bool:
        if chord == "Enter" and (lesson := self._rows.current):
            self._open(lesson)
            return True
        return self._rows.key(chord) or super().key(chord)

    def _open(self, lesson: Lesson) -> None:
        self.attempt(lambda: self._tasks.open_lesson(lesson, self.style.language))

    def _draw_lesson(self, painter: Painter, lesson: Lesson, row: Rect) -> None:
        icon, colour = ("met", look.ACCENT) if lesson.key in self._done else ("goal", look.FAINT)
        painter.icon(icon, Rect(row.topleft, (22, row.height)), colour, 18)
        name = lesson.boards[self.style.language].name
        painter.text(name, Rect(row.left + 32, row.top, row.width - 32, row.height))
