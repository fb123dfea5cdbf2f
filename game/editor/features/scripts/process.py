"""Starting a script's process, listening to it, and ending it."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

import game
from game.model import monitor
from game.model.board import Board
from game.model.geometry import Rect
from game.model.limits import memory_budget
from game.model.messages import PatternError, Text

_MOST_BYTES_KEPT = 1 << 14
_GLANCE = 0.02
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def run(
    script: Path, board: Board, selection: Rect | None, hear: Callable[[str], None]
) -> Board | PatternError:
    """`hear` is given the end of all that the script has printed, each time that it grows."""
    with tempfile.TemporaryDirectory(prefix="lifepad-", ignore_cleanup_errors=True) as folder:
        letter = Path(folder, "letter")
        letter.write_bytes(pickle.dumps((script.absolute(), board, selection, memory_budget())))
        process = _start(letter)
        listener = threading.Thread(target=_listen, args=(process, hear), daemon=True)
        listener.start()
        try:
            while process.poll() is None:
                monitor.report(0)
                time.sleep(_GLANCE)
        finally:
            process.kill()
            process.wait()
            if process.stdin:
                process.stdin.close()
        listener.join(1)  # A process that the script started may hold the pipe open.
        if process.returncode or not letter.exists():
            status = process.returncode
            return PatternError(Text("it ended with no result (status {status})", status=status))
        outcome: Board | PatternError = pickle.loads(letter.read_bytes())
        return outcome


def _start(letter: Path) -> "subprocess.Popen[bytes]":
    """-P keeps a stray random.py in the working folder from being taken for Python's own."""
    folders = [str(Path(game.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    changes = {
        "PYTHONPATH": os.pathsep.join(filter(None, folders)),
        "PYTHONIOENCODING": "utf-8:replace",
    }
    return subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "game.editor.features.scripts.child", letter],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | changes,
        creationflags=_NO_CONSOLE,
    )


def _listen(process: "subprocess.Popen[bytes]", hear: Callable[[str], None]) -> None:
    assert process.stdout
    kept = b""
    with process.stdout as pipe:
        while more := pipe.read(1 << 16):
            kept = (kept + more)[-_MOST_BYTES_KEPT:]
            hear(kept.decode(errors="replace"))
            time.sleep(_GLANCE / 10)  # An endless printer must not starve the window.
