"""What a feature adds to the window. Here it picks out of the editor what its panels show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from pygame import Rect

from game.editor.editor import Editor
from game.editor.host import View
from game.ui.dialogs.dialog import Dialog
from game.ui.kit.painter import Painter
from game.ui.kit.panel import Panel
from game.ui.kit.style import Style
from game.ui.panels.cards.card import CardPlan

OpenDialog = Callable[[Editor, Style, Rect], Dialog]


@dataclass(frozen=True)
class Face:
    dialogs: Mapping[View, OpenDialog] = field(default_factory=dict)
    card: Callable[[Editor, Style], CardPlan | None] = lambda *_: None
    """One that floats over the board."""
    strip: Callable[[Editor, Style, int], CardPlan | None] = lambda *_: None
    """One that lies above the board, given its width."""
    floating: Callable[[Editor, Style, Rect, Sequence[Rect]], Panel | None] = lambda *_: None
    """One that finds its own place, given those of the board and the other panels."""
    draw: Callable[[Editor, Painter], None] = lambda *_: None
    """On the board itself, where the view's pixels are the painter's."""
