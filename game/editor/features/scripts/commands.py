"""Commands that run scripts."""

from pathlib import Path

from game.editor.command import Command, Manifest, Section
from game.editor.features.scripts.runner import Scripts, available
from game.model.messages import Text

_COMMANDS = [
    Command("script", Text("Run a script…"), "", lambda e: e.feature(Scripts).choose()),
    Command(
        "script-again",
        Text("Run the last script again"),
        "F9",
        lambda e: e.feature(Scripts).run_again(),
        lambda e: e.feature(Scripts).last,
    ),
]


def listed(section: Section) -> list[Command]:
    """One for each script that is in the folders now."""
    return [_running(path) for path in available()] if section is Section.SCRIPTS else []


def _running(script: Path) -> Command:
    name = script.name
    return Command(
        f"script:{name}", Text.verbatim(name), "", lambda e: e.feature(Scripts).run(script)
    )


MANIFEST = Manifest({Section.SCRIPTS: _COMMANDS}, found=listed)
