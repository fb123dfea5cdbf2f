"""Writing a board, its run or an experiment to a file that other programs show."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from game.analysis.experiment import Experiment
from game.formats.disk import replacing
from game.formats.loader import naming
from game.model import checks, monitor
from game.model.board import Board
from game.model.messages import PatternError, Text
from game.render.export import tables
from game.render.export.kinds import ExportKind
from game.render.export.kinds import kind_of as kind_of
from game.render.export.options import Options, steps_of

CHART_EXTENSIONS = ExportKind.GRAPH.extensions
MAX_POPULATIONS = 1_000_000


def export(
    board: Board | Experiment,
    path: str | os.PathLike[str],
    generations: int = 0,
    cell_size: int | None = None,
    speed: float = 10,
    *,
    theme: str | None = None,
    overlays: Iterable[str] = (),
    look_ahead: int = 0,
    grid: bool = True,
    every: int | None = None,
    graph: bool = False,
    language: str | None = None,
) -> None:
    """Write a `.png` or `.html` of the board so many generations on, or a `.gif`, a `.csv` or an
    `.svg` graph of the way there; or an experiment, as a `.csv`, `.png` or `.svg`.

    With no cell size, a picture is made easy to read. With no theme, a board is dark and a chart
    light. The overlays are "fates", "counts" and "ages". `every` takes only every so many
    generations, which a `.png` lays side by side. `graph` makes a `.png` the population graph.
    """
    if not isinstance(board, Experiment):
        checks.instance(board, Board, "board")
    if not isinstance(path, str | os.PathLike):
        raise checks.wrong_type(path, "path", Text("a file's name"))
    path = Path(path)
    with naming(str(path)):
        if checks.whole(generations, "generations") < 0:
            raise PatternError(Text("a board cannot run backwards"))
        is_chart = checks.instance(graph, bool, "graph") or isinstance(board, Experiment)
        kind, extension = ExportKind.of(path, every, is_chart), path.suffix.lower()
        if theme is None:
            theme = "light" if kind is ExportKind.GRAPH else "dark"
        options = Options.checked(
            cell_size, speed, theme, overlays, look_ahead, grid, every, language
        )
        with replacing(path) as file:
            if isinstance(board, Experiment):
                write_experiment(file, extension, board, options)
            elif kind is ExportKind.GRAPH:
                rows = populations(board, int(generations), options.every)
                write_graph(file, extension, rows, board.name, options)
            else:
                write_board(file, extension, board, int(generations), options)


def png(board: Board, cell_size: int | None = None) -> bytes:
    size = None if cell_size is None else checks.whole(cell_size, "cell_size")
    data = io.BytesIO()
    write_board(data, ".png", checks.instance(board, Board, "board"), 0, Options(size))
    return data.getvalue()


def write_board(
    file: BinaryIO, kind: str, board: Board, generations: int, options: Options
) -> None:
    from game.render.export import gif, page, pictures

    if kind == ".html":
        page.require_runnable(board.rule)
        file.write(page.page(board.advance(generations), options))
    elif kind == ".gif":
        gif.require_speed(options.speed)
        gif.write_gif(file, pictures.animation(board, generations, options), options.speed)
    else:
        pictures.write_still(file, board, generations, options)


def write_graph(
    file: BinaryIO, kind: str, rows: Iterable[tuple[int, int]], title: str, options: Options
) -> None:
    """From the generation and population of each point."""
    if kind == ".csv":
        tables.write_populations(file, rows)
    else:
        from game.render.export import charts

        charts.write_graph(file, kind, list(rows), title, options)


def write_experiment(file: BinaryIO, kind: str, experiment: Experiment, options: Options) -> None:
    if kind == ".csv":
        tables.write_experiment(file, experiment)
    else:
        from game.render.export import charts

        charts.write_plots(file, kind, experiment, options)


def populations(board: Board, generations: int, every: int | None) -> Iterator[tuple[int, int]]:
    steps = steps_of(generations, every, MAX_POPULATIONS)
    run = board.generations(steps.step)
    for done in range(len(steps)):
        with monitor.part(done, 1, len(steps)):
            now = next(run)
        yield now.generation, now.population
