"""What more there is to say once a pattern's kind is known. What would take long is left out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from game.analysis.census import counted, serves
from game.analysis.fate.growth import Emitter
from game.analysis.fate.infobox import (
    LONGEST_PERIOD,
    MOST_CELLS_IN_ALL_PHASES,
    heat_of,
    mod_of,
    own_periods,
    phases_of,
)
from game.analysis.fate.living import live_only
from game.analysis.fate.rule_range import rule_range
from game.analysis.fate.run import Cycle
from game.analysis.identity import Identity
from game.analysis.objects import known
from game.analysis.objects.apgcode import apgcode
from game.analysis.objects.cells import box_of, cells_of, stored
from game.analysis.objects.guns import gun_periods, guns_among
from game.analysis.objects.motion import Motion, motion_of
from game.analysis.objects.split import unfolded
from game.analysis.tally import Count, Kind, commonest_first
from game.model.board import Board
from game.model.rules.rule import LIFE

_MOST_CELLS_TO_COUNT = 30_000
_MOST_CELLS_TO_NAME = 2000


def with_phases(found: Identity, board: Board, cycle: Cycle) -> Identity:
    """What follows from the phases of a still life, an oscillator or a spaceship."""
    period, rule = cycle.period, board.rule
    if period > LONGEST_PERIOD or period * board.population > MOST_CELLS_IN_ALL_PHASES:
        return found
    *phases, again = phases_of(board, period)
    found = replace(found, volatility=float(cycle.moves))
    if found.kind != "still life":
        found = replace(found, heat=heat_of([*phases, again]))
    if found.kind == "oscillator":
        periods = own_periods(phases)[1]
        changing, slowest = float(np.mean(periods > 1)), float(np.mean(periods == period))
        found = replace(found, volatility=changing, strict_volatility=slowest)
    if rules := rule_range(phases, rule, board.generation):
        found = replace(found, min_rule=rules.least, max_rule=rules.greatest)
    motion: Motion | None = Motion(tuple(phases), cycle.shift, symmetries=rule.family.symmetries)
    if rule.edges.bounded or rule.family.walls:
        # It has a shape and an apgcode of its own if it repeats without them.
        board = live_only(board)
        motion = motion_of(
            unfolded(cells_of(board), rule.edges), board.rule, board.generation, period
        )
    if motion and motion.period == period:
        phases = list(motion.phases)
        found = replace(found, apgcode=apgcode(motion) if board.rule.states == 2 else None)
    box = box_of(np.concatenate(phases))
    return replace(found, box=(box.width, box.height), mod=mod_of(phases, rule.family.symmetries))


def with_name(found: Identity, board: Board) -> Identity:
    board = live_only(board)
    if found.apgcode:
        return replace(found, entry=known.repeating_entry(found.apgcode, board.rule))
    if board.rule.unbounded != LIFE or not 0 < board.population <= _MOST_CELLS_TO_NAME:
        return found
    if found.kind == "gun" and found.period in gun_periods():
        # A gun that has run for a while is still that gun.
        guns, rest = guns_among(board.cells(), _MOST_CELLS_TO_NAME)
        entries, ships = {entry for entry, _ in guns}, {row.apgcode for row in found.emits}
        others = counted(board.with_cells(stored(rest))) if len(entries) == 1 and len(rest) else ()
        if len(entries) == 1 and all(kind.apgcode in ships for kind in others):
            return replace(found, entry=entries.pop())
    return replace(found, entry=known.entry_shaped(board.cells()))


def objects_in(boards: Iterable[Board]) -> tuple[Count, ...]:
    return commonest_first(sum(map(_counted, boards), Counter()))


def emissions(source: Emitter) -> tuple[Count, ...]:
    """The spaceships sent out in each period."""
    added = _counted(source.ships_after) - _counted(source.ships_before)
    return () if any(kind.is_changing for kind in added) else commonest_first(added)


def _counted(board: Board) -> Counter[Kind]:
    is_quick = serves(board.rule) and board.population <= _MOST_CELLS_TO_COUNT
    return counted(board) if is_quick else Counter()
