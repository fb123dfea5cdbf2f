"""The dialog for each view, given the parts of the editor that it shows."""

from game.editor.commands import Commands
from game.editor.host import CoreView, View
from game.ui.dialogs import boards, forms, recent
from game.ui.dialogs.help import Help
from game.ui.dialogs.menu import Menu
from game.ui.dialogs.shapes import Shapes
from game.ui.face import OpenDialog
from game.ui.features import FACES

DIALOGS: dict[View, OpenDialog] = {
    CoreView.NEW: lambda e, *place: boards.NewBoardDialog(e.workspace, e.files, *place),
    CoreView.RECENT: lambda e, *place: recent.RecentDialog(
        e.workspace, e.files, e.recovery, *place
    ),
    CoreView.TAB_LIST: lambda e, *place: recent.TabList(e.workspace, *place),
    CoreView.GO_TO: lambda e, *place: forms.go_to(e.tab, *place),
    CoreView.STOP_AT: lambda e, *place: forms.stop_at(e.tab, *place),
    CoreView.SPEED: lambda e, *place: forms.speed(e.tab, *place),
    CoreView.STEP_SIZE: lambda e, style, window: forms.speed(e.tab, style, window, at_step=True),
    CoreView.SHAPES: lambda e, *place: Shapes(Commands(e), *place),
    CoreView.RANDOM: lambda e, *place: forms.random_fill(e.tab, *place),
    CoreView.STAMP: lambda e, *place: forms.new_stamp(e.shelf, *place),
    CoreView.RENAME_STAMP: lambda e, *place: forms.rename_stamp(e.shelf, *place),
    CoreView.NOTES: lambda e, *place: forms.notes(e.tab, *place),
    CoreView.MENU: lambda e, *place: Menu(Commands(e), *place),
    CoreView.HELP: lambda e, *place: Help(e.tab.board.rule, *place),
}
for face in FACES:
    DIALOGS |= face.dialogs
