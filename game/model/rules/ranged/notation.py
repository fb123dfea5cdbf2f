"""The three ways to write a wide-range rule: Larger than Life, Evans's numbers, and HROT."""

import re

from game.model.messages import PatternError, Text, excerpt
from game.model.rules import notation
from game.model.rules.family import Family
from game.model.rules.generations import Generations, empty_space_lives, require_states
from game.model.rules.lifelike import LifeLike
from game.model.rules.ranged import Ranged, shapes
from game.model.rules.reasons import Spans

_NUMBER = r"\d{1,10}"
_SPAN = rf"{_NUMBER}(?:(?:-|\.\.){_NUMBER})?"
_SPANS = rf"(?:{_SPAN}(?:,{_SPAN})*)?"
_RULE = re.compile(
    rf"R(?P<range>{_NUMBER}),C(?P<states>{_NUMBER})(?:,M(?P<middle>[01]))?"
    rf",S(?P<survivals>{_SPANS}),B(?P<births>{_SPANS})(?:,N(?P<shape>.+)|,)?",
    re.ASCII,
)
_EVANS = re.compile(",".join([f"({_NUMBER})"] * 5), re.ASCII)
_NEAREST = {"M": "", "N": "V", "H": "H"}
"""The neighbourhoods that at range 1 are those of Life-like rules, and their suffixes."""


def read(text: str) -> Family | None:
    """A rule of range 1 is given as Life-like or Generations where it can be."""
    written = text.upper()
    if evans := _EVANS.fullmatch(written):
        written = evans.expand(r"R\1,C0,M1,S\4..\5,B\2..\3,NM")
    if not re.match(r"R\d+,", written):
        return None
    match = _RULE.fullmatch(written)
    if not match:
        raise PatternError(
            Text(
                "rule {rule} is not written like R5,C0,M1,S34..58,B34..45,NM or R2,C0,S5-9,B7,NN",
                rule=excerpt(text),
            )
        )
    states = max(int(match["states"]), 2)
    require_states(states, text)
    try:
        family = _family(match, states)
    except PatternError as error:
        raise PatternError(
            Text("rule {rule} cannot be: {fault}", rule=excerpt(text), fault=error.cause)
        ) from None
    if states > 2 and family.background(1):
        raise empty_space_lives(text)
    suffix = _NEAREST.get(match["shape"] or "M")
    if family.reach == 1 and suffix is not None:
        return Generations.over(_lifelike(family, suffix), states, text)
    return family


def _family(match: re.Match[str], states: int) -> Ranged:
    code, radius = match["shape"] or "M", int(match["range"])
    weights, is_hexagonal, is_triangular, state_weights = shapes.read(code, radius)
    if match["middle"] == "1" and not code.startswith("W"):
        weights[len(weights) // 2, len(weights) // 2] += 1
    weights.flags.writeable = False
    if state_weights and len(state_weights) != states:
        raise PatternError(Text("it needs a weight for each of {count} states", count=states))
    state_weights = state_weights or tuple(int(state == 1) for state in range(states))
    most = int(weights.clip(0).sum()) * max(state_weights)
    if match["middle"] == "1" and code.startswith("W"):
        most += 1  # Golly allows it, though no count gets there.
    survivals, births = (_spans(match[part], most) for part in ("survivals", "births"))

    spelling = f"R{radius},C{states if states > 2 else 0}"
    if match["middle"] and len(survivals) == len(births) == 1:
        (s_first, s_last), (b_first, b_last) = *survivals, *births
        spelling += f",M{match['middle']},S{s_first}..{s_last},B{b_first}..{b_last},N{code}"
    else:
        own = int(match["middle"] == "1" and not code.startswith("W"))
        spelling += f",S{_spell(survivals, own)},B{_spell(births, 0)}"
        spelling += "" if code == "M" else f",N{code}"
    return Ranged(
        spelling, states, births, survivals, weights, state_weights, is_hexagonal, is_triangular
    )


def _spans(text: str, most: int) -> Spans:
    spans: list[tuple[int, int]] = []
    given = re.findall(r"(\d+)(?:[-.]+(\d+))?", text)
    for first, last in sorted((int(first), int(last or first)) for first, last in given):
        if first > last:
            raise PatternError(Text("{first} to {last} is backwards", first=first, last=last))
        if last > most:
            raise PatternError(Text("no count is above {most:,}", most=most))
        if spans and first <= spans[-1][1] + 1:
            first, earlier_last = spans.pop()
            last = max(last, earlier_last)
        spans.append((first, last))
    return tuple(spans)


def _spell(spans: Spans, less: int) -> str:
    shifted = [(max(first - less, 0), last - less) for first, last in spans if last >= less]
    return ",".join(f"{first}-{last}" if first < last else f"{first}" for first, last in shifted)


def _lifelike(family: Ranged, suffix: str) -> LifeLike:
    counts, own = range(len(family.neighbourhood) + 1), int(family.weights[1, 1])
    births, survivals = (
        "".join(str(count) for count in counts if family.lives(state, count + own * state))
        for state in (0, 1)
    )
    return LifeLike(*notation.from_counts(births, survivals, suffix))
