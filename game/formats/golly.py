"""Why Golly would refuse or misread a file that Lifepad writes, going by Golly 5's readers."""

import re
from collections.abc import Iterator
from pathlib import Path

from game.formats.draft import rule_file_for
from game.formats.names import extension_of
from game.model import monitor
from game.model.board import Board
from game.model.messages import Text

_FARTHEST = 2**31 - 1
"""Its readers of all but macrocell count cells in 32 bits."""
_LONGEST_RULE = 1999
_MOST_WIDE_CELLS = 10**9
"""Its engine for wide ranges keeps the whole board as an array."""
_LONGEST_ROW = 19_999


def warn_of(board: Board, path: Path) -> None:
    for objection in _objections(board, path):
        monitor.notify(objection)


def _objections(board: Board, path: Path) -> Iterator[Text]:
    """Each says what to do instead, where anything can be done."""
    extension, rule, bounds = extension_of(path), board.rule, board.store.bounds
    family = rule.family
    if extension == ".mc":
        if family.goes_by_count or family.background(0) != family.background(1):
            yield Text("Golly opens no .mc under this rule; save it as .rle for Golly")
        elif rule_file_for(board):
            yield Text(
                "Golly finds no rule file inside a .mc; save it as .rle, or give Golly {rule}.rule",
                rule=rule.spelling,
            )
    elif extension == ".rle" and path.suffix.lower() == ".gz" and rule_file_for(board):
        yield Text("Golly finds no rule file inside a .gz; save it as plain .rle for Golly")
    if bounds and extension in (".rle", ".lif", ".life"):
        spans = (bounds.width, bounds.height) if extension == ".rle" else ()
        if max(*map(abs, bounds), *spans) > _FARTHEST:
            yield Text("Golly misreads positions past 2^31; save it as .mc for Golly")
    if bounds and extension == ".cells" and bounds.width > _LONGEST_ROW:
        yield Text("Golly misreads rows as long as these; save it as .rle for Golly")
    if extension in (".rle", ".mc"):
        yield from _to_the_rule(board)


def _to_the_rule(board: Board) -> Iterator[Text]:
    rule, area = board.rule, board.extent
    is_lettered = not rule.family.text and re.match(r"(?!MAP)[^,]*\d-?[omp]", rule.spelling)
    if rule.family.is_hexagonal and is_lettered:
        yield Text("Golly has no letters for hexagonal rules, though LifeViewer does")
    if len(str(rule)) > _LONGEST_RULE:
        yield Text("Golly takes no rule of more than {count:,} characters", count=_LONGEST_RULE)
    if rule.family.goes_by_count and area and area.width * area.height > _MOST_WIDE_CELLS:
        yield Text("Golly cannot hold so large a board under a wide-range rule")
