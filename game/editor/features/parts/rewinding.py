"""The ways to Shift+B for someone who has selected nothing."""

from functools import lru_cache

from game.editor.document import selection
from game.editor.document.document import Document
from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.host import Choice
from game.editor.tools.phases import Phases
from game.model.board import Board
from game.model.messages import Text

LABEL = Text("Move the spaceships back")

_MOST_CELLS_TO_OFFER = 200
"""The offer is worked out on the window's thread."""


class Rewinding(Feature):
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def rewind(self) -> None:
        """The selection, or else the whole board, which is then left selected to go further."""

        def rewound(document: Document) -> Document:
            chosen = document if document.selection else document.selecting(document.board.bounds)
            return selection.phased(chosen, lambda phases: phases.stepped(-1))

        self._editor.tab.toasts.drop_news()
        self._editor.tab.playback.pause()
        self._editor.tab.edit(Text("Phase"), rewound)

    def key(self, chord: str) -> bool:
        tab, pointer = self._editor.tab, self._editor.pointer
        is_free = not (pointer.stamp or pointer.gesture or tab.document.selection)
        if is_ours := bool(chord == "Shift+B" and is_free and tab.board.population):
            self.rewind()
        return is_ours

    def offer_past(self) -> Choice | None:
        board = selection.selected(self._editor.tab.document)
        is_small = board.store.population <= _MOST_CELLS_TO_OFFER
        return Choice(LABEL, self.rewind) if is_small and _is_synthesis(board) else None


@lru_cache(maxsize=1)
def _is_synthesis(board: Board) -> bool:
    return Phases.of(board).evolution.is_synthesis
