"""From a board and a viewport to pixels, with no window needed."""
