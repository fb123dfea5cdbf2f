"""What each feature shows, as the `FACE` of a folder with the feature's own name."""

from importlib import import_module
from pkgutil import iter_modules

from game.ui.face import Face

FACES: list[Face] = [
    import_module(f"{__name__}.{folder.name}").FACE for folder in iter_modules(__path__)
]
