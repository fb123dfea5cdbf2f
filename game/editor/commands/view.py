"""Commands for the view and the interface."""

from functools import partial

from game.editor import actions
from game.editor.arrows import ARROWS
from game.editor.command import Command, preference, shown, switch
from game.editor.editor import Editor
from game.editor.host import CoreView
from game.model.messages import Text
from game.render.themes import THEMES, Theme


def _theme(theme: Theme) -> Command:
    return Command(
        f"theme-{theme.name}",
        Text("Theme: {name}", name=theme.label),
        "",
        lambda e: e.workspace.settings.change(theme=theme.name),
        checked=lambda e: e.workspace.settings.now.theme == theme.name,
    )


def _arrow(key: str, label: Text) -> Command:
    dx, dy = ARROWS[key]
    return Command(key.lower(), label, key, partial(actions.arrow, dx=dx, dy=dy), repeats=True)


def _other_language(editor: Editor) -> None:
    workspace = editor.workspace
    workspace.language = "zh" if workspace.language == "en" else "en"
    workspace.settings.change(language=workspace.language)


COMMANDS = [
    Command("zoom-in", Text("Zoom in"), "]", partial(actions.zoom, steps=1), repeats=True),
    Command("zoom-out", Text("Zoom out"), "[", partial(actions.zoom, steps=-1), repeats=True),
    Command("fit", Text("Fit the pattern"), "F", lambda e: e.tab.fit()),
    _arrow("Left", Text("Pan or nudge left")),
    _arrow("Right", Text("Pan or nudge right")),
    _arrow("Up", Text("Pan or nudge up")),
    _arrow("Down", Text("Pan or nudge down")),
    preference("grid", Text("Grid"), "G"),
    Command(
        "follow",
        Text("Follow the pattern"),
        "T",
        lambda e: e.tab.playback.toggle_follow(),
        checked=lambda e: e.tab.playback.follow,
    ),
    switch(
        "full-screen",
        Text("Full screen"),
        "F11",
        lambda e: e,
        "is_full_screen",
        Text("fullscreen projector present"),
    ),
    *map(_theme, THEMES.values()),
    shown(CoreView.LARGER, Text("Larger interface"), "Ctrl++", words=Text("text font size")),
    shown(CoreView.SMALLER, Text("Smaller interface"), "Ctrl+-", words=Text("text font size")),
    Command(
        "language", Text("中文 (Chinese)"), "", _other_language, words=Text("language English")
    ),
]
