"""One open board: its history, view, run and findings, and the ways to change it."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.analysis.goals.reading import is_goal_line
from game.editor.document.document import Document
from game.editor.document.history import History
from game.editor.document.link import Link
from game.editor.document.timeline import Checkpoints
from game.editor.insight.findings import Findings
from game.editor.jobs import Jobs, JobSlot
from game.editor.running.playback import Playback
from game.editor.storage.snapshot import Snapshot
from game.model.board import Board
from game.model.geometry import Rect
from game.model.messages import Text, about_file
from game.render.viewport import Viewport

if TYPE_CHECKING:
    from game.editor.workspace import Workspace

Change = Callable[[Document], Document]


class Tab:
    def __init__(self, workspace: "Workspace", document: Document, link: Link) -> None:
        self._workspace, self.link = workspace, link
        self.token = secrets.token_hex(4)
        """Names its recovery file."""
        self.kept: Snapshot | None = None
        """What its recovery file holds."""
        self.shows_notes = any(map(is_goal_line, document.board.comments))
        self.number = 1
        """Tells it from other untitled tabs."""
        self.visit = 0
        """Higher for a tab that was shown more recently."""
        self.toasts, self.settings = workspace.toasts, workspace.settings
        self.jobs = Jobs(self.warn, workspace.jobs.woken)
        self.history = History(document)
        self.checkpoints = Checkpoints()
        self._view = workspace.empty_view
        self.gesture: object = None
        """Set while a stroke goes on, so that it and the run beneath it are one undo step."""
        self.playback = Playback(self)
        self.findings = Findings(self)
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
    def path(self) -> Path | None:
        return self.link.path

    @property
    def is_nameless(self) -> bool:
        return not (self.path or self.board.name)

    @property
    def name(self) -> Text | str:
        if not self.is_nameless:
            return self.path.name if self.path else self.board.name
        if self.number == 1:
            return Text("Untitled")
        return Text("Untitled {number}", number=self.number)

    @property
    def unsaved(self) -> bool:
        return self.link.lacks(self.document)

    @property
    def is_untouched(self) -> bool:
        return not (self.unsaved or self.history.can_undo or self.history.can_redo)

    @property
    def is_blank(self) -> bool:
        is_bare = self.document.last_edited.is_empty and not self.board.comments
        return self.is_untouched and self.is_nameless and is_bare

    @property
    def is_at_risk(self) -> bool:
        """Whether it holds work that neither a file nor recovery has."""
        return (self.unsaved or not (self.path or self.is_blank)) and not self.is_kept

    @property
    def is_kept(self) -> bool:
        """Whether its recovery file has every edit."""
        kept, edition = self.kept, self.document.edition
        return kept is not None and kept.link is self.link and kept.document.edition == edition

    def snapshot(self) -> Snapshot:
        view = replace(self.view, width=Viewport.width, height=Viewport.height, density=1)
        return Snapshot(self.document, self.link, view, self.playback.speed)

    @property
    def is_editing(self) -> bool:
        return self._editing.is_busy

    def select(self, rect: Rect | None) -> None:
        self.history.amend(self.document.selecting(rect))

    def commit(self, label: Text, document: Document, gesture: object = None) -> None:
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

        # A longer wait would show in a running board as a dropped frame.
        hurry = 0.005 if self.playback.running else 0.03
        self._editing.start(lambda: _measured(change(before)), done, label, hurry=hurry)

    def undo(self) -> None:
        self._travel(lambda: Text("Undone: {step}", step=self.history.undo()))

    def redo(self) -> None:
        self._travel(lambda: Text("Redone: {step}", step=self.history.redo()))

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
        self.view = self.view.fitted(board.store.bounds if huge else board.extent)

    def stop(self) -> None:
        """Call off the run, and any edit that is still on its way."""
        self._editing.cancel()
        self.playback.pause()

    def say(self, text: Text) -> None:
        self.toasts.say(self._attributed(text))

    def warn(self, text: Text) -> None:
        self.toasts.warn(self._attributed(text))

    def _attributed(self, text: Text) -> Text:
        """News from a hidden tab must not be taken for news of the board in view."""
        return text if self is self._workspace.tab else about_file(self.name, text)

    def _travel(self, move: Callable[[], Text]) -> None:
        self.stop()
        self._workspace.leave()
        self.say(move())


def _measured(document: Document) -> Document:
    """These are cached, so working them out on a worker spares the window's thread."""
    board = document.board
    _ = board.population, board.bounds, board.store.bounds, board.store.tile_count
    return document
