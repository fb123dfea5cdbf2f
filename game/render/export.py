"""A board as a PNG, its run as a looping GIF, and its populations as CSV."""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from game.formats.disk import replacing
from game.formats.loader import naming
from game.model import monitor
from game.model.board import Board
from game.model.geometry import Rect
from game.model.messages import PatternError, Text, TooLarge
from game.render.inks import inks_for
from game.render.palette import PALETTE, Ink

EXTENSIONS = (".png", ".gif", ".csv")
MAX_PIXELS_A_SIDE = 8192
MAX_GIF_GENERATIONS = 5000
MAX_GIF_PIXELS = 400_000_000
MAX_GIF_SPEED = 50
MAX_CSV_GENERATIONS = 1_000_000

_READABLE_SIDE, _READABLE_CELL, _GRID_FROM = 640, 32, 8


def export(
    board: Board,
    path: str | os.PathLike[str],
    generations: int = 0,
    cell_size: int | None = None,
    speed: float = 10,
) -> None:
    """Write a `.png` of the board so many generations on, or a `.gif` or `.csv` of the way there.

    With no cell size, a picture is made easy to read.
    """
    path = Path(path)
    with naming(str(path)):
        extension = path.suffix.lower()
        if extension not in EXTENSIONS:
            raise PatternError(
                Text("the name must end in one of {known}", known=" ".join(EXTENSIONS))
            )
        if generations < 0:
            raise PatternError(Text("a board cannot run backwards"))
        with replacing(path) as file:
            if extension == ".png":
                file.write(png(board.advance(generations), cell_size))
            elif extension == ".gif":
                _write_gif(file, board, generations, cell_size, speed)
            else:
                _require_at_most(generations, MAX_CSV_GENERATIONS)
                write_populations(
                    file, ((now.generation, now.population) for now in _run(board, generations))
                )


def png(board: Board, cell_size: int | None = None) -> bytes:
    data = io.BytesIO()
    _Frame.around(_area_of([board]), cell_size, 1).picture(board).save(data, "PNG")
    return data.getvalue()


def write_populations(file: BinaryIO, rows: Iterable[tuple[int, int]]) -> None:
    file.write(b"generation,population\n")
    file.writelines(b"%d,%d\n" % row for row in rows)


@dataclass(frozen=True)
class _Frame:
    """What a picture shows, and how large."""

    blocks: Rect
    shrink: int
    cell_size: int

    @classmethod
    def around(cls, area: Rect, cell_size: int | None, pictures: int) -> "_Frame":
        side = max(area.width, area.height)
        largest = min(
            MAX_PIXELS_A_SIDE // side,
            int((MAX_GIF_PIXELS // pictures / (area.width * area.height)) ** 0.5),
        )
        if cell_size is None and not largest:
            shrink = ((side - 1) // min(2048, int((MAX_GIF_PIXELS / pictures) ** 0.5))).bit_length()
            return cls(area.coarse(shrink).grown(1), shrink, 1)
        if cell_size is None:
            return cls(area, 0, min(max(_READABLE_SIDE // side, 2), _READABLE_CELL, largest))
        if cell_size < 1:
            raise PatternError(Text("a cell is at least 1 pixel"))
        if cell_size > largest:
            advice = (
                Text("a cell size of {size} would fit", size=largest)
                if largest
                else Text("leave out the cell size, and it is zoomed out to fit")
            )
            width, height = area.width * cell_size, area.height * cell_size
            raise TooLarge(
                Text(
                    "{width:,}×{height:,} pixels is too large; {advice}",
                    width=width,
                    height=height,
                    advice=advice,
                )
            )
        return cls(area, 0, cell_size)

    def picture(self, board: Board) -> Image.Image:
        size = self.cell_size
        inks = inks_for(board, self.blocks, self.shrink).repeat(size, axis=0).repeat(size, axis=1)
        if size >= _GRID_FROM:
            inks[::size] = inks[:, ::size] = Ink.GRID
        image = Image.fromarray(inks)
        image.putpalette([channel for colour in PALETTE for channel in colour])
        return image


def _area_of(boards: Iterable[Board]) -> Rect:
    """With a margin wherever the board has room for one."""
    extents = (
        board.extent.grown(1).overlap(board.rule.edges.rect) or board.extent
        for board in boards
        if board.extent
    )
    first = next(extents, Rect.sized(0, 0, 8, 8))
    return reduce(Rect.joined, extents, first)


def _run(board: Board, generations: int) -> Iterator[Board]:
    yield board
    for done in range(generations):
        with monitor.part(done, 1, generations):
            board = board.advance(1)
        yield board


def _require_at_most(generations: int, most: int) -> None:
    if generations > most:
        raise TooLarge(Text("too many generations; up to {most:,} would fit", most=most))


def _write_gif(
    file: BinaryIO,
    board: Board,
    generations: int,
    cell_size: int | None,
    speed: float,
) -> None:
    _require_at_most(generations, MAX_GIF_GENERATIONS)
    if not 0.1 <= speed <= MAX_GIF_SPEED:
        raise PatternError(
            Text("a GIF shows 0.1 to {most} generations a second", most=MAX_GIF_SPEED)
        )
    # Running twice, once only to see how far it spreads, saves keeping every generation.
    with monitor.part(0, 1, 4):
        area = _area_of([board] if board.rule.edges.finite else _run(board, generations))
    frame = _Frame.around(area, cell_size, generations + 1)
    with monitor.part(1, 3, 4):
        pictures = map(frame.picture, _run(board, generations))
        duration = round(100 / speed) * 10
        next(pictures).save(
            file,
            "GIF",
            save_all=True,
            append_images=pictures,
            duration=duration,
            loop=0,
            optimize=False,
        )
