"""Choosing among work: what was open lately, and the tabs that are open now."""

from pygame import Rect

from game.editor.storage.files import Files
from game.editor.storage.recent import Recent, finder
from game.editor.storage.recovery import Recovery
from game.editor.tab import Tab
from game.editor.workspace import Workspace
from game.model.messages import Text
from game.model.numerals import typed
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.painter import Painter
from game.ui.kit.rows import Rows
from game.ui.kit.style import Style
from game.ui.kit.thumbnails import ROW_HEIGHT, Thumbnails


class RecentDialog(Dialog):
    def __init__(
        self, workspace: Workspace, files: Files, recovery: Recovery, style: Style, window: Rect
    ) -> None:
        super().__init__(style, window, Text("Open recent"), 560)
        area = self.next_row(min(window.height - 130, 440))
        self._rows: Rows[Recent] = Rows(
            self, area, ROW_HEIGHT, self._draw_item, self._open, Text("Nothing yet")
        )
        self._thumbnails = Thumbnails(style, workspace.jobs, Recent.preview)
        self.finish()
        jobs, find = workspace.jobs, finder(workspace, files, recovery)
        jobs.hurry(jobs.start(find, lambda found: self._rows.show(found, 0)), 0.05)

    def key(self, chord: str) -> bool:
        return self._rows.key(chord) or super().key(chord)

    def _open(self, item: Recent) -> None:
        self.attempt(item.open)

    def _draw_item(self, painter: Painter, item: Recent, row: Rect) -> None:
        self._thumbnails.draw_row(painter, item, row, item.name, item.detail)


class TabList(Dialog):
    is_fleeting = True

    def __init__(self, workspace: Workspace, style: Style, window: Rect) -> None:
        super().__init__(style, window, Text("Tabs"), 480)
        self._workspace = workspace
        self._search = self.field("", hint=Text("Find a tab"))
        area = self.next_row(min(window.height - 170, 440))
        self._rows: Rows[Tab] = Rows(
            self, area, ROW_HEIGHT, self._draw_tab, self._show, Text("Nothing found")
        )
        self._thumbnails: Thumbnails[Tab] = Thumbnails(style, workspace.jobs, lambda tab: tab.board)
        self._search.on_change = self._filter
        self._filter()
        self.finish()
        self._search.focus()

    def key(self, chord: str) -> bool:
        return self._rows.key(chord) or super().key(chord)

    def _filter(self) -> None:
        wanted, tabs = typed(self._search.text), self._workspace.tabs
        self._rows.show([tab for tab in tabs if wanted in typed(self.style.words(tab.name))], 0)

    def _show(self, tab: Tab) -> None:
        self.cancel()
        if tab in self._workspace.tabs:
            self._workspace.show(tab)

    def _draw_tab(self, painter: Painter, tab: Tab, row: Rect) -> None:
        place = str(tab.path.parent) if tab.path else str(tab.board.rule)
        detail = Text("Unsaved, {place}", place=place) if tab.unsaved else place
        self._thumbnails.draw_row(painter, tab, row, tab.name, detail)
