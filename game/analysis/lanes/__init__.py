"""Where gliders and Herschels go on a board of Life, and how a part fits in their way."""
