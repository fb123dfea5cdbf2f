"""The command line: results to stdout, notices and progress to stderr, bad input as status 2."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tqdm import tqdm

from game.cli import commands, options
from game.formats.disk import reason_for
from game.model import limits, monitor
from game.model.messages import PatternError, TooLarge, about_file

BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        chosen = options.parse(sys.argv[1:] if arguments is None else arguments)
        limits.set_memory_budget(chosen.memory * limits.MIB)
        with monitor.listening(lambda notice: _say(f"warning: {notice}")):
            if chosen.command is None:
                return commands.edit(chosen)
            try:
                with _progress_bar():
                    commands.BY_NAME[chosen.command](chosen)
            except TooLarge as error:
                error.source = error.source or chosen.file
                raise
        sys.stdout.flush()
    except PatternError as error:
        _say(error)
        return BAD_INPUT
    except MemoryError:
        _say("out of memory; a lower --memory makes Lifepad more sparing")
        return BAD_INPUT
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _say(about_file(error.filename or "output", reason_for(error)))
        return BAD_INPUT
    except KeyboardInterrupt:
        _say("stopped")
        return INTERRUPTED
    return 0


def _say(message: object) -> None:
    tqdm.write(f"lifepad: {message}", file=sys.stderr)


@contextmanager
def _progress_bar() -> Iterator[None]:
    """Shown on a terminal only, and only once the work has taken a second."""
    layout = "{percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1.0, delay=1, disable=None, leave=False, miniters=0, bar_format=layout) as bar:

        def show(fraction: float) -> None:
            bar.update(fraction - bar.n)

        with monitor.watching(show):
            yield
