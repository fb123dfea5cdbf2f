"""The HashLife engine: each different square is worked out once, so repetition costs nothing."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from game.model import monitor
from game.model.cells.quadtree import Quadtree
from game.model.cells.store import Store
from game.model.engines.hashlife.universe import Universe
from game.model.engines.logic import logic_for
from game.model.engines.reference import step_by_step
from game.model.rules.family import Family
from game.model.rules.rule import Rule

_FIRST_LEAP = 1 << 10

_idle: dict[tuple[object, ...], Universe] = {}
"""The universe last used, so that a run made of many calls keeps what it has learned."""


def advance(cells: Store, rule: Rule, generation: int, count: int) -> Store:
    if not rule.edges.bounded:
        return advance_until(math.inf, cells, rule, generation, count)[0]
    # Squares know nothing of edges, so the seams must be mended after every generation.
    return step_by_step(
        cells, rule, generation, count, lambda now, when: advance(now, rule.unbounded, when, 1)
    )


def advance_until(
    deadline: float, cells: Store, rule: Rule, generation: int, count: int
) -> tuple[Store, int]:
    """Run on the open plane until done or out of time; give the cells and the generations run."""
    done = 0
    with _universe(rule.family, generation) as universe:
        universe.load(Quadtree.holding(cells).with_planes(rule.family.planes))
        while done < count and time.perf_counter() < deadline:
            # Doubling leaps cost about the same as one, and give progress to report and to keep.
            # An odd generation comes last, as B0 rules need.
            exponent = min(count - done, max(done, _FIRST_LEAP)).bit_length() - 1
            with monitor.part(done, 0, count):
                for _ in universe.leap(exponent):
                    monitor.report(0)
                    if time.perf_counter() > deadline:
                        break
                else:
                    done += 1 << exponent
        return universe.snapshot().handiest() if done else cells, done


def forget() -> None:
    """Free everything that HashLife remembers."""
    _idle.clear()


@contextmanager
def _universe(family: Family, generation: int) -> Iterator[Universe]:
    """Borrow the idle universe. A second thread finds none and makes its own."""
    logic = logic_for(family, generation)
    key = family, logic.turns
    universe = _idle.pop(key, None)
    if universe is None or not universe.fits_budget:
        forget()
        universe = Universe(logic)
    try:
        yield universe
    finally:
        forget()
        _idle[key] = universe
