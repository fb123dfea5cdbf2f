"""Putting a query to the workers, each in a process of its own so that it can be ended at once."""

import time
from collections.abc import Iterator
from contextlib import ExitStack

from game.analysis.find.formula import Cells
from game.analysis.find.query import WORKERS, Query, cells_of
from game.analysis.find.reply import FOUND, GAVE_UP, NONE, Reply, gave_up
from game.analysis.find.worker import Proof, solutions
from game.model import monitor
from game.model.board import Board
from game.model.child import Child
from game.model.messages import Text

_GLANCE = 0.01


def answer(query: Query, seconds: float) -> Reply:
    reply = Reply(GAVE_UP, gave_up(seconds))
    for news in _news(query, seconds, None):
        if news is Proof.GARDEN_OF_EDEN:
            text = Text("There is none: this is a Garden of Eden, with no parent of any size")
            reply = Reply(NONE, text, garden_of_eden=True)
        elif news is Proof.NONE_LEFT:
            reply = Reply(NONE, _none(query))
        else:
            return _found(query, news)
    return reply


def fewer(query: Query, best: Board, seconds: float) -> Iterator[Reply]:
    """Ever smaller answers. The last says so if it is proved that there is none smaller."""
    for news in _news(query, seconds, cells_of(best)):
        if isinstance(news, Proof):
            text = Text("Cells: {count:,}, proved to be the fewest", count=best.population)
            yield Reply(FOUND, text, best, is_fewest=True)
            return
        if len(news) < best.population:
            yield (reply := _found(query, news))
            best = reply.board or best


def _news(query: Query, seconds: float, best: Cells | None) -> Iterator[Cells | Proof]:
    """Until the time is up, or either worker has said all that there is to say."""
    started = time.perf_counter()
    with ExitStack() as stack:
        workers = [
            stack.enter_context(Child(solutions, query, worker, best is not None, best))
            for worker in range(WORKERS)
        ]
        while (spent := time.perf_counter() - started) < seconds:
            monitor.report(spent / seconds)
            for worker in workers:
                if worker.wait(_GLANCE):
                    if (news := next(worker, None)) is None:
                        return
                    yield news


def _found(query: Query, cells: Cells) -> Reply:
    board = query.board_of(cells)
    if not query.is_met_by(board):
        raise RuntimeError(f"the solver's answer does not run as asked: {sorted(cells)}")
    return Reply(FOUND, Text("Found one. Cells: {count:,}", count=board.population), board)


def _none(query: Query) -> Text:
    wanted = query.wanted
    if query.most is not None:
        wanted = Text("{wanted}, with at most {most:,} cells", wanted=wanted, most=query.most)
    if query.is_pinned:
        wanted = Text("{wanted}, as pinned", wanted=wanted)
    if query.shown:
        return Text("There is no other {wanted}, short of adding to those shown", wanted=wanted)
    return Text("There is no {wanted}", wanted=wanted)
