"""A circuit built in a real window, with no cell counted."""

import time

from tests import oracle
from tests.window.desktop import App, until, x_server
from tests.window.test_end_to_end import recovered

PARTS, FIRST_SIGNAL, FIRST_REFLECTOR = (165, 107), (120, 190), (120, 400)


def test_a_loop_of_four_snarks_with_a_glider_in_it_takes_eight_clicks(needs, tmp_path, home):
    needs("Xvfb", "xdotool")
    # Round numbers, near the corners of a diamond: the parts find the lanes themselves.
    corners = (750, 600), (950, 400), (750, 200), (550, 400)
    clicks = [PARTS, FIRST_SIGNAL, (650, 500), FIRST_REFLECTOR, *corners]

    with x_server() as display:
        app = App(display, tmp_path)
        try:
            for pixel in clicks:
                app.click(*pixel)
                time.sleep(0.4)  # As a hand would, while a pattern is read.
            (board,) = until(lambda: [b for b in recovered(home) if b.population == 5 + 4 * 52])
        finally:
            app.kill()

    # The glider leaves its place, and is back there after four turns, with all else unharmed.
    start = oracle.cells_of(board)
    period = next(n for n in range(8, 2000, 8) if oracle.cells_of(board.advance(n)) == start)
    assert period > 216
    assert oracle.run(start, period) == start
