"""The terminal: results to stdout, notices and progress to stderr, in the user's language."""

import io
import json
import locale
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import pairwise
from typing import Any, TextIO
from unicodedata import east_asian_width

from game.language import LANGUAGES, in_language
from game.model import monitor
from game.model.messages import Text
from game.model.native import waits

STANDARD_STREAM = "-"
"""As a file's name, standard input or output."""

_BAR_DELAY = 1
_BAR_LAYOUT = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

_bar: Any = None


def prepare() -> None:
    """Windows gives a pipe a code page that lacks most characters. Escape them, do not fail."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def language_for(arguments: Sequence[str]) -> str:
    """That of `--lang`, or else the system's. It is needed before the arguments can be parsed."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang" and value in LANGUAGES]
    return asked[-1] if asked else _system_language()


def _system_language() -> str:
    name = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    with suppress(ValueError):  # Windows sets none of them, and says "Chinese (Simplified)_China".
        name = name or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def worded(text: Text | str, language: str | None) -> str:
    if isinstance(text, Text) and language not in (None, "en"):
        return in_language(text, language)
    return str(text)


def width(text: str) -> int:
    """The columns that text takes, where a Chinese character takes two."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def answer(chosen: Namespace, facts: Mapping[str, object], *lines: Text | str) -> None:
    """Print a command's result. Programs read it, so only `--lang` takes it out of English."""
    if chosen.json:
        show(json.dumps(facts))
    else:
        show("\n".join(worded(line, chosen.lang) for line in lines))


def show(line: str, stream: TextIO | None = None) -> None:
    """Print a line without garbling the progress bar."""
    with nullcontext() if _bar is None else _bar.external_write_mode(stream):
        print(line, file=stream)


@contextmanager
def progress_bar(language: str = "en") -> Iterator[None]:
    """Shown on a terminal only, and only once the work has taken a second.

    A wait for the compiler has no progress to show, so it gets a line, terminal or not.
    """
    global _bar
    due = time.perf_counter() + _BAR_DELAY

    def draw(fraction: float) -> None:
        global _bar
        if _bar is not None:
            _bar.update(fraction - _bar.n)
        elif time.perf_counter() > due:
            from tqdm import tqdm

            _bar = tqdm(total=1, initial=fraction, leave=False, miniters=0, bar_format=_BAR_LAYOUT)

    def explain(wait: Text) -> None:
        show(f"lifepad: {worded(wait, language)}", sys.stderr)

    try:
        with (
            waits.explained_to(explain),
            monitor.watching(draw) if sys.stderr.isatty() else nullcontext(),
        ):
            yield
    finally:
        if _bar is not None:
            _bar.close()
        _bar = None
