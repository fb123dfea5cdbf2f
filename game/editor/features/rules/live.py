"""Keeping a tab's rule up with the file that it came from."""

import time
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from game.editor.document.document import Document
from game.editor.document.link import disk_stamp
from game.editor.document.timeline import Take
from game.editor.editor import Editor
from game.editor.feature import Feature
from game.editor.host import Choice
from game.editor.jobs import EXPECTED_ERRORS, JobSlot, describe
from game.editor.tab import Tab
from game.model import monitor
from game.model.board import Board
from game.model.messages import Text
from game.model.rules.family import Family
from game.model.rules.rule import Rule

POLL_SECONDS = 0.25


@dataclass
class Tie:
    """A tab's tie to a rule file."""

    path: Path | None
    """None for a rule that no folder has, such as one carried in a pattern."""
    texts: set[str]
    """All that the file has said, since undo can bring any of them back."""
    stamps: object = field(init=False)
    """Of the files as they were last read."""
    glimpsed: object = field(init=False)
    fault: Text | None = None

    def __post_init__(self) -> None:
        self.stamps = self.glimpsed = self._stamps_now()

    def has_changed(self) -> bool:
        """Only once it has been the same for two looks, since editors write in steps."""
        before, self.glimpsed = self.glimpsed, self._stamps_now()
        return self.stamps != self.glimpsed == before

    def _stamps_now(self) -> object:
        from game.model.rules.tables.folders import parts_of

        return self.path and [disk_stamp(part) for part in parts_of(self.path)]


class LiveRules(Feature):
    def __init__(self, editor: Editor) -> None:
        self._workspace = editor.workspace
        self._ties: WeakKeyDictionary[Tab, Tie] = WeakKeyDictionary()
        self._job = JobSlot(editor.workspace.jobs)
        self._due = 0.0

    def tie_of(self, tab: Tab) -> Tie | None:
        """A tab is tied to the first file that says just what its rule does."""
        family = tab.board.rule.family
        if not family.text:
            return None
        if tab not in self._ties or family.text not in self._ties[tab].texts:
            from game.model.rules.tables.folders import source_of

            return self.tie(tab, source_of(family, tab.path and tab.path.parent), family)
        return self._ties[tab]

    def tie(self, tab: Tab, path: Path | None, family: Family) -> Tie:
        self._ties[tab] = Tie(path, {family.text})
        return self._ties[tab]

    def tick(self) -> bool:
        tab, now = self._workspace.tab, time.perf_counter()
        tie = self.tie_of(tab)
        if now < self._due or self._job.is_busy:
            return False
        self._due = now + POLL_SECONDS
        for other in self._workspace.tabs:  # Before their files change, which is too late.
            self.tie_of(other)
        if not (tie and tie.has_changed()):
            return False
        tie.stamps = tie.glimpsed
        self.reload(tab, tie)
        return True

    def status(self) -> Text | None:
        """A toast may have gone by the time the user is back from their editor."""
        tie = self.tie_of(self._workspace.tab)
        return tie.fault if tie else None

    def reload(self, tab: Tab, tie: Tie) -> None:
        from game.model.rules.tables.folders import read_file

        path = tie.path

        def work() -> Family | Text | None:
            try:
                return read_file(path) if path else None
            except EXPECTED_ERRORS as error:
                return describe(error)

        def done(found: Family | Text | None) -> None:
            tie.fault = found if isinstance(found, Text) else None
            family = tab.board.rule.family
            if isinstance(found, Text):
                tab.toasts.drop_news()
                tab.warn(Text("The rule stays as it was. {fault}", fault=found))
            elif found and family.text in tie.texts and found.text != family.text:
                tie.texts.add(found.text)
                _change_rule(tab, found)

        self._job.start(work, done, Text("Reading the rule"), hurry=0.02)

    def paste(self, text: str) -> bool:
        if "@RULE" not in text:
            return False
        from game.editor.features.rules.pasting import remember

        return remember(self._workspace, text)


def _change_rule(tab: Tab, family: Family) -> None:
    drawn_at = tab.document.last_edited.generation
    is_stale = drawn_at != tab.board.generation and family != tab.board.rule.family
    again = partial(tab.playback.go_to, drawn_at, Text("Reset"))
    tab.edit(Text("Reload the rule"), partial(_under, family))
    offer = Choice(Text("Back to the drawing"), again) if is_stale else None
    tab.toasts.say(Text("{rule} was reloaded", rule=family.spelling), offer)


def _under(family: Family, document: Document) -> Document:
    """Its past too, so that going back tries the drawing under the new rule."""
    old, timeline = document.board.rule.family.text, document.timeline

    def changed(board: Board) -> Board:
        is_stale = board.rule.family.text == old
        return board.with_rule(Rule.of(family, board.rule.edges)) if is_stale else board

    with monitor.listening(lambda _: None):
        takes = tuple(Take(changed(take.start)) for take in timeline.takes)
    board, past = changed(document.board), replace(timeline, takes=takes)
    if board.rule == document.board.rule:  # Only its looks have changed, so the run still holds.
        return replace(document, board=board, timeline=past, lifted=None)
    return replace(document, timeline=past).edited(board)
