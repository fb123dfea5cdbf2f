"""Commands for understanding a board."""

from game.editor import actions
from game.editor.command import Command, has_cells, preference, switch
from game.editor.editor import Editor
from game.model.messages import Text


def _has_marks(editor: Editor) -> object:
    return editor.tab.board.rule.family.has_marks


COMMANDS = [
    switch(
        "explain",
        Text("Explain why cells live and die"),
        "E",
        lambda e: e.overlays,
        "explaining",
    ),
    switch(
        "counts",
        Text("Write each cell's number of neighbours"),
        "Shift+E",
        lambda e: e.overlays,
        "counting",
    ),
    switch("look-ahead", Text("Look ahead"), "A", lambda e: e.overlays, "looking_ahead"),
    Command(
        "identify",
        Text("Identify the pattern"),
        "I",
        lambda e: e.tab.findings.identify(),
        has_cells,
    ),
    Command(
        "census",
        Text("Census: count the objects"),
        "C",
        lambda e: e.tab.findings.census(),
        has_cells,
    ),
    switch("graph", Text("Population graph"), "P", lambda e: e, "shows_graph"),
    Command(
        "history",
        Text("History: mark where cells have been"),
        "H",
        actions.toggle_history,
        checked=_has_marks,
    ),
    Command(
        "clear-envelope", Text("Clear the envelope"), "Shift+H", actions.clear_envelope, _has_marks
    ),
    preference("ages", Text("Colour cells by age")),
]
