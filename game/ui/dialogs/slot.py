"""The dialog that is showing, those that it covers, and the questions that wait their turn."""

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
        self._stack: list[tuple[Dialog, MakeDialog]] = []
        self._questions: list[Question] = []
        workspace.on_leaving.append(self.close_if_fleeting)

    @property
    def dialog(self) -> Dialog | None:
        return next((dialog for dialog, _ in reversed(self._stack) if dialog.is_showing), None)

    def open(self, make: MakeDialog | None, covers: bool = False) -> None:
        """A question that it hides comes back afterwards, as does any dialog that it `covers`."""
        if isinstance(shown := self.dialog, QuestionDialog):
            self._questions.insert(0, shown.question)
            shown.cancel()
        self._pointer.abandon()
        self._workspace.toasts.drop_news()
        self._stack = [entry for entry in self._stack if covers and entry[0].is_showing]
        if make:
            self._stack.append((make(self._style, self._window), make))

    def ask(self, question: Question) -> None:
        """Questions take turns, so that none is lost beneath another."""
        if not isinstance(self.dialog, QuestionDialog):
            self.open(partial(QuestionDialog, question, self._workspace.jobs), covers=True)
        elif all(
            str(question.text) != str(q.text) for q in (self.dialog.question, *self._questions)
        ):
            self._questions.append(question)

    def close_if_fleeting(self) -> None:
        for dialog, _ in self._stack:
            if dialog.is_showing and dialog.is_fleeting:
                dialog.cancel()

    def follow(self, style: Style, window: Rect) -> None:
        """Keep the dialogs inside the window and in its style, with what was typed."""
        if (style, window) != (self._style, self._window):
            self._style, self._window = style, window
            self._stack = [
                (self._fitted(old, make), make) for old, make in self._stack if old.is_showing
            ]
        if self._questions and not self.dialog:
            self.ask(self._questions.pop(0))

    def _fitted(self, old: Dialog, make: MakeDialog) -> Dialog:
        old.place(self._window)
        if old.style == self._style and self._window.contains(old.rect):
            return old
        new = make(self._style, self._window)
        new.copy_fields_from(old)
        return new
