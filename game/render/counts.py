"""How many live neighbours each cell in a rectangle has."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.model.board import Board
from game.model.geometry import Ints, Rect

NO_COUNT = -1
MAX_REACH = 10
"""Past this a count has too many digits to write, and too many terms to add in a frame."""


def neighbour_counts(board: Board, cells: Rect) -> Ints:
    counts = np.full((cells.height, cells.width), NO_COUNT)
    family, edges = board.rule.family, board.rule.edges
    shown = cells.overlap(edges.rect) if edges.bounded else cells
    if shown and family.reach <= MAX_REACH:
        states = board.seen(shown.grown(family.reach))
        if family.background(board.generation):
            states = (~np.take(family.counted, states)).view(np.uint8)
        windows = sliding_window_view(np.take(family.state_weights, states), family.weights.shape)
        found = np.einsum("yxij,ij->yx", windows, family.weights)
        if family.is_triangular:
            parities = np.indices(found.shape).sum(axis=0) % 2
            is_flipped = parities != family.is_upside_down(shown[:2], edges)
            found[is_flipped] = np.einsum("nij,ij->n", windows[is_flipped], family.weights[::-1])
        counts[shown.slices(cells)] = found
    return counts
