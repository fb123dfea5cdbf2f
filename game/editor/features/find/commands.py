"""The command that opens the Find panel."""

from game.editor.command import Command, Manifest, Section
from game.editor.features.find.inquiry import Inquiry
from game.model.messages import Text

_FIND = Command(
    "find",
    Text("Find a pattern…"),
    "Shift+F",
    lambda editor: editor.feature(Inquiry).toggle(),
    words=Text(
        "parent predecessor backwards Eden still life weld oscillator spaceship eater solve"
    ),
)

MANIFEST = Manifest({Section.UNDERSTAND: [_FIND]}, watchers=[Inquiry])
