"""The Export dialog."""

from pygame import Rect

from game.editor.editor import Editor
from game.editor.features.export.exporting import Exporting, ExportView
from game.ui.dialogs.dialog import Dialog
from game.ui.face import Face
from game.ui.kit.style import Style


def _dialog(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.ui.features.export.dialog import ExportDialog

    return ExportDialog(editor.feature(Exporting), editor.workspace, style, window)


FACE = Face({ExportView.DIALOG: _dialog})
