"""Declaring kernels and calling them."""

import struct
from collections.abc import Callable
from typing import Any

from game.model.native.arguments import Layout, signature_of, words_of
from game.model.native.routines import FAILED, Inline, Parameters, Result, Routine
from game.model.native.units import unit_of


class Kernel(Routine[Parameters, Result]):
    """A function that Python calls, by position, and that runs without the GIL.

    Its annotations give its types: see `arguments`. It allocates nothing and checks no index.
    """

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        super().__init__(function)
        self.name = function.__name__
        self.unit = unit_of(function.__module__)
        self.unit.kernels[self.name] = self

    def __call__(self, *arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
        return self.bound()(*arguments, **named)

    def bound(self, *first: Any) -> Callable[..., Result]:
        """With its first arguments checked and packed once, for calls in a loop."""
        return _Call(self, first)

    def is_ready(self) -> bool:
        """Whether a call would run at once. If it has to be built first, this starts that."""
        return self.unit.is_ready()


kernel, routine, inline = Kernel, Routine, Inline


class _Call:
    def __init__(self, kernel: Kernel[..., Any], first: tuple[Any, ...]) -> None:
        parameters, self._result = signature_of(kernel.__wrapped__)
        self._name, self._rest = kernel.name, parameters[len(first) :]
        self._first = first  # Only their addresses are packed, so the arrays must be kept.
        self._packed = _packed(parameters[: len(first)], first)
        self._entrance = kernel.unit.load()[kernel.name]

    def __call__(self, *rest: Any) -> Any:
        result = self._entrance(self._packed + _packed(self._rest, rest))
        if result == FAILED:
            raise RuntimeError(f"the kernel {self._name} raised an exception")
        if self._result is None:
            return None
        return bool(result) if self._result.is_bool else result


def _packed(layouts: tuple[Layout, ...], values: tuple[Any, ...]) -> bytes:
    words = words_of(layouts, values)
    return struct.pack(f"{len(words)}q", *words)
