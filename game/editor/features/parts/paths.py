"""Where the selected spaceships are going, and how two gliders lie to each other."""

from functools import partial

from game.editor.document.document import Document
from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.features.parts.sight import Flights, Ray
from game.editor.insight.same import Same
from game.editor.jobs import Latest
from game.model.messages import Text


class Paths(Feature):
    def __init__(self, editor: Editor) -> None:
        self._workspace, self._pointer = editor.workspace, editor.pointer
        self._flights: Latest[Same, Flights] = Latest(editor.workspace.jobs)

    @property
    def rays(self) -> list[Ray]:
        return self._current.paths

    def status(self) -> Text | None:
        return self._current.spacing

    def tick(self) -> None:
        tab = self._workspace.tab
        if tab.document.selection and not (tab.playback.running or self._pointer.gesture):
            self._flights.follow(Same(tab.document), partial(_flights, tab.document))
        else:
            self._flights.forget()

    @property
    def _current(self) -> Flights:
        is_current = self._flights.key == Same(self._workspace.tab.document)
        return self._flights.value if is_current and self._flights.value else Flights([])


def _flights(document: Document) -> Flights:
    from game.editor.features.parts.survey import flights_in

    return flights_in(document)
