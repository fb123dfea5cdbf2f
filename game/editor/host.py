"""What the editor asks of the window that it runs in."""

from collections.abc import Callable
from enum import Enum
from pathlib import Path
from typing import NamedTuple, Protocol

from game.editor.document.link import disk_stamp
from game.model.board import Board
from game.model.messages import Text


class View(Enum):
    """What the window can be asked to show. Each value is the id of its command."""


class CoreView(View):
    NEW = "new"
    RECENT = "recent"
    TAB_LIST = "tab-list"
    GO_TO = "go-to"
    STOP_AT = "stop-at"
    SPEED = "speed"
    STEP_SIZE = "step-size"
    SHAPES = "shapes"
    RANDOM = "random"
    STAMP = "stamp"
    RENAME_STAMP = "rename-stamp"
    NOTES = "notes"
    MENU = "menu"
    HELP = "help"
    SEARCH = "search"
    LARGER = "larger"
    SMALLER = "smaller"


class Choice(NamedTuple):
    label: Text
    action: Callable[[], None]


class Question(NamedTuple):
    """The first choice is the usual one. A way out that does nothing is always offered too."""

    text: Text
    choices: tuple[Choice, ...]
    way_out: Text = Text("Cancel")
    pictures: tuple[tuple[Board, Text], ...] = ()
    """A board and a caption for each choice."""


class Destination(NamedTuple):
    """A request for a place to write. The host asks before it answers with a file that exists."""

    title: Text
    name: Text | str
    """The one to suggest, without an extension."""
    extensions: tuple[str, ...]
    """The first is suggested."""
    accept: Callable[[Path], None]


class Wanted(NamedTuple):
    """A request for a file to read, or for a folder."""

    title: Text
    accept: Callable[[Path], object]
    extensions: tuple[str, ...] = ()
    """Those to offer first; with none, every file is offered."""
    is_folder: bool = False


class Host(Protocol):
    def show(self, view: View) -> None: ...
    def ask(self, question: Question) -> None: ...
    def choose(self, destination: Destination) -> None: ...
    def locate(self, wanted: Wanted) -> None: ...
    def read_clipboard(self) -> str: ...
    def write_clipboard(self, text: str) -> None: ...
    def close(self) -> None: ...


def confirm_replacing(host: Host, path: Path, accept: Callable[[Path], object]) -> None:
    def replace() -> None:
        accept(path)

    if disk_stamp(path):
        text = Text("{name} already exists. Replace it?", name=path.name)
        host.ask(Question(text, (Choice(Text("Replace"), replace),)))
    else:
        replace()
