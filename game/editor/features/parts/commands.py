"""Commands for fitting parts."""

from game.editor.commands.command import Command, Manifest, Section, switch
from game.editor.features.parts.paths import Paths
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
    switch("snap", Text("Snap parts to lanes"), "", lambda e: e.feature(Snapping), "is_on"),
]

MANIFEST = Manifest({Section.EDIT: _COMMANDS}, watchers=[Snapping, Paths])
