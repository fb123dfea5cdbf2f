"""Hypothesis strategies for cells, rules and edges."""

import base64
import random

from hypothesis import strategies as st

LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]

# Sizes and places that fall on and around tile borders.
sides = st.sampled_from([1, 2, 3, 5, 8, 30, 63, 64, 65, 127, 128, 129, 130])
places = st.sampled_from([0, -1, -7, 57, -64, -70, 121, 10**6, -(10**12)])


def scattered(seed, left, top, width, height, count):
    rng = random.Random(seed)
    return {(left + rng.randrange(width), top + rng.randrange(height)) for _ in range(count)}


@st.composite
def patches(draw, most=3):
    """A few small soups, anywhere."""
    corners = draw(st.lists(st.tuples(places, places), max_size=most))
    seed = draw(st.integers(0, 1000))
    return set().union(*(scattered(seed + x, x, y, 14, 14, 80) for x, y in corners))


def soup_for(seed, width, height):
    """Cells all over a board, and thick along its borders."""
    width, height = width or 40, height or 40
    left, top = -(width // 2), -(height // 2)
    band_x, band_y = min(width, 4), min(height, 4)
    areas = [(left, top, width, height)]
    areas += [(x, top, band_x, height) for x in (left, left + width - band_x)]
    areas += [(left, y, width, band_y) for y in (top, top + height - band_y)]
    return set().union(*(scattered(seed, *area, 2 * max(area[2:])) for area in areas))


@st.composite
def rules(draw):
    rng = random.Random(draw(st.integers(0, 10**6)))

    def counts(most, lettered=False):
        chosen = [count for count in range(most + 1) if rng.random() < 0.4]
        return "".join(f"{count}{letters(count) if lettered else ''}" for count in chosen)

    def letters(count):
        some = "".join(letter for letter in LETTERS[count] if rng.random() < 0.4)
        return rng.choice(["", "-"]) + some if some else ""

    kind = draw(st.sampled_from(["life", "totalistic", "isotropic", "H", "V", "map"]))
    if kind == "map":
        return "MAP" + base64.b64encode(rng.randbytes(rng.choice([64, 16, 4]))).decode().rstrip("=")
    most, suffix = {"H": (6, "H"), "V": (4, "V")}.get(kind, (8, ""))
    spelled = f"B{counts(most, kind == 'isotropic')}/S{counts(most, kind == 'isotropic')}{suffix}"
    return "B3/S23" if kind == "life" else spelled


@st.composite
def edges(draw):
    width, height, shift = draw(sides), draw(sides), draw(st.integers(-5, 5))
    return draw(
        st.sampled_from(
            [
                "",
                f":P{width},{height}",
                f":P0,{height}",
                f":T{width},{height}",
                f":T0,{height}",
                f":T{width},0",
                f":T{width}{shift:+},{height}",
                f":T{width},{height}{shift:+}",
                f":K{width}*,{height}",
                f":K{width},{height}*",
                f":K{width}*+1,{height}",
                f":K{width},{height}*+1",
                f":C{width},{height}",
                f":S{width}",
            ]
        )
    )
