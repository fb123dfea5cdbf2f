"""The log of faults and crashes, in the data folder."""

import faulthandler
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from game import __version__
from game.model.messages import Text
from game.resources import data_folder

_TOLD = b"(The user has been told of all the above.)\n"
_LARGEST = 1 << 20


def log_path() -> Path:
    return data_folder() / "errors.log"


def record() -> Text:
    """Log the exception that is being handled, and say where."""
    heading = f"{time.ctime()}, Lifepad {__version__}, {sys.platform}"
    entry = f"{heading}\n{traceback.format_exc()}".encode(errors="replace")
    try:
        _append(entry + _TOLD)
    except OSError:
        return Text("No log could be written in {folder}", folder=data_folder())
    return _whereabouts()


@contextmanager
def watching() -> Iterator[Text | None]:
    """Log a crash in machine code too. That can say nothing, so the next start gets the news."""
    news = None
    with ExitStack() as held:
        with suppress(OSError):
            if _mark_as_told():
                news = Text("Lifepad crashed last time. {log}", log=_whereabouts())
            log_path().parent.mkdir(parents=True, exist_ok=True)
            faulthandler.enable(held.enter_context(log_path().open("ab")))
            held.callback(faulthandler.disable)
        yield news
    if sys.platform == "win32":  # It also logs faults from which its own dialogs recover.
        with suppress(OSError):
            _mark_as_told()


def _mark_as_told() -> bool:
    logged = log_path().read_bytes() if log_path().exists() else b""
    if is_news := bool(logged) and not logged.endswith(_TOLD):
        _append(_TOLD)
    return is_news


def _append(entry: bytes) -> None:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb" if path.exists() and path.stat().st_size > _LARGEST else "ab") as log:
        log.write(entry)


def _whereabouts() -> Text:
    return Text("The details are in {log}", log=log_path())
