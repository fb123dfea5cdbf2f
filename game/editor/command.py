"""What a command is, and the kinds that many groups share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from game.editor import actions
from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.host import View
from game.model.messages import Text

Test = Callable[[Editor], object]


class Section(Enum):
    """Where a command is listed, in the menu and the manual."""

    FILE = Text("File")
    TABS = Text("Tabs")
    RUN = Text("Run")
    EDIT = Text("Edit")
    TOOLS = Text("Tools")
    UNDERSTAND = Text("Understand")
    TEACH = Text("Learn and teach")
    SCRIPTS = Text("Scripts")
    VIEW = Text("View")
    HELP = Text("Library and help")
    GRAPH = Text("Population graph")
    """These are only buttons on it."""


@dataclass(frozen=True)
class Command:
    id: str
    """Also the name of its icon, if it has one."""
    label: Text
    keys: str
    """Separated by spaces."""
    action: Callable[[Editor], object]
    enabled: Test = lambda _: True
    checked: Test = lambda _: False
    repeats: bool = False
    """Whether holding the key down does it again."""
    words: Text | None = None
    """What else people may type to find it."""

    def run(self, editor: Editor) -> None:
        if self.enabled(editor):
            with editor.reporting():
                if self.action is not actions.escape:
                    editor.pointer.put_down()
                self.action(editor)


class Manifest(NamedTuple):
    """What a feature adds to the editor."""

    commands: Mapping[Section, Sequence[Command]]
    watchers: Sequence[Callable[[Editor], Feature]] = ()
    """Those of its classes that must be there from the start."""
    found: Callable[[Section], Sequence[Command]] = lambda _: ()
    """More for the menu, looked for each time that it opens."""
    rank: int = 0
    """Lower comes earlier in the menu."""


def shown(
    view: View,
    label: Text,
    keys: str = "",
    enabled: Test = lambda _: True,
    words: Text | None = None,
) -> Command:
    """One that the window carries out, usually with a dialog."""
    return Command(
        view.value, label, keys, lambda e: e.workspace.host.show(view), enabled, words=words
    )


def switch(
    name: str,
    label: Text,
    keys: str,
    owner: Callable[[Editor], Any],
    field: str,
    words: Text | None = None,
) -> Command:
    def is_on(editor: Editor) -> object:
        return getattr(owner(editor), field)

    return Command(
        name,
        label,
        keys,
        lambda e: setattr(owner(e), field, not is_on(e)),
        checked=is_on,
        words=words,
    )


def preference(name: str, label: Text, keys: str = "") -> Command:
    field = name.replace("-", "_")

    def is_on(editor: Editor) -> object:
        return getattr(editor.workspace.settings.now, field)

    def toggle(editor: Editor) -> None:
        editor.workspace.settings.change(**{field: not is_on(editor)})

    return Command(name, label, keys, toggle, checked=is_on)


def has_selection(editor: Editor) -> object:
    return editor.tab.document.selection


def has_cells(editor: Editor) -> object:
    return editor.tab.board.population
