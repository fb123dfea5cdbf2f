"""The engines behind `Board.advance`. Importing this loads no machine code."""

import numpy as np

from game.model import monitor
from game.model.cells.store import Store
from game.model.engines import auto, readiness
from game.model.engines.catalogue import BY_NAME, TILES
from game.model.geometry import Ints
from game.model.limits import require_memory
from game.model.messages import PatternError, Text, excerpt
from game.model.rules.rule import Rule

ENGINES = ("auto", *BY_NAME)


def engines_for(rule: Rule) -> tuple[str, ...]:
    return "auto", *(name for name, engine in BY_NAME.items() if engine.supports(rule))


def advance(cells: Store, rule: Rule, generation: int, count: int, engine: str) -> Store:
    if engine not in ENGINES:
        known = ", ".join(engines_for(rule))
        raise PatternError(
            Text("no engine is called {name}; use {known}", name=engine, known=known)
        )
    if engine != "auto" and not BY_NAME[engine].supports(rule):
        raise PatternError(
            Text(
                "the engine {name} cannot run {rule}; use {known}",
                name=engine,
                rule=excerpt(rule.spelling),
                known=", ".join(engines_for(rule)),
            )
        )
    if not count:
        return cells
    run = auto.advance if engine == "auto" else BY_NAME[engine].advance
    return run(cells, rule, generation, count)


def populations(cells: Store, rule: Rule, generation: int, count: int) -> tuple[Store, Ints]:
    """The cells after some generations, and how many are alive after each."""
    require_memory(8 * count)
    counts = np.zeros(count, np.int64)
    with readiness.or_numpy():
        if (
            TILES.supports(rule)
            and not auto.is_repetitive(cells)
            and auto.uses_compiled(cells, count)
        ):
            from game.model.engines.tiles import tiled

            return tiled.advance(cells, rule, generation, count, counts), counts
    for done in range(count):
        with monitor.part(done, 1, count):
            cells = auto.advance(cells, rule, generation + done, 1)
        counts[done] = (cells.with_planes(1) if rule.family.has_marks else cells).population
    return cells, counts
