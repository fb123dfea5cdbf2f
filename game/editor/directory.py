"""What the library lists in each of its places, and what a search of it finds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game import library
from game.language import in_every_language
from game.library import CATEGORIES, FOLDER, KINDS, STAMPS, Entry
from game.model.messages import Text
from game.model.numerals import typed

Place = str | Path
"""A filter, a category, or a folder of the user's."""

STARTERS, ALL, PARTS, MINE = "starters", "all", "parts", "mine"
FILTERS = {
    STARTERS: CATEGORIES[STARTERS],
    ALL: Text("All"),
    PARTS: CATEGORIES[PARTS],
    MINE: Text("Mine"),
}


class Folder(NamedTuple):
    """A row that leads to another place."""

    name: Text | str
    place: Place
    size: int | None = None
    """How many patterns it holds, at any depth; None for the row that leads back up."""


Item = Entry | Folder | Text
"""Text is a heading."""


class Directory:
    """The built-in patterns, the stamps and some folders. It is for a worker to make."""

    def __init__(self, stamps: Path | None = None, roots: Iterable[Path] = ()) -> None:
        self.roots = list(dict.fromkeys(roots))
        self._stamps = library.entries_in(stamps, STAMPS) if stamps else []
        self._files: dict[Path, list[Entry]] = {}
        for root in self.roots:
            found = defaultdict(list)
            for entry in library.entries_in(root, FOLDER):
                found[entry.path.parent].append(entry)
            self._files |= found
        self.sizes: Counter[Path] = Counter()
        self._subfolders: dict[Path, set[Path]] = defaultdict(set)
        for folder, entries in self._files.items():
            for holder in folder, *folder.parents:
                self.sizes[holder] += len(entries)
                self._subfolders[holder.parent].add(holder)
        self.own = [*self._stamps, *(entry for some in self._files.values() for entry in some)]
        self._words = _words_of(self.own)

    def items_in(self, place: Place) -> list[Item]:
        if isinstance(place, Path):
            up = Folder(place.name or str(place), MINE if place in self.roots else place.parent)
            below = sorted(self._subfolders[place] - {place}, key=lambda it: it.name.casefold())
            return [up, *map(self._folder, below), *self._files.get(place, ())]
        if place == MINE:
            return [*map(self._folder, self.roots), *self._stamps]
        if place == ALL:
            shown = (key for key in CATEGORIES if key not in (STAMPS, FOLDER))
            return [Folder(CATEGORIES[key], key, len(_built_in_under(key))) for key in shown]
        entries = _built_in_under(place)
        if place != PARTS:
            return [*entries] if place == STARTERS else [Folder(CATEGORIES[place], ALL), *entries]
        items: list[Item] = []
        for kind, heading in KINDS.items():
            items += [heading, *(entry for entry in entries if entry.claims["kind"] == kind)]
        return items

    def matching(self, query: str) -> list[Entry]:
        """Entries that hold every word, with the best names first, and then the classics."""
        found = [*self._words.items(), *_built_in_words().items()]
        words = {typed(word) for word in query.split()}
        for word in words:
            found = [(entry, its) for entry, its in found if word in its.all]
        whole = f"|{typed(query)}|"

        def distance(pair: tuple[Entry, _Words]) -> tuple[bool, ...]:
            entry, (names, _) = pair
            is_named = all(word in names for word in words)
            return whole not in names, not is_named, entry.category == FOLDER

        return [entry for entry, _ in sorted(found, key=distance)]

    def _folder(self, path: Path) -> Folder:
        return Folder(path.name or str(path), path, self.sizes[path])


def filter_of(place: Place) -> str:
    """The one that a place lies under."""
    if isinstance(place, Path):
        return MINE
    return place if place in FILTERS else ALL


class _Words(NamedTuple):
    """What a search looks through."""

    names: str
    all: str


def _built_in_under(category: str) -> Sequence[Entry]:
    if category == STARTERS:
        return library.starters()
    if category == PARTS:
        others = (entry for entry in library.classics() if "kind" in entry.claims)
        return [*library.parts(), *others]
    return [entry for entry in _built_in() if entry.category == category]


@cache
def _built_in() -> list[Entry]:
    return list({entry.key: entry for entry in (*library.classics(), *library.parts())}.values())


@cache
def _built_in_words() -> dict[Entry, _Words]:
    return _words_of(_built_in())


def _words_of(entries: list[Entry]) -> dict[Entry, _Words]:
    groups = {key: in_every_language(name) for key, name in (CATEGORIES | KINDS).items()}

    def words(entry: Entry) -> _Words:
        names, claims = typed(f"|{'|'.join(entry.names.values())}|"), entry.claims
        more = *entry.abouts.values(), entry.apgcode, entry.rule, claims.get("discoverer")
        under = groups[entry.category], groups.get(claims.get("kind", ""))
        return _Words(names, typed("|".join(filter(None, [names, *more, *under]))))

    return {entry: words(entry) for entry in entries}
