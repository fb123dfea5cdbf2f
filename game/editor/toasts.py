"""Short messages that go away by themselves."""

import time
from typing import NamedTuple

from game.editor.host import Choice
from game.model.messages import Text

_MOST = 3


class Toast(NamedTuple):
    text: Text
    is_warning: bool
    until: float
    offer: Choice | None = None


class Toasts:
    def __init__(self) -> None:
        self.shown: list[Toast] = []

    def say(self, text: Text, offer: Choice | None = None) -> None:
        """News replaces older news, but never a warning."""
        self.drop_news()
        self._add(text, False, 10 if offer else 3, offer)

    def drop_news(self) -> None:
        self.shown = [toast for toast in self.shown if toast.is_warning]

    def warn(self, text: Text) -> None:
        self._add(text, True, 6)

    def expire(self, now: float) -> bool:
        """Drop those whose time is up, and say whether there were any."""
        before, self.shown = self.shown, [toast for toast in self.shown if toast.until > now]
        return len(before) != len(self.shown)

    def _add(
        self, text: Text, is_warning: bool, seconds: float, offer: Choice | None = None
    ) -> None:
        others = [toast for toast in self.shown if _gist(toast.text) != _gist(text)]
        until = time.perf_counter() + seconds + len(str(text)) / 30
        self.shown = [*others, Toast(text, is_warning, until, offer)][-_MOST:]


def _gist(text: Text) -> str:
    """Without its own numbers, so that a new count takes the place of the last."""
    values = {name: 0 if isinstance(value, int) else value for name, value in text.values.items()}
    return str(Text(text.template, **values))
