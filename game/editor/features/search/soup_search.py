"""The window's soup search. Each rule and symmetry has its own, kept in the data folder."""

import hashlib
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.features.search.sieve import Sieve
from game.editor.host import View
from game.editor.jobs import Jobs, JobSlot
from game.editor.storage.settings import set_aside
from game.model import monitor
from game.model.messages import PatternError
from game.model.rules.rule import Rule
from game.resources import data_folder

if TYPE_CHECKING:
    from game.analysis.search.results import Results

_TIME_TO_SAVE = 1


class SearchView(View):
    DIALOG = "soup-search"


class SoupSearch(Feature):
    def __init__(self, editor: Editor) -> None:
        self._workspace = workspace = editor.workspace
        self._runner = Jobs(workspace.toasts.warn, workspace.jobs.woken)
        """Apart from the workspace's jobs, which are all expected to end."""
        self._running = JobSlot(self._runner)
        self._loading = JobSlot(workspace.jobs)
        self._news: SimpleQueue[Results] = SimpleQueue()
        self.sieve = Sieve()
        self.rule: Rule | None = None
        self.results: Results | None = None
        """None until those of `rule` have been read."""

    @property
    def is_running(self) -> bool:
        return self._running.is_busy

    def follow_the_board(self) -> None:
        """Turn to the search for the rule in view, unless one is running."""
        rule = self._workspace.tab.board.rule.unbounded
        rule = Rule.of(rule.family.unmarked)
        if rule != self.rule and not self.is_running:
            self._load(rule, None)

    def choose(self, symmetry: str) -> None:
        if self.rule and not (self.results and self.results.symmetry == symmetry):
            self.stop()
            self._load(self.rule, symmetry)

    def start(self) -> None:
        if (results := self.results) and not self.is_running:
            self._news = SimpleQueue()
            news = self._news
            self._running.start(lambda: _search(results, news), lambda _: None)

    def stop(self) -> None:
        self._running.cancel()

    def tick(self) -> bool:
        """Take in what has been found, and say whether there is news."""
        has_news = self._runner.collect() or not self._news.empty()
        while not self._news.empty():
            self.results = self._news.get()
        return has_news

    def close(self) -> None:
        self.stop()
        if job := self._running.job:
            job.finished.wait(_TIME_TO_SAVE)

    def _load(self, rule: Rule, symmetry: str | None) -> None:
        def done(results: "Results | None") -> None:
            self.results = results

        self.rule, self.results, self._news = rule, None, SimpleQueue()
        self._loading.start(lambda: _stored(rule, symmetry), done)


def _folder_for(rule: Rule) -> Path:
    """Not named by the rule's spelling, which may be any of several, and too long for a name."""
    return data_folder() / "searches" / hashlib.sha256(rule.table).hexdigest()[:16]


def _stored(rule: Rule, symmetry: str | None) -> "Results | None":
    """Without a symmetry, the search that ran last. None if the rule cannot be searched."""
    from game.analysis.search.searching import begun
    from game.analysis.search.soups import SYMMETRIES

    if not rule.table:
        return None
    paths = {name: _folder_for(rule) / f"{name}.json" for name in SYMMETRIES}
    times = {name: path.stat().st_mtime_ns for name, path in paths.items() if path.exists()}
    symmetry = symmetry or max(times, key=times.__getitem__, default="C1")
    results = begun(None, rule, symmetry)
    try:
        results = begun(None, rule, symmetry, paths[symmetry])
    except PatternError:
        monitor.notify(set_aside(paths[symmetry]))
    Sieve().listed(results)  # The first look at the names is too slow for the window's thread.
    return results


def _search(start: "Results", news: "SimpleQueue[Results]") -> None:
    from game.analysis.search import workers
    from game.analysis.search.searching import MOST_SOUPS, continued

    folder = _folder_for(start.rule)
    folder.mkdir(parents=True, exist_ok=True)
    place = workers.on_this_machine(max(workers.cores() - 1, 1))  # One is for the window.
    with closing(continued(start, MOST_SOUPS, place, folder / f"{start.symmetry}.json")) as steps:
        for results in steps:
            with monitor.watching(lambda _: None):  # What is saved must be shown, even after Stop.
                Sieve().listed(results)
            news.put(results)
