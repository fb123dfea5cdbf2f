"""Splitting cells into groups: by distance, or by whether they ever affect each other."""

from functools import reduce

import numpy as np

from game.model import monitor
from game.model.geometry import NEIGHBOURHOOD, Bitmap, Ints, Rect, States, transformed
from game.model.rules.edges import Edges
from game.model.rules.family import Family
from game.model.rules.notation import BIT
from game.model.rules.rule import Rule

_OFFSETS, _WAYS = np.array(NEIGHBOURHOOD), np.arange(9)[:, None]
_BITS = np.array([[BIT[offset]] for offset in NEIGHBOURHOOD], np.uint16)


def groups(points: Ints, labels: Ints) -> list[Ints]:
    """The points with each label, each group in its original order."""
    order = np.argsort(labels, kind="stable")
    starts = np.flatnonzero(np.diff(labels[order])) + 1
    return np.split(points[order], starts) if len(points) else []


def by_distance(points: Ints, reach: int) -> Ints:
    """Labels that are equal for cells linked by hops of at most `reach` in x and y."""
    # The cells in a square of this side are all linked, and reach only the squares around it.
    side, grid = reach + 1, _Grid(points[:, :2], reach, Edges())
    (columns, rows), (xs, ys) = (part.T for part in np.divmod(grid.points, side))
    stride = int(columns.max(initial=0)) + 2
    order = np.argsort((rows * stride + columns) * side + xs)
    squares, xs, ys = (rows * stride + columns)[order], xs[order], ys[order]
    places, apart = squares * side + xs, np.searchsorted(squares, squares) * side
    # Of the cells in the same square up to each, from left to right:
    highest = np.minimum.accumulate(ys - apart) + apart
    lowest = np.maximum.accumulate(ys + apart) - apart
    labels = merged(np.arange(len(points)), order, order[apart // side])
    for dx, dy in (1, -1), (1, 0), (1, 1), (0, 1):
        wanted = squares + dy * stride + dx
        last = np.searchsorted(places, wanted * side + (xs if dx else side)) - 1
        near = (last >= 0) & (squares[last] == wanted)
        if dy:
            near &= highest[last] < ys if dy > 0 else lowest[last] > ys
        labels = merged(labels, order[near], order[last[near]])
    return labels


def by_influence(cells: Ints, rule: Rule, generation: int, horizon: int) -> Ints:
    """Labels for the finest groups that each run as if alone for `horizon` generations."""
    edges, grid = rule.edges, _Grid(cells[:, :2], horizon + 2, rule.edges)
    with_copies, originals = _through_seams(cells[:, :2], edges)
    roots = merged(np.arange(len(cells)), originals, originals[by_distance(with_copies, 1)])
    points, labels = grid.points, roots
    states = cells[:, 2] if rule.states > 2 else np.ones(len(cells), np.int64)
    for step in range(horizon):
        monitor.report(step / horizon)
        if not len(points):
            break
        points, originals = _through_seams(points, edges)
        places, slots = _places_around(grid.places(points), grid.stride)
        points = grid.points_at(places)
        blocks = np.zeros((9, len(places)), np.uint8)
        owners = np.full(blocks.shape, -1, np.int32)
        blocks[_WAYS, slots], owners[_WAYS, slots] = states[originals], labels[originals]
        if edges.bounded:
            on_board = _inside(points, edges.rect)
            points, blocks, owners = points[on_board], blocks[:, on_board], owners[:, on_board]
        states, labels = _fates(blocks, rule.family, generation + step), owners.max(axis=0)
        # Where groups meet, the fate must be what one of them gives alone, and the rest nothing.
        shared = np.flatnonzero(owners.view(np.uint32).min(axis=0) != labels)
        ways, at = np.nonzero(blocks[:, shared])
        owner, at = owners[ways, shared[at]].astype(np.int64), shared[at]
        alone = _fates(blocks[:, at] * (owners[:, at] == owner), rule.family, generation + step)
        lives, is_unexplained = alone > 0, states > 0
        labels[at[lives]], is_unexplained[at[lives]] = owner[lives], False
        is_unexplained[at[lives & ((alone != states[at]) | (owner != labels[at]))]] = True
        meeting = is_unexplained[at]
        roots = merged(roots, labels[at[meeting]], owner[meeting])
        kept = np.flatnonzero(states)
        points, states, labels = points[kept], states[kept], roots[labels[kept]]
    return roots


def _places_around(places: Ints, stride: int) -> tuple[Ints, Ints]:
    """Those that see any of these, and for each way of looking, which of them sees each one."""
    seeing = (places - (_OFFSETS @ (1, stride))[:, None]).ravel()
    order = seeing.argsort(kind="stable")  # It is nine sorted runs, which this only merges.
    seeing, is_new, slots = seeing[order], np.ones(len(order), bool), np.empty_like(order)
    is_new[1:] = seeing[1:] != seeing[:-1]
    slots[order] = is_new.cumsum() - 1
    return seeing[is_new], slots.reshape(9, -1)


def _fates(blocks: States, family: Family, generation: int) -> States:
    """The next state for each column of nine cells."""
    if not family.has_gates:
        return family.next_states(lambda offset: blocks[NEIGHBOURHOOD.index(offset)])
    planes = [blocks >> digit & 1 for digit in range(family.planes)]
    index = (family.sensed(planes)[0] * _BITS).sum(axis=0, dtype=np.uint16)
    lives = np.frombuffer(family.tables_from(generation)[0], np.uint8).take(index)
    planes = family.successor([plane[4] for plane in planes], lives, [])
    return reduce(np.add, ((plane & 1) << digit for digit, plane in enumerate(planes)))


class _Grid:
    """Gives each point one number. Wide gaps along an unbounded axis shrink, so these fit."""

    def __init__(self, points: Ints, margin: int, edges: Edges) -> None:
        self.points = points.copy()
        for axis in (axis for axis, size in enumerate((edges.width, edges.height)) if not size):
            distinct, index = np.unique(points[:, axis], return_inverse=True)
            gaps = np.diff(distinct, prepend=distinct[:1]).view(np.uint64).clip(max=2 * margin + 2)
            self.points[:, axis] = gaps.astype(np.int64).cumsum()[index]
        self._corner = np.array([-(edges.width // 2), -(edges.height // 2)]) - margin
        self.stride = (edges.width or int(self.points[:, 0].max(initial=0)) + 1) + 2 * margin

    def places(self, points: Ints) -> Ints:
        places: Ints = (points - self._corner) @ (1, self.stride)
        return places

    def points_at(self, places: Ints) -> Ints:
        points: Ints = np.stack(np.divmod(places, self.stride)[::-1], axis=1) + self._corner
        return points


def _inside(points: Ints, rect: Rect) -> Bitmap:
    xs, ys = points.T
    inside: Bitmap = (rect.left <= xs) & (xs <= rect.right) & (rect.top <= ys) & (ys <= rect.bottom)
    return inside


def _through_seams(points: Ints, edges: Edges) -> tuple[Ints, Ints]:
    """With the copies that show around the board, and the index of the original of each."""
    all_points, originals = [points], [np.arange(len(points))]
    for source, matrix, offset in edges.seams:
        on_seam = np.flatnonzero(_inside(points, source))
        all_points.append(transformed(points[on_seam], matrix, offset))
        originals.append(on_seam)
    return np.concatenate(all_points), np.concatenate(originals)


def merged(labels: Ints, firsts: Ints, seconds: Ints) -> Ints:
    """Union-find over arrays: each label is the lowest index in its group."""
    while (apart := labels[firsts] != labels[seconds]).any():
        ends = labels[firsts[apart]], labels[seconds[apart]]
        labels = labels.copy()
        np.minimum.at(labels, np.maximum(*ends), np.minimum(*ends))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return labels
