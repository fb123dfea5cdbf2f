"""What every tab shares with the others."""

from collections.abc import Callable

from game.editor.document.document import Document
from game.editor.host import Host
from game.editor.jobs import Jobs
from game.editor.storage.settings import Settings
from game.editor.toasts import Toasts
from game.render.viewport import Viewport


class Commons:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.toasts = Toasts()
        self.jobs = Jobs(self.toasts.warn)
        """Work that belongs to no one tab."""
        self.settings = Settings(self.toasts.warn)
        self.language = "en"
        self.guards: list[Callable[[Document, Document], Document]] = []
        """Each is given a document before and after an edit, and has its say on the result."""
        self.on_leaving: list[Callable[[], None]] = []
        """Called just before another tab, or another undo step, is shown."""
        self.awake: set[object] = set()
        """The sheets that have started some work, or a run. Only they cost anything each frame."""
        self.empty_view = Viewport()

    def leave(self) -> None:
        for callback in self.on_leaving:
            callback()
