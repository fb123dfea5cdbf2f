"""The side panel of patterns to stamp."""

from pygame import Rect

from game.editor.commands import Commands
from game.editor.shelf import Shelf, preview
from game.editor.tools.pointer import Pointer
from game.editor.workspace import Workspace
from game.language import in_every_language
from game.library import CATEGORIES, FOLDER, STAMPS, Entry
from game.model.messages import Text
from game.model.numerals import typed
from game.ui.kit.field import Field
from game.ui.kit.painter import Painter
from game.ui.kit.panel import Panel
from game.ui.kit.rows import Rows
from game.ui.kit.style import QUIET, SMALL, Style, Words
from game.ui.kit.thumbnails import Thumbnails
from game.ui.kit.widgets import FLAT, Button

_MARGIN, _CHIP, _ROW = 8, 22, 62
_THUMBNAIL, _TOOL = 44, 24
_STAMP_TOOLS = {"draw": Text("Rename"), "delete": Text("Remove")}
"""By icon."""


class LibraryPanel(Panel):
    def __init__(
        self,
        workspace: Workspace,
        shelf: Shelf,
        pointer: Pointer,
        commands: Commands,
        style: Style,
        rect: Rect,
        before: "LibraryPanel | None",
    ) -> None:
        super().__init__(style, rect)
        self._workspace, self._shelf, self._pointer = workspace, shelf, pointer
        width = rect.width - 2 * _MARGIN
        self._category: str | None = before._category if before else None
        self.search: Field = Field(
            self,
            Rect(_MARGIN, 4, width - 32, 30),
            before.search.text if before else "",
            Text("Search patterns"),
        )
        self.search.on_change = self._search_everywhere
        Button.of(self, commands["folder"], Rect(rect.width - _MARGIN - 30, 4, 30, 30))
        top = self._add_chips(40, width)
        self._rows: Rows[Entry] = Rows(
            self,
            Rect(4, top, rect.width - 6, rect.height - top),
            _ROW,
            self._draw_entry,
            self._click,
        )
        self._thumbnails = Thumbnails(style, workspace.jobs, preview)
        self._rows.describe = self._describe
        self._aliases = {key: typed(in_every_language(name)) for key, name in CATEGORIES.items()}
        self._listed: list[Entry] | None = None

    def key(self, chord: str) -> bool:
        if chord == "Enter" and (entry := self._rows.current):
            self._take(entry)
        elif chord in ("Enter", "Esc"):
            self.blur()
        else:
            return self._rows.key(chord)
        return True

    def refresh(self) -> None:
        super().refresh()
        shelf, rows = self._shelf, self._rows
        if shelf.entries is not self._listed:
            self._filter()
        if not self._pointer.stamp and not self.search.focused:
            rows.cursor = None

    def appearance(self) -> object:
        rows, drawn = self._rows, len(self._thumbnails.drawn)
        entries = [rows.items[index] for index in rows.visible]
        return None if self.search.focused else (entries, drawn, rows.cursor)

    def _add_chips(self, top: int, width: int) -> int:
        x = 0
        for key, name in [(None, Text("All")), *CATEGORIES.items()]:
            chip_width = self.style.width_of(name, SMALL) + 10
            if x + chip_width > width:
                x, top = 0, top + _CHIP + 1
            self._add_chip(key, name, Rect(_MARGIN + x, top, chip_width, _CHIP))
            x += chip_width + 1
        return top + _CHIP + 6

    def _add_chip(self, category: str | None, name: Text, rect: Rect) -> None:
        def choose() -> None:
            self._category, self.search.text = category, ""
            self._filter()

        Button(self, rect, choose, name, look=FLAT, size=SMALL).checked = lambda: (
            self._category == category
        )

    def _search_everywhere(self) -> None:
        self._category = None
        self._filter()

    def _filter(self) -> None:
        shelf = self._shelf
        self._listed = shelf.entries
        found = shelf.matching(self.search.text, self._aliases)
        self._rows.show(
            [entry for entry in found if self._category in (None, entry.category)],
            0 if self.search.text else None,
        )
        self._rows.when_empty = {
            STAMPS: Text("Select some cells, then save them as a stamp."),
            FOLDER: Text("Add a folder of your own with the button above."),
        }.get(self._category or "", Text("Nothing found"))

    def _tool_at_pointer(self, entry: Entry) -> str | None:
        place = (self.pointer[0] - self._tools_left) // _TOOL
        is_on_one = entry.category == STAMPS and place in range(len(_STAMP_TOOLS))
        return list(_STAMP_TOOLS)[place] if is_on_one else None

    @property
    def _tools_left(self) -> int:
        return self.rect.width - len(_STAMP_TOOLS) * _TOOL - 2 * _MARGIN

    def _click(self, entry: Entry) -> None:
        tool = self._tool_at_pointer(entry)
        if tool == "delete":
            self._shelf.remove_stamp(entry)
        elif tool:
            self._shelf.ask_for_name(entry)
        else:
            self._take(entry)

    def _take(self, entry: Entry) -> None:
        self.blur()
        # A glider is worth trying under any two-state rule, so Life is only offered there.
        is_for_trying = entry.key and not entry.rule and self._workspace.tab.board.rule.states == 2
        self._pointer.take(entry.board, Text("Open"), insists=not is_for_trying)

    def _describe(self, entry: Entry) -> Words:
        if tool := self._tool_at_pointer(entry):
            return _STAMP_TOOLS[tool]
        name, about = entry.name(self.style.language), entry.about(self.style.language)
        return Text("{source}: {cause}", source=name, cause=about) if about else name

    def _draw_entry(self, painter: Painter, entry: Entry, row: Rect) -> None:
        language = self.style.language
        frame = Rect(row.left - 2, row.top + 7, _THUMBNAIL + 4, _THUMBNAIL + 4)
        self._thumbnails.draw(painter, entry, frame)
        words = Rect(frame.right + 8, row.top + 3, row.right - frame.right - 4, 20)
        if entry.category == STAMPS:
            words.update(words.left, row.top, self._tools_left - words.left, row.height)
            for place, icon in enumerate(_STAMP_TOOLS):
                spot = Rect(self._tools_left + place * _TOOL, row.top, _TOOL, row.height)
                painter.icon(icon, spot, QUIET, 16)
        painter.text(entry.name(language), words)
        painter.paragraph(
            entry.about(language), Rect(words.bottomleft, (words.width, 36)), QUIET, SMALL
        )
