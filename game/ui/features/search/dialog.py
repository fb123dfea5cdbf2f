"""The Search panel: start and stop a soup search, and take what it finds."""

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from pygame import Rect

from game.editor.features.search.soup_search import SoupSearch
from game.editor.storage.files import Files
from game.editor.tools.pointer import Pointer
from game.editor.workspace import Workspace
from game.model.messages import Text
from game.ui.dialogs.dialog import GAP, MARGIN, Dialog
from game.ui.kit.painter import CENTRE, Painter
from game.ui.kit.panel import NOWHERE
from game.ui.kit.rows import Rows
from game.ui.kit.style import ACCENT, LINE, QUIET, SMALL, Style, Words
from game.ui.kit.thumbnails import ROW_HEIGHT, Thumbnails
from game.ui.kit.widgets import PRIMARY, Button, Label

if TYPE_CHECKING:
    from game.analysis.search.results import Find, Results

_WIDTH, _SOUP_BUTTON = 380, 76
_TOP, _BOTTOM = 58, 86
"""Clear of the toolbar, and of the transport and the status bar."""
_AIMING = 1.5
"""For so many seconds after the pointer moves over the list, its rows keep their places."""
_SYMMETRIES = {
    "C1": Text("None"),
    "D2_+1": Text("2-fold"),
    "D4_+1": Text("4-fold"),
    "D8_1": Text("8-fold"),
}


class SearchDialog(Dialog):
    """It stands to one side, and the search goes on when it is closed."""

    def __init__(
        self,
        search: SoupSearch,
        workspace: Workspace,
        pointer: Pointer,
        files: Files,
        style: Style,
        window: Rect,
    ) -> None:
        super().__init__(style, window, Text("Soup search"), _WIDTH)
        self._search = search
        self._workspace, self._pointer, self._files = workspace, pointer, files
        self._listed: Results | None = None
        self._aim, self._aimed_at = NOWHERE, 0.0
        self._symmetry = self.options(Text("Symmetry"), _SYMMETRIES, "C1")
        self._symmetry.on_change = lambda: search.choose(self._symmetry.value)
        row = self.next_row(32)
        self._switch = Button(self, row.move_to(width=96), self._toggle, look=PRIMARY)
        self._switch.enabled = lambda: search.results
        self._status = Label(self, Rect(row.left + 104, row.top, row.width - 104, 32), "", QUIET)
        area = self.next_row(min(window.height - _TOP - _BOTTOM - self.y - 30 - GAP - MARGIN, 520))
        self._rows: Rows[Find] = Rows(self, area, ROW_HEIGHT, self._draw_find, self._choose)
        self._rows.describe = self._describe
        self._thumbnails: Thumbnails[Find] = Thumbnails(
            style, workspace.jobs, lambda find: find.board()
        )
        self._longest = Button(self, self.next_row(), self._open_longest_lived, size=SMALL)
        self._longest.enabled = lambda: search.results and search.results.longest_lived
        self.finish()
        self.refresh()

    def place(self, window: Rect) -> None:
        self.rect.topright = window.width - GAP, max(min(_TOP, window.height - self.rect.height), 0)

    def cancel(self) -> None:
        if self.is_open and self._search.is_running:
            self._workspace.toasts.say(Text("The soup search goes on in the background"))
        super().cancel()

    def key(self, chord: str) -> bool:
        if chord == "Enter":
            self._toggle()
            return True
        return super().key(chord)

    def refresh(self) -> None:
        search = self._search
        search.follow_the_board()
        results, now = search.results, time.perf_counter()
        if self.pointer != self._aim and self._rows.rect.collidepoint(self.pointer):
            self._aim, self._aimed_at = self.pointer, now
        is_held = search.is_running and self._rows.items and now < self._aimed_at + _AIMING
        if results is not self._listed and not is_held:
            self._list(results)
        soups = results.soups if results else 0
        self._symmetry.value = results.symmetry if results else self._symmetry.value
        self._switch.text = Text("Continue") if soups else Text("Search")
        self._status.text = Text("{rule}: {soups:,} soups", rule=search.rule, soups=soups)
        if search.is_running:
            self._switch.text = Text("Stop")
        self._rows.when_empty = self._why_empty()
        super().refresh()

    def _why_empty(self) -> Text:
        if self._search.rule and not self._search.rule.table:
            return Text("Soup search needs a two-state rule of range 1")
        if self._search.is_running:
            return Text("Searching… The first search on a computer takes a moment to start.")
        return Text("Runs random soups until they settle, and lists what they leave, rarest first.")

    def _list(self, results: "Results | None") -> None:
        finds = results.objects[::-1] if results else []
        if results and self._listed:
            self._rows.items = finds
        else:
            self._rows.show(finds)
        self._listed, self._longest.text = results, Text("Longest-lived soup")
        if results and results.longest_lived:
            self._longest.text = Text(
                "Longest-lived soup: about {generations:,} generations",
                generations=results.longest_lived[0].generations,
            )

    def _toggle(self) -> None:
        if self._search.is_running:
            self._search.stop()
        else:
            self._search.start()

    def _draw_find(self, painter: Painter, find: "Find", row: Rect) -> None:
        detail = Text("{count:,} found · {code}", count=find.count, code=find.apgcode)
        words = row.move_to(width=row.width - _SOUP_BUTTON - GAP)
        name = self.style.words(find.label(self.style.language))
        name = name[:1].upper() + name[1:]
        # The count changes all the time, and the picture should not be drawn again for that.
        self._thumbnails.draw_row(painter, replace(find, count=0), words, name, detail)
        button = Rect(row.right - _SOUP_BUTTON, row.centery - 13, _SOUP_BUTTON, 26)
        is_aimed_at = self._is_on_a_button() and row.top <= self.pointer[1] < row.bottom
        painter.fill(button, ACCENT if is_aimed_at else LINE, 6, outline=1)
        painter.text(Text("Its soup"), button, size=SMALL, align=CENTRE)

    def _is_on_a_button(self) -> bool:
        return self.pointer[0] >= self._rows.rect.right - _SOUP_BUTTON - 2 * GAP

    def _describe(self, find: "Find") -> Words:
        if self._is_on_a_button():
            return Text("Open the soup that made it, in a new tab")
        return Text("Take {name} as a stamp", name=find.label(self.style.language))

    def _choose(self, find: "Find") -> None:
        self._rows.cursor = None
        if self._is_on_a_button():
            self._open_soup(find.soup)
        else:
            self._pointer.take(find.board, Text("Soup search"))
            self._make_way()

    def _open_longest_lived(self) -> None:
        if self._listed and self._listed.longest_lived:
            self._open_soup(self._listed.longest_lived[0].soup)

    def _open_soup(self, index: int) -> None:
        if results := self._listed:
            self._pointer.hand.drop()
            self._files.new(lambda: results.soup(index), Text("Soup search"))
            self._make_way()

    def _make_way(self) -> None:
        """In a narrow window, it would hide what was just asked for."""
        if self.window.width < 3 * _WIDTH:
            self.cancel()
