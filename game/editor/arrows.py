"""The way that each arrow key points, for the view, the cell cursor and the focus alike."""

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
