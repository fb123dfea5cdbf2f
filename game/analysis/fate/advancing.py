"""Running a board for identify. A small one does not wait for the engines to be loaded."""

import time
from dataclasses import replace
from itertools import islice

import numpy as np

from game.analysis.fate.living import tidied
from game.analysis.objects.cells import cells_of, stored
from game.analysis.objects.frames import packed_frames
from game.model import engines
from game.model.board import Board
from game.model.engines import readiness
from game.model.geometry import Ints

_FEW_CELLS = 5000

_seconds_left = 0.5
"""After so long without the engines in one process, it is worth loading or building them."""


def later(board: Board, generations: int) -> Board:
    board, counts = _begun(board, generations)
    return tidied(board.advance(generations - len(counts)))


def traced(board: Board, generations: int) -> tuple[Board, Ints]:
    """As `later`, with the population after each step."""
    board, counts = _begun(board, generations)
    if left := generations - len(counts):
        cells, more = engines.populations(board.store, board.rule, board.generation, left)
        board = tidied(replace(board, store=cells, generation=board.generation + left))
        counts = np.concatenate([counts, more])
    return board, counts


def _begun(board: Board, generations: int) -> tuple[Board, Ints]:
    """As `traced`, for as many of the generations as are better run without the engines."""
    global _seconds_left
    counts, started = [], time.thread_time()
    if _seconds_left > 0 and not readiness.is_ready() and board.store.population <= _FEW_CELLS:
        frames = packed_frames(cells_of(board), board.rule, board.generation)
        for frame in islice(frames, min(generations, 1 << 20)):
            counts.append(frame.population)
            if time.thread_time() - started > _seconds_left:
                break
        if counts:
            generation = board.generation + len(counts)
            board = replace(board, store=stored(frame.cells()), generation=generation)
        _seconds_left -= time.thread_time() - started
    return board, np.array(counts, np.int64)
