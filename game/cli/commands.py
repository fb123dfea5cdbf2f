"""What each command does once its arguments are read."""

import json
import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from game.analysis.census import census
from game.analysis.explain import explain
from game.analysis.identify import identify
from game.cli.options import board_from, names_a_board
from game.formats.disk import require_folder_of
from game.formats.saver import require_format, save
from game.model import monitor
from game.model.messages import PatternError, Text
from game.render.export import export


def edit(chosen: Namespace) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    if not getattr(pygame, "IS_CE", False):
        fix = "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
        raise PatternError(Text.verbatim(f"plain pygame hides pygame-ce; run: {fix}"))
    from game.ui import launch

    return launch.run(
        (lambda: board_from(chosen)) if names_a_board(chosen) else None,
        Path(chosen.file) if chosen.file else None,
        chosen.speed,
        chosen.play,
        chosen.lang,
    )


def _run(chosen: Namespace) -> None:
    if chosen.output is not None:
        require_format(Path(chosen.output))
        require_folder_of(Path(chosen.output))
    board = board_from(chosen)
    total, last = chosen.generations, board.generation + chosen.generations
    every = None if chosen.json else chosen.every
    while board.population and (left := last - board.generation):
        if every:
            tqdm.write(f"{board.generation} {board.population}")
        count = min(every or left, left)
        with monitor.part(total - left, count, total):
            board = board.advance_while_alive(count, chosen.engine)
    if chosen.output is not None:
        save(board, chosen.output)
    facts = {name: getattr(board, name) for name in ("generation", "population", "bounds")}
    _answer(chosen, {**facts, "rule": str(board.rule)}, f"{board.generation} {board.population}")


def _identify(chosen: Namespace) -> None:
    identity = identify(board_from(chosen), chosen.generations)
    _answer(chosen, identity.fields(), str(identity))


def _census(chosen: Namespace) -> None:
    tallies = census(board_from(chosen).advance(chosen.generations))
    objects = [{"name": row.name, "apgcode": row.apgcode, "count": row.count} for row in tallies]
    lines = [f"{row.count:6} {row.name:24} {row.apgcode or ''}".rstrip() for row in tallies]
    _answer(chosen, {"objects": objects}, "\n".join(lines) or "no objects")


def _explain(chosen: Namespace) -> None:
    why = explain(board_from(chosen).advance(chosen.generations), tuple(chosen.cell))
    facts = {"alive": why.alive, "neighbours": why.neighbours, "lives": why.lives}
    _answer(chosen, {**facts, "verdict": str(why.verdict)}, str(why))


def _export(chosen: Namespace) -> None:
    usual = 0 if chosen.output.lower().endswith(".png") else 100
    generations = usual if chosen.generations is None else chosen.generations
    export(board_from(chosen), chosen.output, generations, chosen.cell_size, chosen.speed)


def _answer(chosen: Namespace, facts: dict[str, object], text: str) -> None:
    tqdm.write(json.dumps(facts) if chosen.json else text)


BY_NAME: dict[str, Callable[[Namespace], None]] = {
    "run": _run,
    "identify": _identify,
    "census": _census,
    "explain": _explain,
    "export": _export,
}
