"""The facts that LifeWiki gives for a still life, an oscillator or a spaceship."""

from itertools import islice

import numpy as np

from game.analysis.fate.living import unmarked
from game.analysis.objects import clusters
from game.analysis.objects.cells import cells_of, shape_of, turned
from game.analysis.objects.frames import frames_after
from game.analysis.objects.places import Numbering
from game.model import monitor
from game.model.board import Board
from game.model.cells.tiles import Tiles
from game.model.geometry import Ints, Matrix, distinct_points
from game.model.rules.edges import Edges
from game.model.rules.family import MAX_STATES

LONGEST_PERIOD, MOST_CELLS_IN_ALL_PHASES = 4096, 2_000_000


def phases_of(board: Board, period: int) -> list[Ints]:
    """The live cells now and in each of the next `period` generations."""
    cells, walls = cells_of(board), board.rule.family.walls
    frames = islice(frames_after(cells, board.rule, board.generation), period)
    phases = [cells, *(frame.cells() for frame in frames)]
    return [phase[~np.isin(phase[:, 2], walls)] for phase in phases] if walls else phases


def heat_of(phases: list[Ints]) -> float:
    """How many cells change in a generation, given a period's phases and the first again."""
    places, ages, states = _histories(phases)
    stays = (places[1:] == places[:-1]) & (ages[1:] == ages[:-1] + 1)
    keeps = stays & (states[1:] == states[:-1])
    changes = 2 * len(places) - len(phases[0]) - len(phases[-1]) - stays.sum() - keeps.sum()
    return int(changes) / (len(phases) - 1)


def _histories(phases: list[Ints]) -> tuple[Ints, Ints, Ints]:
    """The place, age and state of every cell, by place and then by age."""
    cells = np.concatenate(phases)
    numbering = Numbering(cells[:, :2], 0, Edges())
    places = numbering.places(numbering.points)
    order = places.argsort(kind="stable")
    ages = np.arange(len(phases)).repeat([len(phase) for phase in phases])
    return places[order], ages[order], cells[order, 2] if cells.shape[1] > 2 else 0 * order


def mod_of(phases: list[Ints], symmetries: tuple[Matrix, ...]) -> int:
    """How soon the first of a period's phases comes back in any turn or flip."""
    period = len(phases)
    ages = [n for n in range(1, period) if period % n == 0 and len(phases[n]) == len(phases[0])]
    images = {shape_of(turned(phases[0], matrix))[0].tobytes() for matrix in symmetries if ages}
    return next((age for age in ages if shape_of(phases[age])[0].tobytes() in images), period)


def rotor_of(board: Board, period: int) -> dict[int, Tiles]:
    """An oscillator's cells by their own periods, shortest first. Those of 1 are its stator."""
    points, periods = own_periods(phases_of(unmarked(board), period)[:-1])
    groups = clusters.groups(points, periods)
    return dict(zip(np.unique(periods).tolist(), map(Tiles.from_points, groups), strict=True))


def own_periods(phases: list[Ints]) -> tuple[Ints, Ints]:
    """The places that are ever alive in a period's phases, and how soon each repeats."""
    period, cells = len(phases), np.concatenate(phases)
    points, places = distinct_points(cells[:, :2])
    ages = np.arange(period).repeat([len(phase) for phase in phases])
    states = cells[:, 2] if cells.shape[1] > 2 else 0

    def keys(later: int) -> Ints:
        return np.sort((places * period + (ages + later) % period) * MAX_STATES + states)

    periods, now = np.full(len(points), period), keys(0)
    for divisor in (n for n in range(period // 2, 0, -1) if period % n == 0):
        monitor.report(1 - divisor / period)
        holds = np.ones(len(points), bool)
        holds[now[now != keys(divisor)] // (period * MAX_STATES)] = False
        periods[holds] = divisor
    return points, periods
