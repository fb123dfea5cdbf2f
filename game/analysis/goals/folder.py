"""Which of a folder's files are answers, and why the others are left out."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.formats.disk import reason_for
from game.model import monitor
from game.model.messages import Text

COLUMNS = ("file", "met", "reason", "same_as")
"""Of a table of marks."""

_SYSTEM_FILES = ("desktop.ini", "thumbs.db")
_TABLE_START = ",".join(COLUMNS).encode("utf-8-sig")


class LeftOut(NamedTuple):
    file: str
    reason: Text


def answers_in(
    folder: Path, task: Path | None = None, named_from: Path | None = None
) -> tuple[list[str], list[LeftOut]]:
    """Everything in the folder is in one list or the other. A wrong format is still an answer."""
    found = [
        (str(path.relative_to(named_from) if named_from else path), reason)
        for path, reason in _walk(folder, task)
    ]
    answers = [file for file, reason in found if reason is None]
    return answers, [LeftOut(file, reason) for file, reason in found if reason is not None]


def _walk(path: Path, task: Path | None) -> Iterator[tuple[Path, Text | None]]:
    try:
        children = sorted(path.iterdir())
    except OSError as error:
        yield path, reason_for(error)
        return
    for child in children:
        monitor.report(0)
        reason = _why_left_out(child, task)
        if reason is None and child.is_dir():
            yield from _walk(child, task)
        else:
            yield child, reason


def _why_left_out(path: Path, task: Path | None) -> Text | None:
    if path.name.startswith(".") or path.name.lower() in _SYSTEM_FILES:
        return Text("It is hidden, or belongs to the system")
    try:
        if path.is_dir():
            return Text("It is a link to another folder") if path.is_symlink() else None
        if path.exists() and not path.is_file():
            return Text("It is not an ordinary file")
    except OSError as error:
        return reason_for(error)
    with suppress(OSError):
        if task and path.samefile(task):
            return Text("It is the task")
    return Text("It is an earlier table of marks") if _is_table_of_marks(path) else None


def _is_table_of_marks(path: Path) -> bool:
    if path.suffix.lower() == ".csv":
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(_TABLE_START)) == _TABLE_START
    return False
