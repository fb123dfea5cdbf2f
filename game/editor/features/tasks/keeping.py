"""Keeping the starting cells of a task that asks for it, whatever the edit."""

from collections.abc import Callable
from dataclasses import replace

from game.analysis.goals.task import Task, with_start_noted
from game.editor.document.document import Document
from game.model.board import Board
from game.model.cells.store import Store
from game.model.cells.tiles import NO_CELLS
from game.model.messages import PatternError, Text


def first_drawing(document: Document) -> Board:
    """With the name and comments that it has now."""
    return document.showing(document.timeline.takes[0].start).board


class Keeper:
    def __init__(self, say: Callable[[Text], None]) -> None:
        self._say = say
        self._known: tuple[object, Store] = None, NO_CELLS

    def kept(self, document: Document) -> Store:
        """The starting cells that the drawing has, if they must stay."""
        key = document.timeline.takes[0], document.board.comments
        if key != self._known[0]:
            self._known = key, _kept_in(first_drawing(document))
        return self._known[1]

    def guard(self, before: Document, after: Document) -> Document:
        old, new = before.board, after.board
        is_drawing = after.timeline.takes[-1] is not before.timeline.takes[-1]
        if not (is_drawing and old.comments) or (old.comments, old.rule) != (
            new.comments,
            new.rule,
        ):
            return after
        if not (kept := self.kept(before)).tile_count:
            return after
        if new.generation > before.timeline.start:
            self._say(Text("In this task, draw before running. Reset goes back to the start."))
            return before
        board = new
        if (new.store & kept) != kept:
            self._say(Text("The framed cells must stay."))
            board = new.plus(kept)
            # A selection that moved them would leave a copy at every step.
            if after.lifted or board == old:
                return before
        board = replace(board, comments=with_start_noted(first_drawing(before)).comments)
        return after if board == new else after.edited(board)


def _kept_in(drawing: Board) -> Store:
    try:
        with_start_noted(drawing)  # There may be too many to note.
        return drawing.store & Task.of(drawing).start
    except PatternError:
        return NO_CELLS
