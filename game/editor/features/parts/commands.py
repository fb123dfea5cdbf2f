"""Commands for fitting parts."""

from game.editor.command import Command, Manifest, Section, has_cells, switch
from game.editor.features.parts.paths import Paths
from game.editor.features.parts.rewinding import LABEL, Rewinding
from game.editor.features.parts.snapping import Snapping
from game.model.messages import Text

_COMMANDS = [
    Command(
        "next-fit",
        Text("The next way that the part fits"),
        "Shift+J",
        lambda e: e.feature(Snapping).next_way(),
        lambda e: e.pointer.stamp,
    ),
    Command(
        "rewind",
        LABEL,
        "",
        lambda e: e.feature(Rewinding).rewind(),
        has_cells,
        words=Text("rewind wind synthesis timing collision gliders"),
    ),
    switch("snap", Text("Snap parts to lanes"), "", lambda e: e.feature(Snapping), "is_on"),
]

# Its offer to rewind is the likelier wish, so it must come before Find's.
MANIFEST = Manifest({Section.EDIT: _COMMANDS}, watchers=[Snapping, Paths, Rewinding], rank=-1)
