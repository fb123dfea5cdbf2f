"""Running a script on the board in view."""

from pathlib import Path

from game.editor.host import Wanted
from game.editor.insight.findings import Printout
from game.editor.jobs import JobSlot
from game.editor.workspace import Workspace
from game.model.board import Board
from game.model.messages import PatternError, Text
from game.resources import ASSETS, data_folder


def available() -> list[Path]:
    """The user's own, then the examples that none of those replaces."""
    found: dict[str, Path] = {}
    for folder in data_folder() / "scripts", ASSETS / "scripts":
        for path in sorted(folder.glob("[!._]*.[pP][yY]")):
            found.setdefault(path.name, path)
    return list(found.values())


class Scripts:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.last: Path | None = None
        self._job = JobSlot(workspace.jobs)

    def choose(self) -> None:
        self._workspace.host.locate(Wanted(Text("Run a script"), self.run, (".py",)))

    def run_again(self) -> None:
        if self.last:
            self.run(self.last)

    def run(self, script: Path) -> None:
        """Its board becomes one step to undo. One script runs at a time."""
        tab, self.last = self._workspace.tab, script
        tab.stop()
        before, printout = tab.document, Printout(script.name)
        label = Text("Script {name}", name=script.name)

        def work() -> Board | PatternError:
            from game.editor.scripts import process

            outcome = process.run(script, before.board, before.selection, printout.hear)
            return before.board if outcome == before.board else outcome

        def done(outcome: Board | PatternError) -> None:
            if isinstance(outcome, PatternError):
                printout.error = outcome.text
                tab.findings.show(printout)
            elif outcome is before.board:
                tab.say(Text("{name} left the board as it was", name=script.name))
            else:
                if tab.document.edition != before.edition:
                    tab.warn(
                        Text("The script replaced edits made while it ran. Undo brings them back.")
                    )
                tab.stop()
                tab.commit(label, tab.document.edited(outcome))

        tab.findings.show(printout)
        # Not the tab's own job, so that Esc stops it from any tab, even once this one is closed.
        self._job.start(work, done, label)
