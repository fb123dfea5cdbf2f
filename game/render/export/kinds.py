"""The one table of the kinds of export, which the API, the command and the window all read."""

from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from game.model.messages import PatternError, Text
from game.render.export.options import OVERLAYS

GENERATIONS, EVERY, CELL_SIZE, SPEED = "generations", "every", "cell size", "speed"
GRID, LOOK_AHEAD = "grid", "look-ahead"


class ExportKind(Enum):
    """Its label, its extensions, and its fields in the window with what an empty one means."""

    PICTURE = Text("Picture"), ".png", {GENERATIONS: "0", CELL_SIZE: ""}
    SIDE_BY_SIDE = Text("Side by side"), ".png", {GENERATIONS: "4", EVERY: "1", CELL_SIZE: ""}
    ANIMATION = Text("Animation"), ".gif", {GENERATIONS: "100", SPEED: "10", CELL_SIZE: ""}
    PAGE = Text("Web page"), ".html", {SPEED: "10"}
    GRAPH = Text("Graph"), ".png .svg .csv"

    def __init__(self, label: Text, extensions: str, usual: dict[str, str] | None = None) -> None:
        self.label, self.extensions, self.usual = label, tuple(extensions.split()), usual or {}

    @property
    def switches(self) -> tuple[str, ...]:
        """What it can show over the cells."""
        if self is ExportKind.GRAPH:
            return ()
        return GRID, *OVERLAYS, *[LOOK_AHEAD] * (self is not ExportKind.PAGE)

    @classmethod
    def of(cls, path: Path, every: object, graph: bool) -> "ExportKind":
        """What a file's name asks for, with the two options that tell one `.png` from another."""
        kinds = [cls.GRAPH] if graph else [k for k in cls if not (every and k is cls.PICTURE)]
        extension = kind_of(path, [*dict.fromkeys(e for kind in kinds for e in kind.extensions)])
        return next(kind for kind in kinds if extension in kind.extensions)


def kind_of(path: Path, known: Sequence[str]) -> str:
    if path.suffix.lower() not in known:
        raise PatternError(Text("the name must end in one of {known}", known=" ".join(known)))
    return path.suffix.lower()
