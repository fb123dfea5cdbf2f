"""The replies to one question for as long as it stands, and the work on the next."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from game.analysis.find import race
from game.analysis.find.asking import SECONDS
from game.analysis.find.reply import GAVE_UP, Outcome, Reply, gave_up
from game.analysis.find.solver.query import Query
from game.editor.features.find import topics
from game.editor.features.find.scope import Scope
from game.editor.jobs import EXPECTED_ERRORS, Jobs, JobSlot, describe
from game.model.board import Board
from game.model.messages import Text


class Hunt:
    def __init__(self, scope: Scope, jobs: Jobs) -> None:
        self.scope = scope
        self.ghost: Board | None = None
        self.reply: Reply | None = None
        self.fault: Text | None = None
        self.outcome: Outcome | None = None
        """The one that the ghost is a placement of."""
        self.seconds = 0.0
        """Spent on the latest request."""
        self._job = JobSlot(jobs)
        self._allowed = SECONDS
        self._shown: tuple[Board, ...] = ()
        self._arrived: list[Reply] = []
        """Where the job in flight leaves its replies."""

    @property
    def is_busy(self) -> bool:
        return self._job.is_busy

    @property
    def has_given_up(self) -> bool:
        return bool(self.reply and self.reply.result == GAVE_UP and self.seconds >= self._allowed)

    @property
    def can_shrink(self) -> bool:
        return bool(self.ghost and not self.outcome and not (self.reply and self.reply.is_fewest))

    def find(self) -> None:
        """After giving up, it is allowed twice as long."""
        allowed = self._allowed = self._allowed * (2 if self.has_given_up else 1)
        self.ghost, self.outcome, self._shown, scope = None, None, (), self.scope
        if scope.topic is topics.PLACEMENT:
            self._start(lambda: [scope.placing().answer(allowed)])
        else:
            self._start(lambda: [race.answer(scope.query(), allowed)])

    def another(self) -> None:
        if self.outcome and self.ghost:
            placements = self.outcome.placements
            self.ghost = placements[(placements.index(self.ghost) + 1) % len(placements)]
        elif self.ghost:
            self._shown = shown = tuple(dict.fromkeys((*self._shown, self.ghost)))
            self._start(lambda: [race.answer(self._query(shown), self._allowed)])

    def fewer(self) -> None:
        if best := self.ghost:
            shown = tuple(board for board in self._shown if board is not best)
            self._start(lambda: race.fewer(self._query(shown), best, self._allowed))

    def preview(self, outcome: Outcome) -> None:
        if outcome is not self.outcome:
            self.outcome, self.ghost = outcome, outcome.placements[0]

    def stop(self) -> None:
        """The best answer so far stays."""
        self.tick()
        self._job.cancel()
        if not self.reply:
            self.reply = Reply(GAVE_UP, Text("Stopped. There may still be one"))

    def tick(self) -> bool:
        if self.is_busy:
            self.seconds = self._job.age
        has_news = bool(self._arrived)
        while self._arrived:
            self.reply = reply = self._arrived.pop(0)
            self.ghost = reply.board or self.ghost
            if reply.outcomes:
                self.preview(reply.outcomes[0])
        return has_news

    def _query(self, shown: tuple[Board, ...]) -> Query:
        return replace(self.scope.query(), shown=shown)

    def _start(self, replies: Callable[[], Iterable[Reply]]) -> None:
        arrived: list[Reply] = []
        self.reply, self.fault, self.seconds, self._arrived = None, None, 0, arrived

        def work() -> Text | None:
            try:
                for reply in replies():
                    arrived.append(reply)
            except EXPECTED_ERRORS as error:
                return describe(error)
            return None

        def done(fault: Text | None) -> None:
            self.fault, self.seconds = fault, self._job.age
            self.tick()
            if not (self.reply or fault):
                self.reply = Reply(GAVE_UP, gave_up(self._allowed))

        self._job.start(work, done)
