"""Choosing a lesson, and setting a goal."""

from contextlib import suppress

from pygame import Rect

from game.analysis.goals.goal import KINDS, Goal, Span
from game.analysis.goals.lessons import Lesson, lessons
from game.analysis.goals.reading import goal_among, is_goal_line, read_goal
from game.editor import actions
from game.editor.features.tasks.tasks import Tasks
from game.editor.workspace import Workspace
from game.model.messages import PatternError, Text
from game.model.numerals import parse_count
from game.ui.dialogs.dialog import GAP, Dialog
from game.ui.kit import style as look
from game.ui.kit.field import Field
from game.ui.kit.painter import Painter
from game.ui.kit.rows import Rows
from game.ui.kit.style import Style

_ROW = 34


class LessonsDialog(Dialog):
    is_fleeting = True

    def __init__(self, tasks: Tasks, workspace: Workspace, style: Style, window: Rect) -> None:
        super().__init__(style, window, Text("Lessons"), 440)
        self._tasks = tasks
        self._done = workspace.settings.now.lessons_done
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


class GoalDialog(Dialog):
    is_fleeting = True

    def __init__(self, tasks: Tasks, workspace: Workspace, style: Style, window: Rect) -> None:
        super().__init__(style, window, Text("Set a goal"), 520)
        self._workspace = workspace
        goal = Goal()
        with suppress(PatternError):
            goal = goal_among(tasks.goal_lines) or goal
        kinds = {"": Text("any"), **KINDS}
        self._kind = self.options(Text("Kind"), kinds, goal.kind or "", 3)
        self._cells = self._span_fields(Text("Live cells"), goal.cells)
        self._period = self._span_fields(Text("Period"), goal.period)
        self._lifetime = self._span_fields(Text("Lifetime"), goal.lifetime)
        self._survival = self.field(
            Text("Survives"), str(goal.survival or ""), Text("generations with something alive")
        )
        products = ", ".join(f"{count} {name}" for count, name, _ in goal.products)
        self._products = self.field(Text("Makes"), products, Text("such as: 2 blocks, a glider"))
        self.note(
            Text(
                "Leave empty what does not matter. Write the instructions under "
                "Name and comments (Ctrl+I), then save the file and hand it out."
            )
        )
        self.form_buttons(Text("Apply"), self._apply)

    def _span_fields(self, caption: Text, span: Span) -> tuple[Field, Field]:
        row = self.next_row(caption=caption)
        left = row.move_to(width=(row.width - GAP) // 2, left=row.left)
        most = "" if span.most is None else str(span.most)
        return (
            Field(self, left, str(span.least or ""), Text("at least")),
            Field(self, left.move_to(right=row.right), most, Text("at most")),
        )

    def _apply(self) -> None:
        wanted = self._products.text.strip()
        made = read_goal(wanted) if wanted else Goal()
        if made != Goal(products=made.products):
            raise PatternError(Text("Makes takes only objects, such as: 2 blocks, a glider"))
        goal = Goal(
            self._kind.value or None,
            _span(*self._period),
            _span(*self._lifetime),
            made.products,
            _span(*self._cells),
            parse_count(self._survival.text.strip() or "0"),
        )
        lines = [line for line in self._workspace.tab.board.comments if not is_goal_line(line)]
        if goal != Goal():
            lines.append(self.style.words(goal.text))
            goal_among(lines)  # It is refused here if it could never be met.
        actions.set_notes(self._workspace.tab, None, "\n".join(lines))
        self._workspace.tab.shows_notes = True


def _span(least: Field, most: Field) -> Span:
    return Span(
        parse_count(least.text.strip() or "0"),
        parse_count(most.text) if most.text.strip() else None,
    )
