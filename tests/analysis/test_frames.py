"""The quick ways of stepping and of spelling agree with the plain ones."""

import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import game
from game import Board
from game.analysis.objects.apgcode import canonical_shape
from game.analysis.objects.cells import cells_of
from game.analysis.objects.frames import frames_after
from game.formats.apgcode import cells_of as cells_spelled
from game.model.geometry import HEXAGONAL, ORIENTATIONS
from tests import strategies

RULES = ["B3/S23", "B3/S2-i34q", "B2/S34H", "B01245/S0125", "B2/S", "345/2/4", "23/3/9"]
RULES += ["Life:T9", "B2/S:P9,8", "345/2/4:T8,9", "B01245/S0125:T9", "B2/S:K9*,8", "B2/S:T0,8"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("apart", [9, 10**9])
def test_frames_are_the_generations_of_a_board(rule, apart):
    cells = strategies.scattered(3, -4, -4, 8, 8, 30)
    board = Board.from_cells(list(cells), rule).advance(3, "numpy")
    board = board.plus(board.store.moved(apart, -apart))
    for frame in islice(frames_after(cells_of(board), board.rule, board.generation), 20):
        board = board.advance(1, "numpy")
        assert frame.population == board.population
        assert frame.cells().tolist() == cells_of(board).tolist()


@pytest.mark.parametrize("symmetries", [ORIENTATIONS, HEXAGONAL.orientations])
@pytest.mark.parametrize("side", [8, 30, 120, 262])
def test_the_code_of_many_phases_is_the_best_of_their_own(side, symmetries):
    phases = [np.array(sorted(strategies.scattered(n, -9, 5, side, side, 25))) for n in range(9)]
    codes = filter(None, (canonical_shape([phase], symmetries) for phase in phases))
    code = canonical_shape(phases, symmetries)
    assert code == min(codes, key=lambda code: (len(code), code))
    assert cells_spelled(f"xp2_{code}").population in map(len, phases)


def test_a_small_pattern_is_identified_without_any_machine_code(tmp_path):
    script = (
        "import sys, game, game.library;"
        "print(game.identify(game.library.classic('herschel').board()), 'llvmlite' in sys.modules)"
    )
    settings = os.environ | {"LIFEPAD_CACHE": str(tmp_path)}
    root = Path(game.__file__).parents[1]
    printed = subprocess.check_output([sys.executable, "-c", script], env=settings, cwd=root)
    assert printed.decode().strip() == "Settles at generation 128 with 24 cells False"
    assert not list(tmp_path.iterdir())
