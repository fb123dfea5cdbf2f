"""Saying what a long wait for the compiler is for, on whichever thread it happens."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.model.messages import Text

LONG = 0.7
"""Seconds. Starting up has taken the rest of one."""
_REMEMBERED = 60

_last_told: dict[Callable[[Text], None], float] = {}


@contextmanager
def explained_to(listener: Callable[[Text], None]) -> Iterator[None]:
    """It is told at most once a minute."""
    _last_told[listener] = -math.inf
    try:
        yield
    finally:
        del _last_told[listener]


def note(seconds: float) -> None:
    for listener, then in [*_last_told.items()]:
        if seconds > LONG and time.monotonic() > then + _REMEMBERED:
            _last_told[listener] = time.monotonic()
            listener(Text("compiling fast code for this computer; that is needed only once"))
