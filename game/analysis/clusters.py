"""Splitting cells into groups: by distance, or by whether they ever affect each other."""

import numpy as np

from game.model import monitor
from game.model.geometry import NEIGHBOURHOOD, Ints
from game.model.notation import BIT
from game.model.rule import Rule


def groups(points: Ints, labels: Ints) -> list[Ints]:
    """The points with each label, each group in its original order."""
    order = np.argsort(labels, kind="stable")
    return np.split(points[order], _run_starts(labels[order])[1:]) if len(points) else []


def by_distance(points: Ints, reach: int) -> Ints:
    """Labels that are equal for cells linked by hops of at most `reach` in x and y."""
    places, stride = _places(points, reach)
    order = np.argsort(places)
    ordered, labels = places[order], np.arange(len(points))
    # Along one row it is enough to link each cell with the first in reach, and with the last.
    for dy in range(reach + 1):
        first = np.searchsorted(ordered, ordered + dy * stride - reach)
        last = np.searchsorted(ordered, ordered + dy * stride + reach, side="right") - 1
        near = first <= last
        for other in (first, (first + last) // 2, last):
            labels = merged(labels, order[near], order[other[near]])
    return labels


def by_influence(points: Ints, rule: Rule, generation: int, horizon: int) -> Ints:
    """Labels for the finest groups that each run as if alone for `horizon` generations."""
    roots = by_distance(points, 1)
    places, stride = _places(points, horizon + 1)
    labels = roots
    offsets = np.array([-dy * stride - dx for dx, dy in NEIGHBOURHOOD])
    bits = np.array([BIT[offset] for offset in NEIGHBOURHOOD])
    for step in range(horizon):
        monitor.report(step / horizon)
        if not len(places):
            break
        table = np.frombuffer(rule.tables_from(generation + step)[0], bool)
        seen_at, seen_from = (offsets[:, None] + places).ravel(), np.tile(labels, 9)
        order = np.lexsort((seen_from, seen_at))
        shares = _run_starts(seen_at[order], seen_from[order])
        share_bits = np.add.reduceat(bits.repeat(len(places))[order], shares)
        seen_at, seen_from = seen_at[order[shares]], seen_from[order[shares]]
        # A share is what one group adds to one place's neighbourhood.
        firsts = _run_starts(seen_at)
        lives = table[np.add.reduceat(share_bits, firsts)]
        disagree = np.add.reduceat(table[share_bits], firsts, dtype=int) != lives
        sizes = np.diff(firsts, append=len(seen_at))
        leaders, meeting = seen_from[firsts].repeat(sizes), disagree.repeat(sizes)
        roots = merged(roots, leaders[meeting], seen_from[meeting])
        parents = np.maximum.reduceat(np.where(table[share_bits], seen_from, -1), firsts)
        places = seen_at[firsts[lives]]
        labels = roots[np.where(disagree, seen_from[firsts], parents)[lives]]
    return roots


def _places(points: Ints, margin: int) -> tuple[Ints, int]:
    """One number for each point, and the numbers in a row. Wide gaps shrink, so these fit."""
    axes = []
    for values in points.T:
        distinct, index = np.unique(values, return_inverse=True)
        gaps = np.diff(distinct, prepend=distinct[:1]).view(np.uint64).clip(max=2 * margin + 2)
        axes.append(gaps.astype(np.int64).cumsum()[index] + margin)
    stride = int(axes[0].max(initial=0)) + margin + 1
    return axes[1] * stride + axes[0], stride


def _run_starts(*columns: Ints) -> Ints:
    changes = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return np.flatnonzero(np.concatenate([[True], changes]))


def merged(labels: Ints, firsts: Ints, seconds: Ints) -> Ints:
    """Union-find over arrays: each label is the lowest index in its group."""
    while (apart := labels[firsts] != labels[seconds]).any():
        ends = labels[firsts[apart]], labels[seconds[apart]]
        labels = labels.copy()
        np.minimum.at(labels, np.maximum(*ends), np.minimum(*ends))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return labels
