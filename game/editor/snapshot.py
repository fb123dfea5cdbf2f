"""The recovery file: a zip of numpy arrays, and a JSON entry that describes them."""

import json
import math
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.editor.document import DiskStamp, Document, Link
from game.editor.speed import Speed
from game.formats.disk import replacing
from game.model.board import Board
from game.model.limits import MIB
from game.model.quadtree import Quadtree
from game.model.rule import Rule
from game.model.store import Store
from game.model.tiles import Tiles
from game.render.viewport import Viewport

FORMAT_VERSION = 1
DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    EOFError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)
"""What reading a damaged file can raise."""

_LARGEST_TO_COMPRESS = 8 * MIB


@dataclass(frozen=True)
class Snapshot:
    """All it takes to come back to a document."""

    board: Board
    last_edited: Board
    path: Path | None
    stamp: DiskStamp | None
    unsaved: bool
    view: Viewport
    speed: Speed

    @classmethod
    def of(cls, document: Document, view: Viewport, speed: Speed) -> "Snapshot":
        link = document.link
        return cls(
            document.board,
            document.last_edited,
            link.path,
            link.stamp,
            document.unsaved,
            view,
            speed,
        )

    def document(self) -> Document:
        start = replace(self.last_edited, name=self.board.name, comments=self.board.comments)
        return Document.of(start, Link(self.path, self.stamp), self.unsaved).showing(self.board)

    def write(self, path: Path) -> None:
        board = self.board
        facts = {
            "version": FORMAT_VERSION,
            "rule": str(board.rule),
            "generation": board.generation,
            "edited_generation": self.last_edited.generation,
            "name": board.name,
            "comments": board.comments,
            "population": board.population,
            "path": self.path and str(self.path),
            "stamp": self.stamp,
            "unsaved": self.unsaved,
            "view": [self.view.x, self.view.y, self.view.zoom],
            "rate": None if math.isinf(self.speed.rate) else self.speed.rate,
            "leap": self.speed.leap,
        }
        arrays: dict[str, Any] = {"facts": np.frombuffer(json.dumps(facts).encode(), np.uint8)}
        arrays |= _arrays("cells", board.store)
        if self.last_edited.generation != board.generation:
            arrays |= _arrays("edited", self.last_edited.store)
        is_small = sum(array.nbytes for array in arrays.values()) <= _LARGEST_TO_COMPRESS
        with replacing(path) as file:
            (np.savez_compressed if is_small else np.savez)(file, **arrays)

    @classmethod
    def read(cls, path: Path) -> "Snapshot":
        facts = read_facts(path)
        with np.load(path) as arrays:
            rule, comments = Rule.parse(facts["rule"]), tuple(facts["comments"])
            edited = board = Board(
                _store("cells", arrays), rule, facts["generation"], facts["name"], comments
            )
            if facts["edited_generation"] != board.generation:
                edited = Board(_store("edited", arrays), rule, facts["edited_generation"])
        return cls(
            board,
            edited,
            facts["path"] and Path(facts["path"]),
            facts["stamp"] and tuple(facts["stamp"]),
            facts["unsaved"],
            Viewport(*facts["view"]),
            Speed(facts["rate"] or math.inf, facts["leap"]),
        )


def read_facts(path: Path) -> dict[str, Any]:
    with path.open("rb") as file, np.load(file) as arrays:
        facts: dict[str, Any] = json.loads(arrays["facts"].tobytes())
    if facts["version"] != FORMAT_VERSION:
        raise ValueError("not a recovery file of this version")
    return facts


def _arrays(prefix: str, cells: Store) -> dict[str, NDArray[Any]]:
    if isinstance(cells, Tiles):
        return {f"{prefix}_keys": cells.keys, f"{prefix}_rows": cells.rows}
    return {
        f"{prefix}_leaves": cells.leaves,
        f"{prefix}_quads": np.concatenate(cells.levels),
        f"{prefix}_ends": np.cumsum([len(quads) for quads in cells.levels]),
    }


def _store(prefix: str, arrays: Any) -> Store:
    if f"{prefix}_keys" in arrays:
        return Tiles(arrays[f"{prefix}_keys"], arrays[f"{prefix}_rows"])
    levels = np.split(arrays[f"{prefix}_quads"], arrays[f"{prefix}_ends"][:-1])
    return Quadtree(arrays[f"{prefix}_leaves"], tuple(levels))
