"""What happens when numba or llvmlite is not what the kernels were written for."""

import subprocess
import sys
from pathlib import Path

import pytest

import game

MAIN = Path(game.__file__).parents[1] / "main.py"
BREAKAGES = {
    "numba has changed": ("numba", "from os import a_private_name"),
    "numba crashes": ("numba", "import os; os._exit(11)"),
    "llvmlite will not load": ("llvmlite", "raise OSError('no such library')"),
}


@pytest.fixture(params=BREAKAGES)
def lifepad(request, tmp_path, monkeypatch):
    package, source = BREAKAGES[request.param]
    (tmp_path / f"{package}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("LIFEPAD_CACHE", str(tmp_path / "cache"))

    def run(*arguments, given=""):
        command = [sys.executable, MAIN, *arguments, "--lang", "en"]
        done = subprocess.run(command, input=given, capture_output=True, text=True)
        said = [line for line in done.stderr.splitlines() if "only once" not in line]
        return done.returncode, done.stdout.splitlines(), said

    return run


def test_a_run_says_so_once_and_carries_on(lifepad):
    dies_at_130 = "6bo$2o$bo3b3o!"
    status, printed, said = lifepad("run", "-", "-g", "1e6", given=dies_at_130)
    assert (status, printed) == (0, ["130 0"])
    assert len(said) == 1 and "numpy engine" in said[0]


@pytest.mark.parametrize(
    "arguments",
    [
        ["search", "--soups", "1"],
        ["run", "-", "-g", "1", "--engine", "hashlife"],
        ["run", "-", "-g", "1", "--rule", "R2,C0,M1,S6..10,B7..8,NM"],
    ],
)
def test_what_numpy_cannot_do_gets_one_line(lifepad, arguments):
    status, printed, said = lifepad(*arguments, given="3o!")
    assert (status, printed) == (2, [])
    assert len(said) == 1 and "could not be built or loaded" in said[0]
