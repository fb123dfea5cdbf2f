"""Identify, census and Look ahead beside Lifepad 2.0, once the machine code is loaded.

Each job runs in a fresh process of each version, as this file with that version on its path.
"""

import re
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import game
from game.analysis.census import object_at
from game.library import classic
from game.model.soup import Soup
from tests.analysis.samples import CORDERSHIP, P312, sample
from tests.benchmarks.measure import GOLLY_PATTERNS, heading, row, seconds, soup

BREEDERS = GOLLY_PATTERNS / "Life/Breeders"


def young_soups():
    square = game.Rule.parse("B3/S23:P64").edges
    return [game.Board(Soup.parse("50%").fill(square, seed)).advance(200) for seed in range(1, 8)]


def pointing():
    """A move of a glider near another, until what comes 200 generations later is on show."""
    from tests.editor.driver import Driver
    from tests.oracle import GLIDER

    user = Driver(GLIDER)
    user.clipboard, user.editor.overlays.distance = "3o$o$bo!", 200
    user.press("A Ctrl+V")

    def until_shown(cell):
        before = user.editor.overlays.layers()[-1]
        user.editor.pointer.move(user.pixel_in(cell))
        while user.editor.overlays.layers()[-1] is before:
            user.editor.tick(0)
            user.workspace.jobs.woken.wait(0.001)

    return until_shown, [(x, y) for x in range(8, 22) for y in range(8, 22)]


JOBS = {
    "Identify the R-pentomino": lambda: (game.identify, [classic("r-pentomino").board()] * 5),
    "Identify the Gosper gun": lambda: (game.identify, [classic("gosper-glider-gun").board()] * 5),
    "Identify an oscillator of period 312": lambda: (game.identify, [sample(P312)] * 5),
    "Shift-click on it": lambda: (partial(object_at, cell=(20, 0)), [sample(P312)] * 5),
    "Census of a 64x64 soup at generation 200": lambda: (game.census, young_soups()),
    "Census of a Cordership": lambda: (game.census, [sample(CORDERSHIP)] * 3),
    "Census of a 1024x1024 soup's ash": lambda: (game.census, [soup(1024).advance(20_000)]),
    "Give up on Gosper's breeder": lambda: (game.identify, [game.load(BREEDERS / "breeder.lif")]),
    "Give up on a spacefiller": lambda: (game.identify, [game.load(BREEDERS / "spacefiller.rle")]),
    "Look 200 generations ahead with two gliders": pointing,
}


def measure(name):
    """The median processor time of a job's inputs, and the peak memory in MiB."""
    acorn = classic("acorn").board()
    for engine in "tiles", "hashlife", "auto":
        acorn.advance(10_000, engine)
    (tool, inputs), times = JOBS[name](), []
    for given in inputs:
        started = time.process_time()
        tool(given)
        times.append(time.process_time() - started)
    print(
        median(times),
        int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) // 1024,
    )


def main():
    from tests.benchmarks.checkouts import ROOT, printed_by, released

    heading("Analysis", "Time", "2.0's", "Ours over 2.0's", "Peak MiB", "2.0's")
    for name in JOBS:
        runs = [printed_by(root, __file__, name) for root in (ROOT, released())]
        (ours, peak), (theirs, their_peak) = ((float(took), peak) for took, peak in runs)
        row(name, seconds(ours), seconds(theirs), f"{ours / theirs:.2f}", peak, their_peak)


if __name__ == "__main__":
    measure(sys.argv[1])
