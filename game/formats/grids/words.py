"""The lines around a grid or a list: its title, its rule and its comments."""

import re
from collections.abc import Iterable

from game.formats.draft import HASH_LINE, Draft, is_rule_line
from game.model import monitor
from game.model.messages import PatternError, Text, excerpt

COMMENT = re.compile(r"\s*+(?:[#!%]|//)(.*)")
MOST_LINES = 1000
"""With so many more lines of words than of cells, a text is no pattern, and need not be read on."""
_RULE = re.compile(r"\W{0,9}(?:rule|规则)\W{0,3}[=:,\N{FULLWIDTH COLON}]\s*(\S+)", re.IGNORECASE)
_NAME = re.compile(r"\s*(?:name|title)\s*[=:]\s*(.*)", re.IGNORECASE)


def keep(draft: Draft, lines: Iterable[str]) -> None:
    """The first that is no comment is the name."""
    for line in lines:
        monitor.report(0)
        words = line.strip().strip(",;\t").removeprefix('"').removesuffix('"')
        tagged, comment = HASH_LINE.match(line), COMMENT.match(words)
        if rule := _RULE.match(words):
            _take_rule(draft, rule[1])
        elif tagged and is_rule_line(tagged[1], tagged[2]):
            _take_rule(draft, tagged[2])
        elif not re.search(r"\w", words) or re.fullmatch("sep=.?", words):
            continue
        elif name := _NAME.match(comment[1] if comment else words):
            draft.note("N", name[1])
        elif tagged:
            draft.note(tagged[1], tagged[2].rstrip(",;\t"))
        elif comment:
            draft.note("C", comment[1])
        else:
            draft.note("C" if draft.comments or re.search(r"=|:\s*\d", words) else "N", words)


def say_passed_over(line: str) -> None:
    """For one that may be cells with a slip in them."""
    monitor.notify(
        Text("“{text}” was read as words, not as cells", text=excerpt(" ".join(line.split())))
    )


def _take_rule(draft: Draft, spelling: str) -> None:
    """Each program has its own names for rules, and the cells are worth having without."""
    try:
        draft.rule, draft.names_rule = draft.find_rule(spelling), True
    except PatternError as error:
        monitor.notify(error.cause)
        draft.note("C", spelling)
