"""What ten times the cells costs, in opening files and in stepping."""

import os
import tempfile
from pathlib import Path

import numpy as np

import game
from tests.benchmarks.measure import REPEATS, alone, heading, row, seconds, soup, timed


def salvo(gliders):
    """Shaped like a long glider synthesis: one glider to a tile, along a diagonal."""
    glider = np.array([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    places = np.arange(gliders)[:, None, None] * (300, 335)
    return game.Board.from_cells(places + glider)


def opening(path):
    runs = (
        (took, board.population) for took, board in (timed(game.load, path) for _ in range(REPEATS))
    )
    return min(runs)


def stepping(side):
    board = soup(side)
    board.advance(1, "tiles")
    return min(timed(board.advance, 1000)[0] for _ in range(REPEATS)), board.population


def report(work, function, argument):
    (took, population), peak = alone(function, argument)
    row(work, f"{population:,}", seconds(took), f"{peak} MiB")


def main():
    heading("Work", "Cells", "Time", "Peak memory")
    for name in filter(None, os.environ.get("LIFEPAD_BENCHMARK_FILES", "").split(os.pathsep)):
        report(f"Open `{Path(name).name}`", opening, name)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pattern.rle")
        for gliders in 56_643, 566_430:
            game.save(board := salvo(gliders), path)
            size = f"{board.bounds.width / 1e6:.0f} by {board.bounds.height / 1e6:.0f} million"
            report(f"Open a salvo, {size}", opening, path)
        for side in 2048, 6476:
            game.save(soup(side), path)
            report(f"Open a {side}x{side} soup", opening, path)
    for side in 2048, 6476:
        report(f"Run a {side}x{side} soup for 1,000 generations", stepping, side)
