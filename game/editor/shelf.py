"""The library as the editor keeps it: the place in view, the user's stamps and their folders."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from game.editor.directory import MINE, STARTERS, Directory, Place
from game.editor.document import selection
from game.editor.host import Choice, CoreView, Question
from game.editor.jobs import JobSlot
from game.editor.storage import versions
from game.editor.workspace import Workspace
from game.formats.names import stem_of
from game.formats.saver import save
from game.library import Entry
from game.model import monitor
from game.model.board import Board
from game.model.messages import PatternError, Text
from game.resources import data_folder

_LARGEST_PREVIEW = 200_000
_UNSAFE_IN_NAMES = re.compile(
    r'[<>:"/\\|?*%\x00-\x1f]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).', re.I
)


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.directory = Directory()
        self.place: Place = STARTERS
        self.renaming: Entry | None = None
        self._scanning = JobSlot(workspace.jobs)
        self._scan()

    @property
    def entries(self) -> list[Entry]:
        """The user's own, with the stamps first."""
        return self.directory.own

    def add_folder(self, folder: Path) -> None:
        def show() -> None:
            self.place, added = folder, self.directory.sizes[folder]
            self._workspace.toasts.say(
                Text("Patterns added to the library: {count:,}", count=added)
            )

        settings = self._workspace.settings
        settings.add_to("folders", str(folder))
        settings.change(library=True)
        self._scan(show, Text("Add a folder"))

    def forget_folders(self, only: Path | None = None) -> None:
        settings = self._workspace.settings
        settings.change(folders=[it for it in settings.now.folders if only not in (None, Path(it))])
        self.place = MINE if isinstance(self.place, Path) else self.place
        self._scan()

    def save_stamp(self, name: str) -> None:
        document, name = self._workspace.tab.document, name.strip()
        folder, stem = data_folder() / "stamps", _stem_for(name)
        paths = (folder / f"{stem}{f' {number}' * (number > 1)}.rle" for number in count(1))

        def write() -> None:
            folder.mkdir(parents=True, exist_ok=True)
            path = next(path for path in paths if not path.exists())
            save(replace(selection.selected(document), name=name), path)

        def done(_: None) -> None:
            self._workspace.toasts.say(Text("Added {name} to My stamps", name=name))
            self._scan(lambda: setattr(self, "place", MINE))

        self._workspace.jobs.start(write, done, Text("Save"))

    def ask_for_name(self, stamp: Entry) -> None:
        self.renaming = stamp
        self._workspace.host.show(CoreView.RENAME_STAMP)

    def rename_stamp(self, name: str) -> None:
        """The one that a name was asked for."""
        if not self.renaming:
            return
        old, name = self.renaming.path, name.strip()
        new = old.with_name(_stem_for(name) + old.name.removeprefix(stem_of(old)))
        if new.exists() and not new.samefile(old):
            raise PatternError(Text("there is already a stamp called {name}", name=name))
        old.rename(new)
        self._scan()

    def remove_stamp(self, stamp: Entry) -> None:
        def remove() -> None:
            versions.keep(stamp.path)
            stamp.path.unlink()

        def start() -> None:
            self._workspace.jobs.start(remove, lambda _: self._scan(), Text("Remove"))

        text = Text(
            "Remove {name} from My stamps? Open recent will keep a copy for a while.",
            name=stamp.name("en"),
        )
        self._workspace.host.ask(Question(text, (Choice(Text("Remove"), start),)))

    def _scan(self, then: Callable[[], None] = lambda: None, label: Text | None = None) -> None:
        stamps, roots = data_folder() / "stamps", map(Path, self._workspace.settings.now.folders)

        def done(directory: Directory) -> None:
            self.directory = directory
            then()

        self._scanning.start(lambda: Directory(stamps, roots), done, label)


def preview(entry: Entry) -> Board | None:
    with suppress(PatternError, OSError), monitor.listening(lambda _: None):
        if entry.path.stat().st_size <= _LARGEST_PREVIEW:
            return replace(board := entry.board(), rule=board.rule.unbounded)
    return None


def _stem_for(name: str) -> str:
    """A file's name that any system accepts, and from which the stamp's name can be read back."""
    if not 0 < len(name.encode(errors="replace")) <= 80:
        raise PatternError(Text("a stamp needs a short name"))
    return _UNSAFE_IN_NAMES.sub(lambda char: f"%{ord(char[0]):02X}", name)
