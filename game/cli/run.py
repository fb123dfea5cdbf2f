"""`lifepad run`: run a board with no window."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path

from game.cli.board import add_board, board_from, opened_from
from game.cli.console import STANDARD_STREAM, answer, show
from game.cli.parser import Parser, positive
from game.formats.disk import require_folder_of
from game.formats.saver import listed, require_format, save, write_stream
from game.model import monitor
from game.model.board import Board
from game.model.engines import ENGINES
from game.model.messages import Text, about_file


def add_options(parser: Parser) -> None:
    parser.generations(Text("generations to run, such as 100, 1e9 or 2**40"), required=True)
    parser.option("--every", type=positive, metavar="K", help=Text("print every K generations"))
    parser.option(
        "-o",
        "--output",
        metavar="OUT",
        help=Text(
            "save as .rle, .mc, .cells, .lif or .csv, each also .gz; - is RLE on standard output"
        ),
    )
    parser.option("--engine", choices=ENGINES, default="auto", help=Text("all give the same cells"))
    parser.json()
    add_board(parser)


def run(chosen: Namespace) -> None:
    if chosen.output == STANDARD_STREAM:
        with redirect_stdout(sys.stderr):  # The pattern is all that the next program should read.
            board = _advanced(board_from(chosen), chosen)
            _report(board, chosen)
        write_stream(board, sys.stdout.buffer)
        return
    if chosen.output is not None:
        require_format(Path(chosen.output))
        require_folder_of(Path(chosen.output))
    board, left_out = opened_from(chosen)
    board = _advanced(board, chosen)
    if chosen.output is not None:
        save(board, chosen.output)
        if left_out and _writes_over_its_input(chosen):
            lost = Text("saving over it lost {things}", things=listed(left_out))
            monitor.notify(about_file(chosen.output, lost))
    _report(board, chosen)


def _writes_over_its_input(chosen: Namespace) -> bool:
    return chosen.file != STANDARD_STREAM and Path(chosen.output).samefile(chosen.file)


def _advanced(board: Board, chosen: Namespace) -> Board:
    total, last = chosen.generations, board.generation + chosen.generations
    every = None if chosen.json else chosen.every
    while board.population and (left := last - board.generation):
        if every:
            show(f"{board.generation} {board.population}")
        count = min(every or left, left)
        with monitor.part(total - left, count, total):
            board = board.advance_while_alive(count, chosen.engine)
    return board


def _report(board: Board, chosen: Namespace) -> None:
    facts = {name: getattr(board, name) for name in ("generation", "population", "bounds")}
    answer(chosen, {**facts, "rule": str(board.rule)}, f"{board.generation} {board.population}")
