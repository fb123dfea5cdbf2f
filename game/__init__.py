"""Lifepad's Python API. Each name is imported on first use, so `import game` costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.analysis.census import census
    from game.analysis.experiment import experiment
    from game.analysis.explain import explain
    from game.analysis.find.asking import find
    from game.analysis.identify import identify
    from game.analysis.search.searching import search
    from game.formats.loader import load, parse
    from game.formats.saver import save
    from game.model.board import Board
    from game.model.limits import set_memory_budget
    from game.model.messages import PatternError, PatternWarning
    from game.model.rules.rule import Rule
    from game.render.export import export, png

__version__ = "2.1.0"

__all__ = [
    "Board",
    "PatternError",
    "PatternWarning",
    "Rule",
    "census",
    "experiment",
    "explain",
    "export",
    "find",
    "identify",
    "load",
    "parse",
    "png",
    "save",
    "search",
    "set_memory_budget",
]

_HOMES = {
    "Board": "model.board",
    "PatternError": "model.messages",
    "PatternWarning": "model.messages",
    "Rule": "model.rules.rule",
    "census": "analysis.census",
    "experiment": "analysis.experiment",
    "explain": "analysis.explain",
    "export": "render.export",
    "find": "analysis.find.asking",
    "identify": "analysis.identify",
    "load": "formats.loader",
    "parse": "formats.loader",
    "png": "render.export",
    "save": "formats.saver",
    "search": "analysis.search.searching",
    "set_memory_budget": "model.limits",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute {name!r}")
    # Jupyter looks for this method. It is attached here because the model knows no pictures.
    import_module("game.model.board").Board._repr_png_ = _picture
    globals()[name] = getattr(import_module(f"game.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _picture(board: "Board") -> bytes:
    from game.render.export import png

    return png(board)
