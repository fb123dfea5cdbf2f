"""Commands for labels."""

from game.editor.command import Command, Manifest, Section
from game.editor.features.labels.labelling import Labelling
from game.model.messages import Text

MANIFEST = Manifest(
    {
        Section.EDIT: [
            Command(
                "label",
                Text("Put a label here…"),
                "Shift+L",
                lambda e: e.feature(Labelling).begin(),
                words=Text("text note caption annotate"),
            )
        ],
        Section.VIEW: [
            Command(
                "labels",
                Text("Labels"),
                "",
                lambda e: e.feature(Labelling).toggle(),
                enabled=lambda e: e.feature(Labelling).all,
                checked=lambda e: e.feature(Labelling).are_shown,
            )
        ],
    },
    watchers=[Labelling],
)
