"""Text that is being edited, with its cursor, selection and undo. It knows nothing of pixels."""

import re
from typing import NamedTuple

_LONGEST_WORD = 200
_NEXT_WORD = re.compile(r"\s*(\w+|\S)?")


class _Change(NamedTuple):
    start: int
    removed: str
    added: str


class Buffer:
    def __init__(self, text: str) -> None:
        self.text = text
        self.cursor = self.anchor = 0
        """The selection lies between these two."""
        self._done: list[_Change] = []
        self._undone: list[_Change] = []

    @property
    def span(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def select(self, anchor: int, cursor: int) -> None:
        self.anchor, self.cursor = (min(max(at, 0), len(self.text)) for at in (anchor, cursor))

    def word_after(self, at: int) -> int:
        return at + _word_length(self.text[at : at + _LONGEST_WORD])

    def word_before(self, at: int) -> int:
        return at - _word_length(self.text[max(at - _LONGEST_WORD, 0) : at][::-1])

    def replace_selection(self, text: str) -> None:
        change = _Change(self.span[0], self.selected, text)
        if change.removed or change.added:
            self._apply(change)
            self._remember(change)

    def undo(self) -> None:
        if self._done:
            change = self._done.pop()
            self._undone.append(change)
            self._apply(_Change(change.start, change.added, change.removed))

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self._apply(self._done[-1])

    def _apply(self, change: _Change) -> None:
        start, removed, added = change
        self.text = self.text[:start] + added + self.text[start + len(removed) :]
        self.cursor = self.anchor = start + len(added)

    def _remember(self, change: _Change) -> None:
        """A word that is typed letter by letter is undone as one."""
        self._undone.clear()
        last = self._done[-1] if self._done else None
        is_letter = len(change.added) == 1 and change.added.isalnum() and not change.removed
        if is_letter and last and last.added and last.start + len(last.added) == change.start:
            self._done[-1] = last._replace(added=last.added + change.added)
        else:
            self._done.append(change)


def _word_length(text: str) -> int:
    found = _NEXT_WORD.match(text)
    return found.end() if found else 0
