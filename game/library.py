"""Patterns to stamp: the built-in classics, and folders of the user's own."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from game.formats.loader import load
from game.formats.saver import format_of, stem_of
from game.model import monitor
from game.model.board import Board
from game.model.messages import Text
from game.resources import ASSETS

STAMPS, FOLDER = "stamps", "folder"
CATEGORIES = {
    "starters": Text("Starters"),
    "spaceships": Text("Spaceships"),
    "guns": Text("Guns"),
    "oscillators": Text("Oscillators"),
    "still-lifes": Text("Still lifes"),
    "methuselahs": Text("Methuselahs"),
    "puffers": Text("Puffers"),
    "eaters": Text("Eaters"),
    STAMPS: Text("My stamps"),
    FOLDER: Text("My folder"),
}


@dataclass(frozen=True, eq=False)
class Entry:
    """A pattern that is read only when it is wanted. Names and descriptions are by language."""

    path: Path
    category: str
    names: Mapping[str, str]
    abouts: Mapping[str, str]
    claims: Mapping[str, Any] = field(default_factory=dict)

    def name(self, language: str) -> str:
        return self.names.get(language, self.names["en"])

    def about(self, language: str) -> str:
        return self.abouts.get(language, self.abouts["en"])

    def board(self) -> Board:
        return load(self.path)


@cache
def classics() -> tuple[Entry, ...]:
    folder = ASSETS / "patterns"
    catalog = tomllib.loads((folder / "catalog.toml").read_text(encoding="utf-8"))
    entries = (
        Entry(folder / f"{key}.rle", row.pop("category"), row.pop("name"), row.pop("about"), row)
        for key, row in catalog.items()
    )
    return tuple(sorted(entries, key=lambda entry: list(CATEGORIES).index(entry.category)))


def entries_in(folder: Path, category: str) -> list[Entry]:
    """The pattern files in a folder and its subfolders, by name."""

    def found() -> Iterator[Entry]:
        for parent, folders, files in os.walk(folder):
            monitor.report(0)
            folders[:] = [name for name in folders if not name.startswith(".")]
            where = "" if category == STAMPS else os.path.relpath(parent, folder.parent)
            for path in (Path(parent, name) for name in files if not name.startswith(".")):
                if format_of(path):
                    name = stem_of(path)
                    name = unquote(name) if category == STAMPS else name
                    yield Entry(path, category, {"en": name}, {"en": where})

    return sorted(found(), key=lambda entry: entry.names["en"].casefold())
