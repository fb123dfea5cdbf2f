"""Rules by chance that neither die at once nor explode."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.analysis.identify import identify
from game.model import monitor
from game.model.board import Board
from game.model.cells.tiles import Tiles
from game.model.geometry import Rect
from game.model.messages import PatternError, Text
from game.model.rules import switches
from game.model.rules.family import Family
from game.model.rules.rule import LIFE, Rule
from game.model.rules.switches import Blocks
from game.model.soup import Soup

_TRIES = 150
_PATCHES = [(48, 40), (16, 50), (16, 50), (16, 50), (16, 30), (16, 30)]
"""The side and the percentage alive of each patch of random cells that a rule is tried on."""
_CHECKS = (8, 16, 32, 64, 96, 128, 192, 256, 384)
_STILL_LIVELY_AT = 16
_LETTERS = 0.2
"""In a random rule, the share of the counts that are only partly on."""


class Limits(NamedTuple):
    """The blocks that must be on, and those that may be."""

    least: Blocks = frozenset()
    greatest: Blocks = frozenset(range(512))

    def applied(self, on: Blocks) -> Blocks:
        return on & self.greatest | self.least

    def allow(self, on: Blocks) -> bool:
        return self.least <= on <= self.greatest

    def allows_changing(self, blocks: Blocks) -> bool:
        return bool(blocks & self.greatest - self.least)


def limits_for(board: Board) -> Limits:
    """Of the rules in which a pattern works as it does now."""
    found = identify(board)
    if not (found.min_rule and found.max_rule):
        raise PatternError(
            Text("Draw or select one still life, oscillator or spaceship to keep working")
        )
    return Limits(*(switches.blocks_on(rule.family) for rule in (found.min_rule, found.max_rule)))


def invented(
    family: Family | None, limits: Limits, is_mutation: bool, by_letter: bool, chance: Random
) -> Family:
    """Another rule with the same neighbours and states; like Life, for one with no switches."""
    family = family if family and switches.switches_of(family) else LIFE.family
    propose = _mutations if is_mutation else _random_ones
    seen = {switches.blocks_on(family)}
    for done, on in zip(range(_TRIES), propose(family, limits, by_letter, chance), strict=False):
        # Under B0 empty space itself would explode.
        on = limits.applied(on) - next(iter(switches.switches_of(family))).blocks
        if on not in seen:
            seen.add(on)
            other = switches.with_blocks(family, on)
            with monitor.part(done, 1, _TRIES):
                if is_lively(other.unmarked):
                    return other
    raise PatternError(Text("Every rule that was tried dies at once or explodes"))


def _mutations(family: Family, limits: Limits, by_letter: bool, chance: Random) -> Iterator[Blocks]:
    """One change at first, and more for as long as none will do."""
    start, counts = switches.blocks_on(family), switches.switches_of(family)
    by_letter = by_letter or not all(switches.is_whole(count, start) for count in counts)
    free = [
        switch.blocks
        for count, letters in counts.items()
        for switch in (by_letter and letters) or [count]
        if limits.allows_changing(switch.blocks)
    ]
    for tries in range(_TRIES):
        on = start
        for blocks in chance.sample(free, min(1 + tries // 8, len(free))):
            on = switches.toggled(on, blocks)
        yield on


def _random_ones(
    family: Family, limits: Limits, by_letter: bool, chance: Random
) -> Iterator[Blocks]:
    """Births with few neighbours explode, and with only many nothing can travel."""
    counts = switches.switches_of(family)
    fewest = max(len(family.neighbourhood) * 3 // 8, 2)
    while True:
        on: set[int] = set()
        density = chance.uniform(0.1, 0.5)
        for count, letters in counts.items():
            odds = density
            if not count.is_survival and count.neighbours <= fewest:
                odds = 0.95 * (count.neighbours == fewest)
            is_split = by_letter and chance.random() < _LETTERS
            for switch in (is_split and letters) or [count]:
                if chance.random() < odds:
                    on |= switch.blocks
        yield frozenset(on)


def is_lively(family: Family) -> bool:
    """Whether random cells go on changing for a while, leave something, and stop spreading."""
    patches = (
        Soup(fill, is_percentage=True).scatter(Rect.sized(1024 * at + 8, 8, side, side), seed=at)
        for at, (side, fill) in enumerate(_PATCHES)
    )
    board = Board(Tiles.union(patch.to_tiles() for patch in patches), Rule.of(family))
    most, populations = board.population * 1.5, {}
    for generation in _CHECKS:
        # Compiling for each rule would take longer than these few steps.
        before, board = board, board.advance(generation - board.generation, "numpy")
        populations[generation] = board.population
        is_frozen = generation == _STILL_LIVELY_AT and board.same_cells(before)
        if is_frozen or not most / 40 < board.population < most:
            return False
    return board.population <= 1.25 * max(populations[128], populations[192], populations[256])
