"""What the editor asks of the window that it runs in."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from game.model.messages import Text


class Choice(NamedTuple):
    label: Text
    action: Callable[[], None]


class Question(NamedTuple):
    """The first choice is the usual one. Cancel is always offered too."""

    text: Text
    choices: tuple[Choice, ...]


class Host(Protocol):
    def show(self, dialog: str) -> None: ...
    def ask(self, question: Question) -> None: ...
    def read_clipboard(self) -> str: ...
    def write_clipboard(self, text: str) -> None: ...
    def close(self) -> None: ...
