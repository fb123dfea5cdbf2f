"""Undo and redo: a list of documents and a cursor."""

from dataclasses import dataclass

from game.editor.document.document import Document
from game.model.messages import Text

MAX_STEPS = 1000


@dataclass
class _Step:
    document: Document
    label: Text
    gesture: object = None

    @property
    def nbytes(self) -> int:
        return self.document.board.store.nbytes


class UndoSteps:
    def __init__(self, document: Document) -> None:
        self._steps = [_Step(document, Text("Open"))]
        self._at = 0
        self.nbytes = 0
        """Of the boards in every step but one, as of the last one recorded."""

    @property
    def document(self) -> Document:
        return self._steps[self._at].document

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._steps) - 1

    def record(self, document: Document, label: Text, gesture: object = None) -> None:
        """Add a step, or extend the last one if it was part of the same gesture."""
        if gesture is not None and gesture is self._steps[self._at].gesture and not self.can_redo:
            self.amend(document)
            return
        self._steps[self._at + 1 :] = [_Step(document, label, gesture)]
        del self._steps[:-MAX_STEPS]
        self._at = len(self._steps) - 1
        self.nbytes = sum(step.nbytes for step in self._steps[:-1])

    def forget(self, size: int, keep: int) -> int:
        """Free so many bytes of the oldest steps, but for `keep` of them, and say how many."""
        freed = 0
        while freed < size and self._at > keep:
            freed += self._steps.pop(0).nbytes
            self._at -= 1
        self.nbytes -= freed
        return freed

    def amend(self, document: Document) -> None:
        self._steps[self._at].document = document

    def undo(self) -> Text:
        """Go back one step, and say what it was."""
        self._at -= 1
        return self._steps[self._at + 1].label

    def redo(self) -> Text:
        self._at += 1
        return self._steps[self._at].label
