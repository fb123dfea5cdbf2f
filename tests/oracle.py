"""Life on sets of cells, written without any of the project's code, and helpers to compare."""

from collections import Counter

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
R_PENTOMINO = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}


def step(cells, births=(3,), survivals=(2, 3), size=None, wraps=False):
    counts = Counter(
        wrapped((x + dx, y + dy), size) if wraps else (x + dx, y + dy)
        for x, y in cells
        for dx in (-1, 0, 1)
        for dy in (-1, 0, 1)
        if dx or dy
    )
    born = {cell for cell, count in counts.items() if count in births} - cells
    alive = born | {cell for cell in cells if counts[cell] in survivals}
    return {cell for cell in alive if size is None or wrapped(cell, size) == cell}


def run(cells, generations, **rule):
    for _ in range(generations):
        cells = step(cells, **rule)
    return cells


def wrapped(cell, size):
    return tuple((at + side // 2) % side - side // 2 for at, side in zip(cell, size, strict=True))


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def bounds(cells):
    xs, ys = zip(*cells, strict=True) if cells else ((), ())
    return (min(xs), min(ys), max(xs), max(ys)) if cells else None


def picture(text, left=0, top=0):
    """The cells marked O in rows separated by white space."""
    rows = enumerate(text.split(), top)
    return {(x, y) for y, row in rows for x, mark in enumerate(row, left) if mark == "O"}


def cells_of(board):
    return set(map(tuple, board.cells().tolist()))
