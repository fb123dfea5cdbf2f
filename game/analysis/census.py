"""Splitting a board into objects and counting each kind."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.analysis import clusters
from game.analysis.apgcode import apgcode
from game.analysis.known import entry_for
from game.analysis.motion import Motion, motion_of
from game.library import Entry
from game.model import monitor
from game.model.board import Board
from game.model.edges import TORUS
from game.model.geometry import NEIGHBOURHOOD, Ints, Rect, distinct_points
from game.model.limits import require_memory
from game.model.messages import Text
from game.model.rule import LIFE
from game.model.tiles import SIDE, Tiles

_HORIZON, _HORIZON_WHEN_CROWDED, _CROWD = 128, 48, 5000
"""Cells that affect each other within so many generations are one object."""
_LONGEST_PERIOD = 128
_MOST_CELLS = 2000
_SPARK_REACHES = (3, 7)
_UNNAMED = {
    "s": Text("unnamed still life"),
    "p": Text("unnamed oscillator"),
    "q": Text("unnamed spaceship"),
    "": Text("still changing"),
}

Found = tuple[Ints, Motion | None]


@dataclass(frozen=True)
class Tally:
    """All the objects of one kind. Those that do not repeat have no apgcode."""

    entry: Entry | None
    apgcode: str | None
    count: int
    cells: Tiles

    @property
    def name(self) -> str:
        return str(self.label("en")).lower()

    def label(self, language: str) -> Text | str:
        kind = (self.apgcode or "").replace("ov_", "x")[1:2]
        return self.entry.name(language) if self.entry else _UNNAMED[kind]


def census(board: Board) -> list[Tally]:
    """The kinds of object on a board, commonest first. Names are known under Life alone."""
    kinds: dict[bytes, tuple[Entry | None, str | None]] = {}
    members = defaultdict(list)
    for points, motion in _objects(board):
        shape = (points - points[0]).tobytes()
        if shape not in kinds:
            code = apgcode(motion) if motion else None
            entry = entry_for(points, motion) if board.rule.unbounded == LIFE else None
            kinds[shape] = entry, code
        members[kinds[shape]].append(points)
    tallies = [
        Tally(entry, code, len(found), _on_board(np.concatenate(found), board))
        for (entry, code), found in members.items()
    ]
    return sorted(tallies, key=lambda tally: (-tally.count, tally.name, tally.apgcode or ""))


def _objects(board: Board) -> Iterator[Found]:
    """Each object once, whole even if it lies across the edge of a torus."""
    require_memory(board.population * 800)
    edges, cells = board.rule.edges, board.store.to_tiles()
    if edges.kind == TORUS and not any(edges.shift):
        laps = {(x * edges.width, y * edges.height) for x, y in NEIGHBOURHOOD}
        cells = Tiles.union(cells.moved(*lap).within(edges.rect.grown(SIDE)) for lap in laps)
    for points, motion in _split(cells.points(), board):
        if edges.rect.holds(points[0].tolist()) or (not motion and _is_over(points, edges.rect)):
            yield points, motion


def _is_over(points: Ints, rect: Rect) -> bool:
    """Whether a group is a mass that goes all the way round a torus."""
    around = Rect.around(points)
    return (around.width > rect.width or around.height > rect.height) and bool(around.overlap(rect))


def _on_board(points: Ints, board: Board) -> Tiles:
    edges = board.rule.edges
    for axis, size in enumerate((edges.width, edges.height)):
        if size:
            points[:, axis] = (points[:, axis] + size // 2) % size - size // 2
    return Tiles.from_points(points)


def _split(points: Ints, board: Board) -> Iterator[Found]:
    def tested(groups: list[Ints]) -> Iterator[Found]:
        for done, group in enumerate(groups):
            with monitor.part(len(groups) + done, 1, 2 * len(groups)):
                small = len(group) <= _MOST_CELLS
                motion = (
                    motion_of(group, board.rule, board.generation, _LONGEST_PERIOD)
                    if small
                    else None
                )
            yield group, motion

    horizon = _HORIZON if len(points) <= _CROWD else _HORIZON_WHEN_CROWDED
    with monitor.part(0, 1, 2):
        labels = clusters.by_influence(points, board.rule, board.generation, horizon)
    found = list(tested(clusters.groups(points, labels)))
    # A spark dies without touching the object that made it, which does not repeat without it.
    for reach in _SPARK_REACHES:
        loose = [group for group, motion in found if not motion]
        if len(loose) > 1:
            found = [pair for pair in found if pair[1]] + list(tested(_joined(loose, reach)))
    return iter(found)


def _joined(groups: list[Ints], reach: int) -> list[Ints]:
    points, index = distinct_points(np.concatenate(groups))
    firsts = index[np.cumsum([0, *map(len, groups[:-1])])].repeat([len(group) for group in groups])
    return clusters.groups(
        points, clusters.merged(clusters.by_distance(points, reach), firsts, index)
    )
