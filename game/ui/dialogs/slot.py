"""The one dialog that is showing, and the questions that wait their turn."""

from functools import partial

from pygame import Rect

from game.editor.host import Question
from game.editor.tools.pointer import Pointer
from game.editor.workspace import Workspace
from game.ui.dialogs.dialog import Dialog, MakeDialog
from game.ui.dialogs.question import QuestionDialog
from game.ui.kit.style import Style


class DialogSlot:
    def __init__(self, workspace: Workspace, pointer: Pointer, style: Style, window: Rect) -> None:
        self._workspace, self._pointer = workspace, pointer
        self._style, self._window = style, window
        self._dialog: Dialog | None = None
        self._make: MakeDialog | None = None
        self._questions: list[Question] = []
        workspace.on_leaving.append(self.close_if_fleeting)

    @property
    def dialog(self) -> Dialog | None:
        return self._dialog if self._dialog and self._dialog.is_showing else None

    def open(self, make: MakeDialog | None) -> None:
        """A question that it covers comes back afterwards."""
        if isinstance(self.dialog, QuestionDialog):
            self._questions.insert(0, self.dialog.question)
        self._pointer.abandon()
        self._workspace.toasts.drop_news()
        self._make = make
        self._dialog = make(self._style, self._window) if make else None

    def ask(self, question: Question) -> None:
        """Questions take turns, so that none is lost beneath another."""
        if not isinstance(self.dialog, QuestionDialog):
            self.open(partial(QuestionDialog, question=question))
        elif all(
            str(question.text) != str(q.text) for q in (self.dialog.question, *self._questions)
        ):
            self._questions.append(question)

    def close_if_fleeting(self) -> None:
        if self.dialog and self.dialog.is_fleeting:
            self.dialog.cancel()

    def follow(self, style: Style, window: Rect) -> None:
        """Keep the dialog inside the window and in its style, with what was typed."""
        has_changed = (style, window) != (self._style, self._window)
        self._style, self._window = style, window
        if self._questions and not self.dialog:
            self.ask(self._questions.pop(0))
        elif has_changed and self._make and (old := self.dialog):
            old.place(window)
            if old.style != style or not window.contains(old.rect):
                self._dialog = self._make(style, window)
                self._dialog.copy_fields_from(old)
