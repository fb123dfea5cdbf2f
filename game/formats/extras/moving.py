"""Keeping labels and unknown cells with cells that are moved."""

from dataclasses import replace

from game.formats.draft import UNKNOWN
from game.formats.extras import labels, unknown
from game.model.board import Board
from game.model.geometry import Point


def with_tags_moved(board: Board, shift: Point, with_labels: bool = True) -> Board:
    tags = board.tags
    if with_labels:
        tags = labels.rewritten(tags, lambda label: label.moved(*shift))
    moved = ((tag, unknown.moved(text, *shift) if tag == UNKNOWN else text) for tag, text in tags)
    return replace(board, tags=tuple(moved))
