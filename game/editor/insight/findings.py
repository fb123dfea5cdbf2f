"""The answer on show: from identify or census, which run on a copy."""

from collections.abc import Callable
from typing import NamedTuple

from game.analysis.census import Tally, census
from game.analysis.identify import identify
from game.analysis.identity import Identity
from game.editor.document import selection
from game.editor.document.document import Document
from game.editor.jobs import JobSlot
from game.editor.sheet import Sheet
from game.model.board import Board
from game.model.messages import Text
from game.render.inks import Layer
from game.render.palette import Ink

_HALO_PIXELS = 2
"""Zoomed out, a change of colour alone is too small to see."""


class Finding(NamedTuple):
    about: Document
    answer: Identity | list[Tally]


class Findings:
    def __init__(self, tab: Sheet) -> None:
        self._tab = tab
        self._finding: Finding | None = None
        self._job = JobSlot(tab.jobs)
        self._highlighted: Tally | None = None

    @property
    def current(self) -> Finding | None:
        """An identity holds until the next edit; a census only for the generation counted."""
        found, now = self._finding, self._tab.document
        if not found or found.about.edition != now.edition:
            return None
        return (
            found
            if isinstance(found.answer, Identity)
            or found.about.board.generation == now.board.generation
            else None
        )

    def identify(self) -> None:
        self._start(identify, Text("Identify"))

    def census(self) -> None:
        self._start(census, Text("Census"))

    def highlight(self, tally: Tally, covered: int) -> None:
        """If none of the objects is clear of the pixels covered on the right, bring them there."""
        self._highlighted = tally
        view = self._tab.view
        clear = view.with_width(max(view.width - covered, 1))
        if tally.cells.bounds and not tally.cells.bitmap(clear.blocks, clear.shrink).any():
            self._tab.view = clear.fitted(tally.cells.bounds, view.zoom).with_width(view.width)

    def close(self) -> None:
        self._finding = self._highlighted = None
        self._job.cancel()

    def layers(self) -> list[Layer]:
        if not (self.current and self._highlighted):
            return []
        halo = _HALO_PIXELS // self._tab.view.scale
        return [Layer(self._highlighted.cells, Ink.HIGHLIGHT, halo=halo)]

    def _start(self, analyse: Callable[[Board], Identity | list[Tally]], label: Text) -> None:
        document = self._tab.document

        def done(answer: Identity | list[Tally]) -> None:
            self._finding = Finding(document, answer)

        def work() -> Identity | list[Tally]:
            subject = selection.selected(document)
            if document.selection and not subject.population:
                raise selection.empty_selection()
            return analyse(subject)

        self.close()
        self._job.start(work, done, label)
