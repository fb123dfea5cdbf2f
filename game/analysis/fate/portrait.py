"""What more there is to say once a pattern's kind is known. What would take long is left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, pairwise, repeat

from game.analysis.census import counted, serves
from game.analysis.fate.growth import Source, unlike
from game.analysis.fate.living import later, live_only
from game.analysis.fate.run import Cycle
from game.analysis.identity import Identity
from game.analysis.objects import known
from game.analysis.objects.apgcode import apgcode
from game.analysis.objects.guns import gun_periods
from game.analysis.objects.motion import motion_of
from game.analysis.tally import Count, Kind, commonest_first
from game.model.board import Board
from game.model.rules.rule import LIFE

_LONGEST_PERIOD = 1024
_MOST_CELLS_IN_ALL_PHASES = 2_000_000
_MOST_CELLS_TO_COUNT = 30_000
_MOST_CELLS_TO_NAME = 2000


def with_phases(found: Identity, board: Board, cycle: Cycle) -> Identity:
    """The heat and the apgcode of a still life, an oscillator or a spaceship."""
    period = cycle.period
    if period > _LONGEST_PERIOD or period * board.population > _MOST_CELLS_IN_ALL_PHASES:
        return found
    if found.kind != "still life":
        phases = accumulate(repeat(1, period), later, initial=board)
        changes = sum(
            (unlike(old, new) | unlike(new, old)).store.population for old, new in pairwise(phases)
        )
        found = replace(found, heat=changes / period)
    board = live_only(board)
    if board.rule.states > 2:
        return found
    motion = motion_of(board.cells(), board.rule, board.generation, period)
    code = apgcode(motion) if motion and motion.period == period else None
    return replace(found, apgcode=code)


def with_name(found: Identity, board: Board) -> Identity:
    board = live_only(board)
    if board.rule.unbounded != LIFE or not 0 < board.population <= _MOST_CELLS_TO_NAME:
        return found
    if found.apgcode:
        return replace(found, entry=known.repeating_entry(found.apgcode))
    if found.kind == "gun" and found.period in gun_periods():
        # A gun that has run for a while is still that gun.
        ships = {row.apgcode for row in found.emits}
        kinds = [kind for kind in counted(board) if kind.apgcode not in ships]
        if len(kinds) == 1 and kinds[0].entry and kinds[0].entry.category == "guns":
            return replace(found, entry=kinds[0].entry)
    return replace(found, entry=known.entry_shaped(board.cells()))


def objects_in(boards: Iterable[Board]) -> tuple[Count, ...]:
    return commonest_first(sum(map(_counted, boards), Counter()))


def emissions(source: Source) -> tuple[Count, ...]:
    """The spaceships sent out in each period."""
    added = _counted(source.ships_after) - _counted(source.ships_before)
    return () if any(kind.is_changing for kind in added) else commonest_first(added)


def _counted(board: Board) -> Counter[Kind]:
    is_quick = serves(board.rule) and board.population <= _MOST_CELLS_TO_COUNT
    return counted(board) if is_quick else Counter()
