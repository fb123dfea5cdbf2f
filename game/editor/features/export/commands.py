"""Commands that export."""

from game.editor.command import Command, Manifest, Section, shown
from game.editor.features.export.exporting import Exporting, ExportView
from game.model.messages import Text
from game.render.export.kinds import ExportKind


def _graph_as(extension: str) -> Command:
    return Command(
        extension[1:].upper(),
        Text("Export the graph as {kind}", kind=extension[1:].upper()),
        "",
        lambda e: e.feature(Exporting).export(ExportKind.GRAPH, e.workspace.language, extension),
    )


MANIFEST = Manifest(
    {
        Section.FILE: [
            shown(
                ExportView.DIALOG,
                Text("Export…"),
                "Ctrl+E",
                words=Text("print picture image animation png gif html web page"),
            ),
            Command(
                "export-graph",
                Text("Export the population graph…"),
                "",
                lambda e: e.feature(Exporting).show_graph(),
            ),
        ],
        Section.GRAPH: list(map(_graph_as, ExportKind.GRAPH.extensions)),
    }
)
