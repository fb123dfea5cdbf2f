import pytest

import game
from game.analysis.goals.lessons import lessons
from game.analysis.goals.task import Task
from game.editor import actions
from game.editor.features.tasks.setting import Setting, TaskForm
from game.editor.features.tasks.tasks import Tasks
from tests.editor.driver import Driver
from tests.oracle import GLIDER


def test_the_drawing_is_marked_as_the_student_works_and_not_what_it_runs_into(tmp_path):
    (path := tmp_path / "task.rle").write_text("#C Goal: makes a block, 3 cells\nx=2,y=1\n2o!")
    user = Driver(files=[path])
    tasks = user.editor.feature(Tasks)
    assert str(tasks.verdict.reason) == "Live cells: 2. Wanted: exactly 3"
    user.click((0, 1))
    user.press("N Ctrl+S")
    assert (tasks.verdict.met, user.board.population) == (True, 4)
    user.answer("Save my drawing")
    assert game.load(path).population == 3
    user.do(actions.set_rule, user.tab, game.Rule.parse("HighLife"))
    assert str(tasks.verdict.reason) == "The task is for B3/S23, not B36/S23"


def test_a_lesson_opens_once_takes_the_language_and_is_remembered():
    user, survival = Driver(), lessons()[1]
    for language in "zh", "en":
        user.do(user.editor.feature(Tasks).open_lesson, survival, language)
    assert (user.names, user.workspace.settings.now.lessons_done) == (["Lesson 2: Survival"], [])
    user.do(setattr, user.workspace, "language", "zh")
    assert (user.names, user.tab.unsaved) == (["第 2 课：存活"], False)
    user.click((2, 0))
    user.killed()
    again = Driver()
    tasks = again.editor.feature(Tasks)
    assert again.workspace.settings.now.lessons_done == ["survival"]
    assert (tasks.lesson, tasks.verdict.met) == (survival, True)


def test_show_me_solves_a_lesson_in_one_step_even_after_a_run():
    user = Driver()
    tasks = user.editor.feature(Tasks)
    user.do(tasks.open_lesson, lessons()[6], "en")
    user.press("N N")
    user.do(tasks.show_solution)
    assert (user.cells, user.board.generation, tasks.verdict.met) == (GLIDER, 0, True)
    user.press("Ctrl+Z")
    assert not tasks.verdict.met


@pytest.fixture
def student(tmp_path):
    (path := tmp_path / "task.rle").write_text("#C Goal: keep the starting cells, dies\n2o!")
    return Driver(files=[path])


def test_cells_that_must_stay_outlast_every_edit(student):
    start = student.cells
    student.click((0, 0))
    assert (student.cells, student.tab.history.can_undo) == (start, False)
    assert "must stay" in student.said
    student.click((5, 5))
    student.press("Ctrl+A Right Right")
    assert student.cells == start | {(5, 5)}
    student.press("Delete")
    assert student.cells == start
    student.press("Esc")
    student.click((0, 1))
    student.press("N")
    student.click((9, 9))
    assert (student.board.population, "Reset" in student.said) == (4, True)


def test_a_half_done_answer_knows_which_cells_must_stay(student, tmp_path):
    student.click((5, 5))
    student.save_as(tmp_path / "half.rle")
    assert Task.of(game.load(tmp_path / "half.rle")).start.points().tolist() == [[0, 0], [1, 0]]


def test_a_task_is_set_from_the_drawing_and_set_again_without_its_kept_cells(tmp_path):
    user = Driver(GLIDER)
    user.press("N")
    setting = Setting(user.editor)
    setting.form = TaskForm("Eat it", "One\nTwo", "A hook", "Goal: one object", True)
    user.do(setting.save_as_file)
    user.pick(tmp_path / "task.rle")
    saved = game.load(tmp_path / "task.rle")
    assert (saved.name, saved.generation, Task.of(saved).start) == ("Eat it", 0, saved.store)
    assert saved.comments[:4] == (
        "One",
        "Two",
        "Hint: A hook",
        "Goal: keep the starting cells, one object",
    )
    setting = Setting(user.editor)
    assert setting.form == TaskForm("Eat it", "One\nTwo", "A hook", "one object", True)
    setting.form.keeps_start = False
    user.do(setting.apply)
    user.click(min(GLIDER))
    assert (len(user.cells), len(user.board.comments)) == (4, 4)


@pytest.mark.parametrize(
    ("goal", "keeps", "cause"),
    [("makes a block", False, "under 23/3/3"), ("", False, "nothing"), ("dies", True, "draw them")],
)
def test_a_task_that_could_not_be_marked_is_not_set(goal, keeps, cause):
    user = Driver(set(), "23/3/3")
    setting = Setting(user.editor)
    setting.form = TaskForm("Title", "", "", goal, keeps)
    with pytest.raises(game.PatternError, match=cause):
        setting.apply()
    assert (user.board.name, user.board.comments) == ("", ())
