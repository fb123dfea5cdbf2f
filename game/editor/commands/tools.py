"""Commands for the mouse's tools."""

from game.editor.command import Command
from game.editor.host import CoreView
from game.editor.tools.pointer import Tool
from game.model.messages import Text


def _tool(tool: Tool, label: Text, keys: str, words: Text | None = None) -> Command:
    return Command(
        tool.name.lower(),
        label,
        keys,
        lambda e: e.pointer.choose(tool),
        checked=lambda e: e.pointer.tool is tool,
        words=words,
    )


def _state(state: int) -> Command:
    return Command(
        f"state-{state}",
        Text("State {number}", number=state),
        str(state),
        lambda e: e.pointer.choose_state(state),
        lambda e: e.tab.board.rule.states > max(state, 2),
    )


COMMANDS = [
    _tool(Tool.DRAW, Text("Draw"), "Q F2"),
    _tool(Tool.ERASER, Text("Eraser"), "W F3", Text("erase rubber")),
    Command(
        "shapes",
        Text("Shapes…"),
        "",
        lambda e: e.workspace.host.show(CoreView.SHAPES),
        checked=lambda e: (
            e.pointer.mirror or e.pointer.tool in (Tool.LINE, Tool.RECTANGLE, Tool.FILL)
        ),
    ),
    _tool(Tool.LINE, Text("Line"), "J F6"),
    _tool(Tool.RECTANGLE, Text("Rectangle"), "U F7"),
    _tool(Tool.FILL, Text("Fill an enclosed area"), "K F8"),
    _tool(Tool.SELECT, Text("Select"), "V F4"),
    _tool(Tool.PAN, Text("Pan"), "Z F5"),
    Command(
        "cell-cursor",
        Text("Draw with the keyboard"),
        "Shift+K",
        lambda e: e.cursor.toggle(),
        checked=lambda e: e.cursor.cell,
        words=Text("cell cursor arrows"),
    ),
    Command(
        "mirror",
        Text("Mirror drawing: 2-fold, 4-fold, off"),
        "M",
        lambda e: e.pointer.cycle_mirror(),
        checked=lambda e: e.pointer.mirror,
    ),
]

BY_DIGIT = {str(state): _state(state) for state in range(10)}
"""Left out of the menu and the help, where one line of MOUSE stands for them all."""

MOUSE = [
    (Text("Click, drag"), Text("Toggle a cell, paint")),
    (Text("Right-drag"), Text("Erase")),
    (Text("Shift-drag"), Text("Select")),
    (Text("Shift-click"), Text("Select an object")),
    (Text("Alt-click, 0 to 9"), Text("Choose the state to draw")),
    (Text("Middle-drag"), Text("Pan")),
    (Text("Shift-wheel"), Text("Pan")),
    (Text("Wheel"), Text("Zoom at the pointer")),
]
