import multiprocessing
import threading

import pytest

from game.model.caching import cached_property


class Slow:
    def __init__(self):
        self.entered, self.may_leave = threading.Event(), threading.Event()

    @cached_property
    def value(self):
        self.entered.set()
        self.may_leave.wait()
        return object()


def ask_another():
    other = Slow()
    other.may_leave.set()
    assert other.value is other.value


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_while_a_thread_works_out_a_value_does_not_hang():
    busy = Slow()
    threading.Thread(target=lambda: busy.value, daemon=True).start()
    busy.entered.wait()
    child = multiprocessing.get_context("fork").Process(target=ask_another, daemon=True)
    child.start()
    child.join(30)
    busy.may_leave.set()
    assert child.exitcode == 0
