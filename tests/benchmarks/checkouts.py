"""This checkout and Lifepad 2.0's, so that one run of a benchmark measures both."""

import atexit
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED = "b3bd1a1"


@cache
def released():
    """A folder with 2.0 in it, from git's history."""
    folder = Path(tempfile.mkdtemp(prefix="lifepad-2.0-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    for root in ROOT, folder:
        compileall.compile_dir(root / "game", quiet=1)  # As installing does.
    return folder


def printed_by(root, script, *arguments):
    """The words of a script's last line, run with a checkout's `game`, `tests` and own cache."""
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"PYTHONPATH": str(root), "LIFEPAD_HOME": home}
        if root != ROOT:
            settings["LIFEPAD_CACHE"] = str(root / "cache")
        command = [sys.executable, "-P", script, *arguments]
        return subprocess.check_output(command, env=settings, text=True).splitlines()[-1].split()
