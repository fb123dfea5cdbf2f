"""The first commands after installing, with an empty cache, beside Lifepad 2.0."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.checkouts import ROOT, released
from tests.benchmarks.measure import REPEATS, heading, row, seconds, timed

WORK = {
    "`run`: R-pentomino to 100,000": ["run", "-", "-g", "100000"],
    "`search`: 1,000 soups": ["search", "--soups", "1000", "--seed", "first"],
}


def cold(root, arguments):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        settings = os.environ | {"LIFEPAD_CACHE": cache, "PYTHONPATH": str(root)}
        command = [sys.executable, Path(root, "main.py"), *arguments]
        options = {"input": b"b2o$2o$bo!", "env": settings, "capture_output": True, "check": True}
        return timed(lambda: subprocess.run(command, **options))[0]


def main():
    heading("With an empty cache", "Time", "2.0's", "Ours over 2.0's")
    old = released()
    for work, arguments in WORK.items():
        pairs = [(cold(ROOT, arguments), cold(old, arguments)) for _ in range(REPEATS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        row(work, seconds(ours), seconds(theirs), f"{ours / theirs:.2f}")
