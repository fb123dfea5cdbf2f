import os
import time

import psutil
import pytest

from game import PatternError
from game.model import limits, monitor
from game.model.child import Child, Died
from game.model.messages import Text


def counting(last, ending):
    print("数", limits.memory_budget())
    yield from range(last)
    match ending:
        case "refusal":
            raise PatternError(Text("no"), 7)
        case "fault":
            raise KeyError("lost")
        case "crash":
            os._exit(3)


def endless():
    yield os.getpid()
    time.sleep(600)


def test_answers_arrive_in_order_with_what_is_printed_and_the_budget(memory_budget):
    memory_budget(12345)
    heard = []
    with Child(counting, 3, None, hear=heard.append) as child:
        assert [*child] == [0, 1, 2]
    assert heard[-1].split() == ["数", "12345"]


@pytest.mark.parametrize(
    ("ending", "kind", "words"),
    [
        ("refusal", PatternError, "line 7: no"),
        ("fault", RuntimeError, "KeyError: 'lost'"),
        ("crash", Died, "status 3"),
    ],
)
def test_an_error_comes_after_the_answers_before_it(ending, kind, words):
    with Child(counting, 1, ending) as child:
        assert next(child) == 0
        with pytest.raises(kind, match=words):
            next(child)


def test_a_watcher_stops_the_wait_and_the_child_ends():
    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Child(endless) as child:
        process = psutil.Process(next(child))
        assert not child.wait(0.01)
        with monitor.watching(stop):
            next(child)
    process.wait(10)
