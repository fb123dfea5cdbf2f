"""What a file says besides its cells and description. A board carries these among its `tags`."""

from game.formats.draft import UNKNOWN, Tags
from game.model.geometry import Point


def moved(tags: Tags, shift: Point, with_labels: bool = True) -> Tags:
    """To go with cells that have been moved."""
    from game.formats.extras import labels, unknown

    if with_labels:
        tags = labels.rewritten(tags, lambda label: label.moved(*shift))
    return tuple(
        (tag, unknown.moved(text, *shift) if tag == UNKNOWN else text) for tag, text in tags
    )
