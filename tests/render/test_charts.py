from dataclasses import replace

import pytest

import game


@pytest.mark.parametrize(
    ("first", "step", "label"),
    [(10**400, 1, "Generations after 1e400"), (0, 10**20, "Generation, in units of 1e9")],
    ids=["late", "long"],
)
def test_a_graph_shows_any_generation(tmp_path, first, step, label):
    blinker = replace(game.Board.from_array([[1, 1, 1]]), generation=first)
    game.export(blinker, tmp_path / "graph.svg", 4 * step, every=step)
    assert f"<!-- {label} -->" in (tmp_path / "graph.svg").read_text("utf-8")
