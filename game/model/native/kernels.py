"""Declaring kernels and calling them. The kernels of one module are built and loaded together."""

import ctypes
import os
import struct
import sys
import threading
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

from game.model import monitor
from game.model.native import llvm
from game.model.native.arguments import Layout, signature_of, words_of
from game.model.native.cache import Entry
from game.model.native.fingerprint import fingerprint

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p)
FAILED = -(1 << 63) + 1
"""What machine code returns in place of raising."""

_libraries: dict[str, "Library"] = {}


class Routine(Generic[Parameters, Result]):
    """A function for kernels to call. It keeps a body of its own in the machine code."""

    __wrapped__: Callable[Parameters, Result]

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        update_wrapper(self, function)

    def __call__(self, *arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
        return self.__wrapped__(*arguments, **named)


class Inline(Routine[Parameters, Result]):
    """A function that is compiled into each kernel that calls it."""


class Kernel(Routine[Parameters, Result]):
    """A function that Python calls, by position, and that runs without the GIL.

    Its annotations give its types: see `arguments`. It allocates nothing and checks no index.
    """

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        super().__init__(function)
        self.name = function.__name__
        self.library = library_of(function.__module__)
        self.library.kernels[self.name] = self

    def __call__(self, *arguments: Parameters.args, **named: Parameters.kwargs) -> Result:
        return self.bound()(*arguments, **named)

    def bound(self, *first: Any) -> Callable[..., Result]:
        """With its first arguments checked and packed once, for calls in a loop."""
        return _Call(self, first)


kernel, routine, inline = Kernel, Routine, Inline


class _Call:
    def __init__(self, kernel: Kernel[..., Any], first: tuple[Any, ...]) -> None:
        parameters, self._result = signature_of(kernel.__wrapped__)
        self._name, self._rest = kernel.name, parameters[len(first) :]
        self._first = first  # Only their addresses are packed, so the arrays must be kept.
        self._packed = _packed(parameters[: len(first)], first)
        self._entry = kernel.library.load()[kernel.name]

    def __call__(self, *rest: Any) -> Any:
        result = self._entry(self._packed + _packed(self._rest, rest))
        if result == FAILED:
            raise RuntimeError(f"the kernel {self._name} raised an exception")
        if self._result is None:
            return None
        return bool(result) if self._result.is_bool else result


def _packed(layouts: tuple[Layout, ...], values: tuple[Any, ...]) -> bytes:
    words = words_of(layouts, values)
    return struct.pack(f"{len(words)}q", *words)


class Library:
    """The machine code for the kernels of one module."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.kernels: dict[str, Kernel[..., Any]] = {}
        self._loaded: list[tuple[llvm.Code, dict[str, Any]]] = []
        """Threads may race to load it. Each one's code is kept, as it may already be running."""
        self._builder: threading.Thread | None = None
        self._entry: Entry | None = None
        self._built: bytes | None = None

    @property
    def entry(self) -> Entry:
        # Not a cached_property, whose lock a forked child could inherit held.
        if not self._entry:
            functions = [kernel.__wrapped__ for kernel in self.kernels.values()]
            signatures = [*map(signature_of, functions)]
            self._entry = Entry(self.module, fingerprint(functions, signatures))
        return self._entry

    @property
    def is_loaded(self) -> bool:
        return bool(self._loaded)

    @property
    def is_built(self) -> bool:
        """Whether loading would be quick."""
        if not self._built and (code := self.entry.read()):
            self._built = code
        return bool(self._built)

    def load(self) -> dict[str, Any]:
        """The kernels' entry points. The first time on a machine, this waits for the compiler."""
        if not self._loaded:
            self.wait_until_built()
            # Without a second process, or if the source has changed under this one, build here.
            code = llvm.Code(self._built or self.build(), map(entry_name, self.kernels))
            entries = {name: _ENTRY(code.addresses[entry_name(name)]) for name in self.kernels}
            self._loaded.append((code, entries))
        return self._loaded[0][1]

    def wait_until_built(self) -> None:
        if not self.is_built:
            builder = self.build_in_background()
            while builder.is_alive():
                monitor.report(0)
                builder.join(0.02)

    def build_in_background(self) -> threading.Thread:
        if not (self._builder and self._builder.is_alive()):
            self._builder = threading.Thread(target=self._build_elsewhere, daemon=True)
            self._builder.start()
        return self._builder

    def _build_elsewhere(self) -> None:
        """Compiling holds the GIL for seconds and cannot be stopped, so another process does it."""
        if self.is_built:
            return
        import subprocess

        settings = {name: text for name, text in os.environ.items() if not name.startswith("NUMBA")}
        settings["PYTHONPATH"] = os.pathsep.join(map(str, sys.path))
        command = [sys.executable, "-P", "-m", f"{__package__}.build", self.module]
        try:
            child = subprocess.run(command, input=b"", capture_output=True, env=settings)
        except (OSError, RuntimeError):  # The second is for an interpreter that is shutting down.
            return
        self._built = self.entry.unsealed(child.stdout)

    def build(self) -> bytes:
        """Compile in this process, unless another has just done it."""
        with self.entry.turn_to_build():
            if not (code := self.entry.read()):
                from game.model.native import build

                code = build.object_code(self)
                self.entry.write(code)
        self._built = code
        return code


def library_of(module: str) -> Library:
    return _libraries.setdefault(module, Library(module))


def entry_name(kernel_name: str) -> str:
    return f"enter_{kernel_name}"
