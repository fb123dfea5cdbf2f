"""Saying what a long wait for the compiler is for, on whichever thread it happens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.model.messages import Text

LONG = 0.7
"""Seconds. Starting up has taken the rest of one."""

_listeners: list[Callable[[Text], None]] = []


@contextmanager
def explained_to(listener: Callable[[Text], None]) -> Iterator[None]:
    """It is told at most once."""
    _listeners.append(listener)
    try:
        yield
    finally:
        if listener in _listeners:
            _listeners.remove(listener)


def note(seconds: float) -> None:
    if seconds > LONG:
        told, _listeners[:] = _listeners[:], []
        for listener in told:
            listener(Text("compiling fast code for this computer; that is needed only once"))
