"""Choosing a file: in the system's dialog where there is one, and otherwise in the picker."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.editor.host import Destination, Wanted, confirm_replacing
from game.editor.workspace import Workspace
from game.model.messages import Text
from game.ui.dialogs.dialog import Dialog, MakeDialog
from game.ui.dialogs.picker import Picker, usual_folder, with_extension
from game.ui.kit.style import BODY, Style
from game.ui.system import file_dialog

Request = Destination | Wanted

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]')
_LONGEST_NAME = 80


class FileChooser:
    def __init__(self, workspace: Workspace, open_dialog: Callable[[MakeDialog], None]) -> None:
        self._workspace, self._open = workspace, open_dialog
        self._waiting: Request | None = None
        """What the system's dialog is open for."""

    def choose(self, request: Request, style: Style) -> None:
        if isinstance(request, Destination):
            stem = _NOT_IN_NAMES.sub("-", style.words(request.name))[:_LONGEST_NAME]
            request = request._replace(name=stem.strip() or style.words(Text("Untitled")))
        if file_dialog.exists() and not self._waiting:
            self._ask_the_system(request, style)
        else:
            self._pick(request)

    def _pick(self, request: Request) -> None:
        self._open(partial(Picker, self._workspace, request))

    def _ask_the_system(self, request: Request, style: Style) -> None:
        title, name, folder = style.words(request.title), "", usual_folder(self._workspace)
        if isinstance(request, Destination):
            title += f" ({', '.join(request.extensions)})"
            name = f"{request.name}{request.extensions[0]}"

        def ask() -> Path | file_dialog.Unavailable | None:
            try:
                return file_dialog.show(request, title, folder, name)
            except file_dialog.Unavailable as failure:
                return failure

        def done(answer: Path | file_dialog.Unavailable | None) -> None:
            self._waiting = None
            if isinstance(answer, Path):
                self._accept(request, answer)
            elif answer:
                self._pick(request)

        def is_open() -> bool:
            return self._waiting is request

        self._waiting = request
        self._open(partial(Waiting, is_open, partial(self._pick, request)))
        self._workspace.jobs.start(ask, done)

    def _accept(self, request: Request, path: Path) -> None:
        workspace = self._workspace
        workspace.settings.change(last_folder=str(path.parent))
        if isinstance(request, Destination):
            named = with_extension(path, request.extensions, request.extensions[0])
            if named != path:  # The system asked about replacing only the name as it was typed.
                confirm_replacing(workspace.host, named, request.accept)
                return
        request.accept(path)


class Waiting(Dialog):
    """Shown while the system's dialog is, which can get lost behind other windows."""

    is_modal = True

    def __init__(
        self,
        is_wanted: Callable[[], bool],
        pick: Callable[[], None],
        style: Style,
        window: Rect,
    ) -> None:
        super().__init__(style, window, "", 400)
        self._is_wanted = is_wanted
        self.y = 24
        self.note(Text("Choose in the file dialog that has opened."), BODY)
        self.buttons((Text("Choose here instead"), pick), can_cancel=False)

    @property
    def is_showing(self) -> bool:
        return self.is_open and self._is_wanted()

    def key(self, chord: str) -> bool:
        """Enter may have been meant for the system's dialog, before that took the keys."""
        return chord == "Esc" and super().key(chord)
