"""The command that opens the Search panel."""

from game.editor.command import Manifest, Section, shown
from game.editor.features.search.soup_search import SearchView
from game.model.messages import Text

MANIFEST = Manifest({Section.TEACH: [shown(SearchView.DIALOG, Text("Soup search…"))]})
