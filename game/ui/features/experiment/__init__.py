"""The Experiment panel."""

from pygame import Rect

from game.editor.editor import Editor
from game.editor.features.experiment.experiments import Experiments, ExperimentView
from game.ui.dialogs.dialog import Dialog
from game.ui.face import Face
from game.ui.kit.style import Style


def _dialog(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.ui.features.experiment.dialog import ExperimentDialog

    return ExperimentDialog(editor.feature(Experiments), style, window)


FACE = Face({ExperimentView.DIALOG: _dialog})
