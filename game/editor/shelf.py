"""The library as the editor shows it: searched, with thumbnails, stamps and the user's folders."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from game import library
from game.editor.document import selection
from game.editor.host import Choice, CoreView, Question
from game.editor.jobs import JobSlot
from game.editor.storage import versions
from game.editor.workspace import Workspace
from game.formats.names import stem_of
from game.formats.saver import save
from game.library import FOLDER, STAMPS, Entry
from game.model import monitor
from game.model.board import Board
from game.model.messages import PatternError, Text
from game.model.numerals import typed
from game.resources import data_folder

_LARGEST_PREVIEW = 200_000
_UNSAFE_IN_NAMES = re.compile(
    r'[<>:"/\\|?*%\x00-\x1f]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).', re.I
)


class _Words(NamedTuple):
    """What a search looks through."""

    names: str
    all: str


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.entries = list(library.classics())
        self._words = _words_of(self.entries)
        self.renaming: Entry | None = None
        self._scanning = JobSlot(workspace.jobs)
        self._scan()

    def matching(self, query: str, aliases: dict[str, str]) -> list[Entry]:
        """Entries that hold every word, names first. `aliases` are more words for each category."""
        found = self.entries
        words = {typed(word) for word in query.split()}
        for word in words:
            named = {category for category, alias in aliases.items() if word in alias}
            found = [
                entry
                for entry in found
                if entry.category in named or word in self._words[entry].all
            ]
        by_name = found
        for word in words:
            by_name = [entry for entry in by_name if word in self._words[entry].names]
        return list(dict.fromkeys([*by_name, *found]))

    def add_folder(self, folder: Path) -> None:
        settings = self._workspace.settings
        settings.add_to("folders", str(folder))
        settings.change(library=True)
        self._scan(announce=folder)

    def forget_folders(self) -> None:
        self._workspace.settings.change(folders=[])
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
            self._scan()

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

    def _scan(self, announce: Path | None = None) -> None:
        folders = self._workspace.settings.now.folders

        def scan() -> tuple[dict[Entry, _Words], int]:
            entries = [*library.entries_in(data_folder() / "stamps", STAMPS), *library.classics()]
            for folder in folders:
                entries += library.entries_in(Path(folder), FOLDER)
            added = sum(entry.path.is_relative_to(announce) for entry in entries) if announce else 0
            return _words_of(entries), added

        def done(scanned: tuple[dict[Entry, _Words], int]) -> None:
            self._words, added = scanned
            self.entries = list(self._words)
            if announce:
                self._workspace.toasts.say(
                    Text("Patterns added to My folder: {count:,}", count=added)
                )

        self._scanning.start(scan, done, Text("Add a folder") if announce else None)


def _words_of(entries: list[Entry]) -> dict[Entry, _Words]:
    def words(entry: Entry) -> _Words:
        names = typed("|".join(entry.names.values()))
        more = *entry.abouts.values(), entry.apgcode or "", entry.rule or ""
        return _Words(names, typed("|".join([names, *more])))

    return {entry: words(entry) for entry in entries}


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
