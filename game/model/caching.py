"""A cached property that is safe to fork around."""

from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:
    import functools

    class cached_property(functools.cached_property):
        """Python 3.11's holds a lock, which a forked child may inherit held. This holds none.

        Two threads may both work the value out, and then the later one is kept.
        """

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value
