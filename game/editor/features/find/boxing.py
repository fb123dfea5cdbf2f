"""The drag that marks the box."""

from game.editor.tab import Tab
from game.editor.tools.gestures import Select
from game.model.geometry import Point
from game.model.messages import Text


class Boxing(Select):
    """A stray click leaves the box as it is, and with it the search."""

    def __init__(self, tab: Tab, pixel: Point) -> None:
        box = tab.document.selection
        super().__init__(tab, pixel)
        tab.select(box)

    def finish(self) -> None:
        if not self.tab.document.selection:
            super().finish()
        elif not self._dragged:
            self.tab.say(Text("Drag to mark another box. To draw, close Find."))
