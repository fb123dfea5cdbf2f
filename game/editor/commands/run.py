"""Commands for running and the timeline."""

from functools import partial

from game.editor import actions
from game.editor.command import Command, preference, shown
from game.editor.editor import Editor
from game.editor.host import CoreView
from game.model.messages import Text


def _has_run(editor: Editor) -> object:
    document = editor.tab.document
    return (
        editor.tab.playback.running
        or editor.tab.playback.target
        or document.board.generation > document.last_edited.generation
    )


def _faster(editor: Editor) -> None:
    editor.tab.playback.pace = editor.tab.playback.pace.faster()


def _slower(editor: Editor) -> None:
    editor.tab.playback.pace = editor.tab.playback.pace.slower()


COMMANDS = [
    Command("play", Text("Run or pause"), "Space Enter", actions.toggle_running),
    Command("step", Text("Step on"), "N", partial(actions.step, generations=1), repeats=True),
    Command("back", Text("Step back"), "B", partial(actions.step, generations=-1), repeats=True),
    Command("faster", Text("Faster"), "+", _faster, words=Text("speed")),
    Command("slower", Text("Slower"), "-", _slower, words=Text("speed")),
    shown(CoreView.SPEED, Text("Type a speed…")),
    shown(CoreView.STEP_SIZE, Text("Generations in a step…"), words=Text("step size every skip")),
    Command(
        "reset",
        Text("Reset to the last edit"),
        "Ctrl+R",
        lambda e: e.tab.playback.reset(),
        _has_run,
    ),
    shown(CoreView.GO_TO, Text("Go to generation…"), "Ctrl+G"),
    Command(
        "stop-at",
        Text("Stop runs at a generation…"),
        "",
        lambda e: e.workspace.host.show(CoreView.STOP_AT),
        checked=lambda e: e.tab.playback.stop_at is not None,
    ),
    preference("pause-on-repeat", Text("Pause when the board repeats")),
]
