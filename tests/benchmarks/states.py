"""Many-state rules beside bgolly, without loading or compiling, and with cold memo tables."""

import tempfile
from pathlib import Path
from statistics import median

import game
from tests.benchmarks.engines import bgolly, ours
from tests.benchmarks.measure import GOLLY_PATTERNS, alone, heading, row, seconds, soup

SOUPS = [
    ("/2/3", 300, "Generations"),
    ("345/2/4", 300, "Generations"),
    ("LifeHistory", 1000, "RuleLoader"),
]
PATTERNS = [
    ("WireWorld/primes.mc", 2**20),
    ("Loops/Evoloop.rle", 8192),
    ("Loops/Langtons-Loops.rle", 2**16),
    ("Other-Rules/HPP-demo.rle", 256),
]
COLUMNS = "Generations", "Cells", "Peak memory", "Lifepad", "Golly", "Speed-up"


def compare(work, path, generations, algorithm):
    (took, cells), peak = alone(ours, path, generations, "auto")
    theirs, expected = bgolly(path, generations, algorithm)
    assert cells == expected
    times = seconds(took), seconds(theirs), f"{theirs / took:.3g}x"
    row(f"`{work}`", f"{generations:,}", f"{cells:,}", f"{peak} MiB", *times)
    return theirs / took


def main():
    heading("512x512 soup at 40%", *COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        for rule, generations, algorithm in SOUPS:
            game.save(soup(512, rule, "40%"), path := Path(folder, "soup.rle"))
            compare(rule, path, generations, algorithm)
    heading("Pattern under a rule file", *COLUMNS)
    ratios = [
        compare(Path(name).stem, GOLLY_PATTERNS / name, generations, "RuleLoader")
        for name, generations in PATTERNS
    ]
    print(f"\nMedian speed-up: {median(ratios):.2g}x")
