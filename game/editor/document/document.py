"""One moment of the user's work, as a value that undo can keep."""

from dataclasses import dataclass, replace

from game.editor.document.timeline import Timeline
from game.editor.tools.phases import Phases
from game.model.board import Board
from game.model.cells.store import Store
from game.model.geometry import Rect


@dataclass(frozen=True, eq=False)
class Lifted:
    """Selected cells held above the rest, so that moving them over others picks up none."""

    phases: Phases
    beneath: Board

    @property
    def cells(self) -> Store:
        return self.phases.cells


@dataclass(frozen=True, eq=False)
class Document:
    board: Board
    timeline: Timeline
    selection: Rect | None = None
    lifted: Lifted | None = None

    @classmethod
    def of(cls, board: Board) -> "Document":
        return cls(board, Timeline.starting(board))

    @property
    def edition(self) -> object:
        """Changes with every edit, and not with running."""
        return self.timeline.takes[-1], self.board.name, self.board.comments, self.board.tags

    @property
    def has_later_edits(self) -> bool:
        return self.timeline.takes[-1].start.generation > self.board.generation

    @property
    def last_edited(self) -> Board:
        return self.timeline.take_at(self.board.generation).start

    @property
    def is_edited_here(self) -> bool:
        """Whether the board in view was edited, and has not run since."""
        return self.last_edited.generation == self.board.generation

    @property
    def drawing(self) -> Board | None:
        """The board as it was before the run that led here, if it held anything."""
        if self.board.generation == self.timeline.start:
            return None
        before = self.timeline.take_at(self.board.generation - 1).start
        return None if before.is_empty else before

    def edited(self, board: Board) -> "Document":
        return replace(self, board=board, timeline=self.timeline.edited(board), lifted=None)

    def showing(self, board: Board) -> "Document":
        """At another moment of its timeline. The name and comments hold for all of them."""
        timeline = replace(self.timeline, end=max(self.timeline.end, board.generation))
        notes = self.board
        board = replace(board, name=notes.name, comments=notes.comments, tags=notes.tags)
        return replace(self, board=board, timeline=timeline, lifted=None)

    def selecting(self, selection: Rect | None) -> "Document":
        return replace(self, selection=selection, lifted=None)
