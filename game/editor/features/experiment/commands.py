"""The command that opens the Experiment panel."""

from game.editor.command import Manifest, Section, shown
from game.editor.features.experiment.experiments import ExperimentView
from game.model.messages import Text

MANIFEST = Manifest(
    {Section.TEACH: [shown(ExperimentView.DIALOG, Text("Experiment…"), "Ctrl+Shift+E")]}
)
