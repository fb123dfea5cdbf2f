"""From a rule as it is written to its family, trying each notation in turn."""

import re
from functools import lru_cache

from game.model.messages import PatternError, Text, excerpt
from game.model.rules import generations, names, notation
from game.model.rules.family import Family
from game.model.rules.history import History, Super
from game.model.rules.lifelike import LifeLike
from game.model.rules.ranged import notation as ranged

_MARKED = re.compile("(.*)(history|super)", re.IGNORECASE)


@lru_cache(maxsize=64)
def read(text: str) -> Family | None:
    """A rule without edges or spaces. None means that it may be the name of a rule file."""
    family = _marked(text) or _unmarked(text)
    if not family and text.startswith("MAP"):
        raise PatternError(
            Text("rule {rule} needs 86, 22 or 6 base64 digits after MAP", rule=excerpt(text))
        )
    return family


def _marked(text: str) -> Family | None:
    match = _MARKED.fullmatch(text)
    if not match or not (base := _unmarked(match[1] or "Life", many_states=True)):
        return None
    return (History if match[2].lower() == "history" else Super).over(base)


def _unmarked(text: str, many_states: bool = False) -> Family | None:
    if found := notation.read(text, many_states):
        return LifeLike(*found)
    if spelling := names.spelling_of(text):
        return _unmarked(spelling)
    return generations.read(text) or ranged.read(text)
