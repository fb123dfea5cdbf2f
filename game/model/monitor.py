"""How long work reports progress and notices to whoever started it, and is stopped by them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from game.model.messages import PatternWarning, Text

_progress: ContextVar[Callable[[float], None]] = ContextVar("progress", default=lambda _: None)
_notices: ContextVar[Callable[[Text], None]] = ContextVar(
    "notices", default=lambda text: warnings.warn(str(text), PatternWarning, stacklevel=3)
)


def report(fraction: float) -> None:
    """Say how much of the work is done. The watcher may raise to stop it."""
    _progress.get()(fraction)


def notify(text: Text) -> None:
    """Pass on a notice: a PatternWarning, unless someone is listening."""
    _notices.get()(text)


@contextmanager
def watching(on_progress: Callable[[float], None]) -> Iterator[None]:
    token = _progress.set(on_progress)
    try:
        yield
    finally:
        _progress.reset(token)


@contextmanager
def listening(on_notice: Callable[[Text], None]) -> Iterator[None]:
    token = _notices.set(on_notice)
    try:
        yield
    finally:
        _notices.reset(token)


@contextmanager
def part(done: int, size: int, total: int) -> Iterator[None]:
    """Count the progress reported inside as `size` more of `total`."""
    outer = _progress.get()
    start, share = done / max(total, 1), size / max(total, 1)
    outer(start)
    with watching(lambda fraction: outer(start + fraction * share)):
        yield
