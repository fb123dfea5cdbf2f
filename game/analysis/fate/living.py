"""A board without the marks of History and Super, which would never repeat."""

from dataclasses import replace

from game.model.board import Board
from game.model.rules.rule import Rule


def live_only(board: Board) -> Board:
    """Under History and Super, the live cells under the two-state rule."""
    family = board.rule.family
    if not family.has_marks:
        return board
    return Board(board.live, Rule.of(family.unmarked, board.rule.edges), board.generation)


def unmarked(board: Board) -> Board:
    """As `live_only`, unless there are walls: they kill, so they stay."""
    family = board.rule.family
    if not family.has_marks:
        return board
    kept = [state if state in family.walls else state % 2 for state in range(family.states)]
    cells = board.store.recoloured(kept)
    return replace(board, store=cells) if cells.highest_state in family.walls else live_only(board)


def tidied(board: Board) -> Board:
    return replace(board, store=unmarked(board).store) if board.rule.family.has_marks else board
