"""One folder for each feature. Its `commands.py` has the `MANIFEST` that the editor finds."""

from pkgutil import iter_modules

NAMES = [folder.name for folder in iter_modules(__path__)]
