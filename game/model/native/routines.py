"""The functions that kernels are made of, and how machine code is entered and left."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Generic, ParamSpec, TypeVar

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

ENTRANCE = "enter_{}"
"""The symbol by which Python calls a kernel."""
FAILED = -(1 << 63) + 1
"""What machine code returns in place of raising."""


class Routine(Generic[Parameters, Result]):
    """A function for kernels to call. It keeps a body of its own in the machine code."""

    __wrapped__: Callable[Parameters, Result]

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        update_wrapper(self, function)

    def __call__(self, *arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
        return self.__wrapped__(*arguments, **named)


class Inline(Routine[Parameters, Result]):
    """A function that is compiled into each kernel that calls it."""
