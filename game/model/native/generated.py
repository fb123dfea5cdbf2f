"""Machine code that is written for the occasion, such as one rule's stepper, and then cached."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.model.native import llvm
from game.model.native.cache import CodeFile
from game.model.native.fingerprint import fingerprint


class Generated(NamedTuple):
    address: int
    """For kernels to `call`."""
    owner: llvm.Code
    """The code lives as long as this does."""


def generated(emit: Callable[..., Any], *arguments: object) -> Generated:
    """The function that `emit(module, *arguments)` adds to an llvmlite module as "step"."""
    file = CodeFile(f"{emit.__module__}.{emit.__name__}", fingerprint(emit, arguments))
    if not (object_code := file.read()):
        object_code = llvm.assembled(lambda module: emit(module, *arguments))
        file.write(object_code)
    code = llvm.Code(object_code, ["step"])
    return Generated(code.addresses["step"], code)
