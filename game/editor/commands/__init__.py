"""The one table of commands, which feeds the keys, toolbar, tooltips, menu, help and manual."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from game.editor import features
from game.editor.command import Command as Command
from game.editor.command import Manifest, Section
from game.editor.commands import edit, file, help, run, tabs, tools, understand, view
from game.editor.commands.tools import MOUSE as MOUSE
from game.editor.editor import Editor
from game.editor.host import Host

_CORE = {
    Section.FILE: file.COMMANDS,
    Section.TABS: tabs.COMMANDS,
    Section.RUN: run.COMMANDS,
    Section.EDIT: edit.COMMANDS,
    Section.TOOLS: tools.COMMANDS,
    Section.UNDERSTAND: understand.COMMANDS,
    Section.VIEW: view.COMMANDS,
    Section.HELP: help.COMMANDS,
}
MANIFESTS: list[Manifest] = sorted(
    (import_module(f"{features.__name__}.{name}.commands").MANIFEST for name in features.NAMES),
    key=lambda manifest: manifest.rank,
)


def _in(section: Section) -> list[Command]:
    added = (command for each in MANIFESTS for command in each.commands.get(section, ()))
    return sorted([*_CORE.get(section, ()), *added], key=lambda command: command.id == "quit")


SECTIONS = {section: _in(section) for section in Section if section is not Section.GRAPH}
COMMANDS = {command.id: command for section in Section for command in _in(section)}
BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys.split()}
BY_KEY |= tools.BY_DIGIT


class Control(NamedTuple):
    """A command together with the editor that it acts on."""

    command: Command
    editor: Editor

    def run(self) -> None:
        self.command.run(self.editor)

    def enabled(self) -> object:
        return self.command.enabled(self.editor)

    def checked(self) -> object:
        return self.command.checked(self.editor)


class Commands:
    """What a panel needs of the editor to have buttons for its commands."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def __contains__(self, name: str) -> bool:
        return name in COMMANDS

    def __getitem__(self, name: str) -> Control:
        return Control(COMMANDS[name], self._editor)

    def section(self, section: Section) -> Sequence[Control]:
        found = (command for each in MANIFESTS for command in each.found(section))
        return [Control(command, self._editor) for command in (*_in(section), *found)]


def editor_with_features(host: Host) -> Editor:
    editor = Editor(host)
    for manifest in MANIFESTS:
        for watcher in manifest.watchers:
            editor.feature(watcher)
    return editor
