"""The Search panel."""

from pygame import Rect

from game.editor.editor import Editor
from game.editor.features.search.soup_search import SearchView, SoupSearch
from game.ui.dialogs.dialog import Dialog
from game.ui.face import Face
from game.ui.kit.style import Style


def _dialog(editor: Editor, style: Style, window: Rect) -> Dialog:
    from game.ui.features.search.dialog import SearchDialog

    return SearchDialog(
        editor.feature(SoupSearch), editor.workspace, editor.pointer, editor.files, style, window
    )


FACE = Face({SearchView.DIALOG: _dialog})
