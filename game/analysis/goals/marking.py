"""Marking a class's answers: a verdict for each, and which are the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.analysis.goals import deadline
from game.analysis.goals.copies import classic_drawn, fingerprint
from game.analysis.goals.folder import LeftOut
from game.analysis.goals.task import KEPT_WAITING, SECONDS, Task, Verdict
from game.formats.loader import load
from game.model import monitor
from game.model.board import Board
from game.model.messages import PatternError, Text


class MarkedAnswer(NamedTuple):
    file: str
    verdict: Verdict
    board: Board | None = None
    """None if the file could not be read."""
    same_as: tuple[str, ...] = ()


def mark_all(files: Sequence[str], task: Task | None, folder: Path = Path()) -> list[MarkedAnswer]:
    """With no task, each answer is marked by its own. Files are named from `folder`."""
    marks = []
    verdicts: dict[tuple[object, ...], Verdict] = {}
    for done, file in enumerate(files):
        with monitor.part(done, 1, len(files)):
            marks.append(_mark(file, folder, task, verdicts))
    # While the others were marked, the compiler has had time to finish.
    if marks and marks[-1].verdict != KEPT_WAITING:
        for place, mark in enumerate(marks):
            if mark.verdict == KEPT_WAITING:
                marks[place] = _mark(mark.file, folder, task, verdicts)
    return _with_copies(marks)


def _mark(
    file: str, folder: Path, task: Task | None, verdicts: dict[tuple[object, ...], Verdict]
) -> MarkedAnswer:
    board = None
    try:
        with deadline.within(SECONDS):
            board = load(folder / file)
        task = task or Task.of(board)
    except PatternError as error:
        return MarkedAnswer(file, Verdict.refusing(error), board)
    except deadline.OutOfTime:
        return MarkedAnswer(file, Verdict.undecided(Text("it takes too long to read")))
    # A class hands in the same cells many times over.
    key = (
        task.goal,
        task.rule,
        Board(task.start, task.rule),
        Board(board.store, board.rule, board.generation),
    )
    if verdicts.get(key, KEPT_WAITING) == KEPT_WAITING:
        verdicts[key] = task.mark(board)
    verdict = verdicts[key]
    if board.generation and not verdict.met:
        reason = Text(
            "{reason} (saved at generation {at:,})", reason=verdict.reason, at=board.generation
        )
        verdict = verdict._replace(reason=reason)
    return MarkedAnswer(file, verdict, board)


def _with_copies(marks: list[MarkedAnswer]) -> list[MarkedAnswer]:
    """Everyone may find the glider, so drawings that the library knows are left alone."""
    for group in _groups(marks):
        board = marks[group[0]].board
        if len(group) > 1 and board and not classic_drawn(board):
            files = dict.fromkeys(marks[place].file for place in group)
            for place in group:
                others = tuple(file for file in files if file != marks[place].file)
                marks[place] = marks[place]._replace(same_as=others)
    return marks


def _groups(marks: list[MarkedAnswer]) -> Iterable[list[int]]:
    groups = defaultdict(list)
    for place, mark in enumerate(marks):
        monitor.report(1)
        if mark.board and (key := fingerprint(mark.board)):
            groups[key].append(place)
    return groups.values()


def summary(marks: Sequence[MarkedAnswer], left_out: Sequence[LeftOut]) -> Text:
    met = sum(mark.verdict.met for mark in marks)
    total = Text("Answers that meet the goal: {met} of {count}", met=met, count=len(marks))
    if undecided := sum(not mark.verdict.decided for mark in marks):
        total = Text("{total}; could not be decided: {count}", total=total, count=undecided)
    if left_out:
        total = Text("{total}; left out: {count}", total=total, count=len(left_out))
    return total
