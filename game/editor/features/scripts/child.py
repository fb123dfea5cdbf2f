"""The process in which a script runs. It is given a file with the job, and answers in the same."""

import linecache
import os
import pickle
import runpy
import sys
import threading
import traceback
from dataclasses import fields
from pathlib import Path

from game.model.board import Board
from game.model.geometry import Rect
from game.model.limits import set_memory_budget
from game.model.messages import PatternError, Text, excerpt


def main(letter: Path) -> None:
    _end_with_the_editor()
    script, board, selection, budget = pickle.loads(letter.read_bytes())
    letter.unlink()
    set_memory_budget(budget)
    sys.path.append(str(script.parent))
    sys.argv = [str(script)]
    letter.write_bytes(pickle.dumps(_outcome(script, board, selection)))
    sys.stdout.flush()
    os._exit(0)  # Without waiting for any thread that the script left running.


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


def _end_with_the_editor() -> None:
    """Its end of standard input closes when it dies. The script gets an empty input instead."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
