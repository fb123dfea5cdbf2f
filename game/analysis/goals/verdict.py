"""Whether an answer meets a goal, and the wording of why."""

from typing import NamedTuple

from game.analysis.goals.goal import Span
from game.model.messages import PatternError, Text


class Verdict(NamedTuple):
    met: bool
    reason: Text
    decided: bool = True

    @classmethod
    def undecided(cls, cause: Text) -> "Verdict":
        return cls(False, Text("It could not be decided: {cause}", cause=cause), decided=False)

    @classmethod
    def refusing(cls, error: PatternError) -> "Verdict":
        """For an answer or a goal that cannot be read."""
        error.source = None
        return cls(False, Text("It cannot be marked: {cause}", cause=error.text))


def missed(fact: Text, span: Span, number: int) -> Text:
    limits = span.limits()
    return wanting(fact, limits[0] if number < span.least else limits[-1])


def wanting(fact: Text, wanted: Text) -> Text:
    return Text("{fact}. Wanted: {wanted}", fact=fact, wanted=wanted)
