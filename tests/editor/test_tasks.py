import game
from game.analysis.goals.lessons import lessons
from game.editor import actions
from game.editor.features.tasks.tasks import Tasks
from tests.editor.driver import Driver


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


def test_a_lesson_opens_once_and_solving_it_is_remembered():
    user, survival = Driver(), lessons()[1]
    for language in "zh", "en":
        user.do(user.editor.feature(Tasks).open_lesson, survival, language)
    assert (user.names, user.workspace.settings.now.lessons_done) == (["第 2 课：存活"], [])
    user.click((1, 1))
    user.killed()
    again = Driver()
    assert again.workspace.settings.now.lessons_done == ["survival"]
    assert (again.editor.feature(Tasks).lesson, again.editor.feature(Tasks).verdict.met) == (
        survival,
        True,
    )
