"""Proofs, on cells, that a board which never repeats has settled or is a gun."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from game.analysis import clusters
from game.analysis.motion import Motion, motion_of
from game.model.board import Board
from game.model.geometry import Ints, Rect
from game.model.tiles import Tiles

_SHIP_REACH, _SHIP_CELLS, _SHIP_PERIOD = 3, 400, 24


def settled_objects(board: Board, longest_period: int) -> list[Motion] | None:
    """The ash and the spaceships leaving it, if that is all there will ever be."""
    ships, rest = _ships_and_rest(board)
    if not _keep_apart(ships):
        return None
    if not all(_flies_as_one(fleet, board) for fleet in _fleets(ships)):
        return None
    if not len(rest):
        return ships
    ash = motion_of(rest, board.rule, board.generation, longest_period)
    return [ash, *ships] if ash and all(ship.escapes(ash) for ship in ships) else None


def gun_period(board: Board, longest_period: int) -> int | None:
    """The period after which the board is itself again, plus spaceships that lead its streams."""
    later, period = board.advance(1), 1
    while board.minus(later.store).population or later.population == board.population:
        if period >= longest_period:
            return None
        later, period = later.advance(1), period + 1
    leaders = later.minus(board.store)
    ships, strays = _ships_and_rest(leaders)
    core = _ships_and_rest(board)[1]
    if len(strays) or not len(core) or not all(ship.escapes(Rect.around(core)) for ship in ships):
        return None
    if not _keep_apart(ships):
        return None
    return (
        period
        if later.advance(period).same_cells(later.plus(leaders.advance(period).store))
        else None
    )


def cells_after(objects: list[Motion], generations: int) -> Tiles:
    return Tiles.from_points(np.concatenate([thing.after(generations) for thing in objects]))


def _ships_and_rest(board: Board) -> tuple[list[Motion], Ints]:
    points = board.cells()
    ships = []
    for group in clusters.groups(points, clusters.by_distance(points, _SHIP_REACH)):
        if len(group) <= _SHIP_CELLS:
            motion = motion_of(group, board.rule, board.generation, _SHIP_PERIOD)
            ships += [motion] if motion and motion.moves else []
    return ships, board.minus(cells_after(ships, 0)).cells() if ships else points


def _keep_apart(ships: list[Motion]) -> bool:
    return all(a.velocity == b.velocity or a.escapes(b) for a, b in combinations(ships, 2))


def _fleets(ships: list[Motion]) -> Iterator[list[Motion]]:
    by_velocity = defaultdict(list)
    for ship in ships:
        by_velocity[ship.velocity].append(ship)
    yield from by_velocity.values()


def _flies_as_one(fleet: list[Motion], board: Board) -> bool:
    period = math.lcm(*(ship.period for ship in fleet))
    return board.with_cells(cells_after(fleet, 0)).advance(period).store == cells_after(
        fleet, period
    )
