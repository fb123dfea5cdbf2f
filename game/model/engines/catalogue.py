"""Which engines there are, and the rules that each runs. None is imported until it is used."""

import importlib
from collections.abc import Callable
from typing import NamedTuple

from game.model.cells.store import Store
from game.model.rules.rule import Rule


class Engine(NamedTuple):
    name: str
    module: str
    supports: Callable[[Rule], bool]

    def advance(self, cells: Store, rule: Rule, generation: int, count: int) -> Store:
        module = importlib.import_module(f"game.model.engines.{self.module}")
        later: Store = module.advance(cells, rule, generation, count)
        return later


def _has_logic(rule: Rule) -> bool:
    return not rule.family.goes_by_count and (rule.family.has_gates or bool(rule.family.decision))


NUMPY = Engine("numpy", "reference", lambda rule: not rule.family.goes_by_count)
TILES = Engine("tiles", "tiles.tiled", _has_logic)
HASHLIFE = Engine("hashlife", "hashlife.hashlife", _has_logic)
RANGED = Engine("ranged", "ranged.ranged", lambda rule: rule.family.goes_by_count)

BY_NAME = {engine.name: engine for engine in (NUMPY, TILES, HASHLIFE, RANGED)}
