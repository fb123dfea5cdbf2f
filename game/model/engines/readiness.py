"""Getting the compiled engines ready, without making anyone wait who need not."""

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.model.native.kernels import Library

_loader: threading.Thread | None = None
_is_ready = False


def is_ready() -> bool:
    return _is_ready


def is_built() -> bool:
    """Whether `load` would take a moment rather than seconds. Asking never waits for a thread."""
    return not (_loader and _loader.is_alive()) and _are_built()


def _are_built() -> bool:
    return all(library.is_built for library in _libraries())


def load() -> None:
    """Return once the engines can run, compiling them if they are not in the cache."""
    global _is_ready
    if not _is_ready:
        for library in _libraries():
            if not library.is_built:
                library.build_in_background()
        for library in _libraries():
            library.load()
        _is_ready = True


def load_in_background() -> None:
    global _loader
    if _loader is None and not _is_ready:
        _loader = threading.Thread(target=_load_if_it_builds, name="compiler", daemon=True)
        _loader.start()


def _load_if_it_builds() -> None:
    """One at a time, which leaves a core for the window."""
    for library in _libraries():
        library.wait_until_built()
    if _are_built():
        load()
        # Few rules need these, so nobody waits for them until one does.
        from game.model.engines.ranged import range_kernels

        range_kernels.run.library.wait_until_built()


def _libraries() -> list["Library"]:
    from game.model.engines.hashlife import hash_kernels
    from game.model.engines.tiles import tile_kernels

    return [tile_kernels.run.library, hash_kernels.evolve.library]
