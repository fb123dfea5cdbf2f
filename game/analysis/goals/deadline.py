"""Bounding work by the processor time that it takes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context

from game.model import monitor


class OutOfTime(Exception):
    pass


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Raises OutOfTime when the work next reports. Whoever watches it can still stop it sooner.

    It is this thread's own time that counts, so that a wait for the compiler changes no verdict.
    On a busy machine it makes do with a third of that, once the clock has passed the whole.
    """
    outside, first_work, first_clock = copy_context(), time.thread_time(), time.perf_counter()

    def watch(fraction: float) -> None:
        outside.run(monitor.report, fraction)
        is_late = time.perf_counter() - first_clock > seconds
        if time.thread_time() - first_work > (seconds / 3 if is_late else seconds):
            raise OutOfTime

    with monitor.watching(watch):
        yield
