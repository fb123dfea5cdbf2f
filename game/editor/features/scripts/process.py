"""Running a script in a process of its own."""

import linecache
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import fields
from pathlib import Path

from game.model.board import Board
from game.model.child import Child, Died
from game.model.geometry import Rect
from game.model.messages import PatternError, Text, excerpt


def run(
    script: Path, board: Board, selection: Rect | None, hear: Callable[[str], None]
) -> Board | PatternError:
    """`hear` is given the end of all that the script has printed, each time that it grows."""
    with Child(_work, script.absolute(), board, selection, hear=hear) as child:
        try:
            (outcome,) = child
        except Died as death:
            return death
    return outcome


def _work(script: Path, board: Board, selection: Rect | None) -> Iterator[Board | PatternError]:
    sys.path.append(str(script.parent))
    sys.argv = [str(script)]
    yield _outcome(script, board, selection)


def _outcome(script: Path, board: Board, selection: Rect | None) -> Board | PatternError:
    try:
        edit = runpy.run_path(str(script)).get("edit")
        if not callable(edit):
            return PatternError(Text("a script needs a function edit(board, selection)"))
        result = edit(board, selection)
    except BaseException as error:
        return _fault(error, str(script))
    if not isinstance(result, Board):
        return PatternError(
            Text("edit must return a Board, not {kind}", kind=type(result).__name__)
        )
    # The editor could not unpickle a subclass that the script defined.
    return Board(*(getattr(result, field.name) for field in fields(Board)))


def _fault(error: BaseException, script: str) -> PatternError:
    """At the innermost line of the script itself."""
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == script), None)
    words = traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, SyntaxError) and error.filename == script:
        line = error.lineno
    cause = error.text if isinstance(error, PatternError) else Text.verbatim(excerpt(words, 400))
    if code := linecache.getline(script, line or 0).strip():
        cause = Text("{cause}\n{code}", cause=cause, code=code)
    return PatternError(cause, line)
