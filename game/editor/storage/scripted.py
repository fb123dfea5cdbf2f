"""Showing a board as its viewer script asks."""

import math
from dataclasses import replace

from game.editor.running.speed import Speed
from game.editor.tab import Tab
from game.formats.extras import viewer
from game.model.geometry import Rect

_MOST_HALVINGS = 5
"""LifeViewer goes no further out."""


def follow_script(tab: Tab) -> None:
    """For a tab that has just been opened, and so is fitted."""
    offset, zoom, speed, step_size = viewer.view_of(tab.board)
    if speed:
        tab.playback.speed, tab.playback.step_size = Speed(speed), step_size
    if not (offset or zoom):
        return
    view, area = tab.view, tab.board.extent or Rect(0, 0, 0, 0)
    if zoom and (pixels := zoom * view.density) >= 1:
        view = replace(view, zoom=view.zoom_for(zoom))
    elif zoom:
        view = replace(view, zoom=max(round(math.log2(pixels)), -_MOST_HALVINGS))
    tab.view = view.centred(area.moved(*map(round, offset or (0, 0))))
