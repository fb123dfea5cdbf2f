"""A document in use: its undo steps, its view, and the ways to change it."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from game.editor.commons import Commons
from game.editor.document.document import Document
from game.editor.document.timeline import Checkpoints
from game.editor.document.undo import UndoSteps
from game.editor.jobs import Jobs, JobSlot
from game.formats.extras.labels import with_room_for_labels
from game.model.board import Board
from game.model.geometry import Rect
from game.model.messages import Text
from game.render.viewport import Viewport

Change = Callable[[Document], Document]


class Sheet:
    def __init__(self, commons: Commons, document: Document) -> None:
        self.commons, self.toasts, self.settings = commons, commons.toasts, commons.settings
        self.jobs = Jobs(self.warn, commons.jobs.woken, self.wake)
        self.history = UndoSteps(document)
        self.checkpoints = Checkpoints()
        self.gesture: object = None
        """Set while a stroke goes on, so that it and the run beneath it are one undo step."""
        self._view = commons.empty_view
        self._queue: deque[tuple[Text, Change, object]] = deque()
        self._editing = JobSlot(self.jobs)
        self.fit()

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def board(self) -> Board:
        return self.document.board

    @property
    def view(self) -> Viewport:
        return self._view.shaped(self.board.rule.family.is_hexagonal)

    @view.setter
    def view(self, view: Viewport) -> None:
        self._view = view

    @property
    def is_editing(self) -> bool:
        return self._editing.is_busy

    def wake(self) -> None:
        self.commons.awake.add(self)

    def select(self, rect: Rect | None) -> None:
        self.history.amend(self.document.selecting(rect))

    def commit(self, label: Text, document: Document, gesture: object = None) -> None:
        for guard in self.commons.guards:
            document = guard(self.document, document)
        if document is not self.document:
            self.history.record(document, label, self.gesture or gesture)

    def edit(self, label: Text, change: Change, gesture: object = None) -> None:
        """Make a change that may be slow on a large board. Changes happen in the order asked."""
        if not self.is_editing:
            self._queue.clear()
        self._queue.append((label, change, gesture))
        if not self.is_editing:
            self._edit_next()

    def _edit_next(self) -> None:
        (label, change, gesture), before = self._queue[0], self.document

        def done(after: Document) -> None:
            # If the user drew in the meantime, the change is made again on top of that.
            if self.document is before:
                self._queue.popleft()
                if after is not before:
                    self.commit(label, after, gesture)
            if self._queue:
                self._edit_next()

        self._editing.start(lambda: _measured(change(before)), done, label, hurry=self._patience)

    def resize_view(self, width: int, height: int, density: float = 1) -> None:
        """A view that was fitted stays fitted."""
        before = self.view
        self.fit()
        was_fitted = self.view == before
        self.view = replace(before, width=width, height=height, density=density)
        if was_fitted:
            self.fit()

    def fit(self) -> None:
        board = self.board
        huge = (
            board.extent
            and board.store.bounds
            and max(board.extent.width, board.extent.height) > 1 << 14
        )
        area = board.store.bounds if huge else board.extent
        if area and board.tags:
            area = with_room_for_labels(board, area)
        self.view = self.view.fitted(area)

    def say(self, text: Text) -> None:
        self.toasts.say(self._attributed(text))

    def warn(self, text: Text) -> None:
        self.toasts.warn(self._attributed(text))

    def _attributed(self, text: Text) -> Text:
        return text

    @property
    def _patience(self) -> float:
        """How long an edit may keep the window waiting."""
        return 0.03


def _measured(document: Document) -> Document:
    """These are cached, so working them out on a worker spares the window's thread."""
    board = document.board
    _ = board.population, board.bounds, board.store.bounds, board.store.tile_count
    return document
