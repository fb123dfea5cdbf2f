"""Compiling a module's kernels to object code. Nothing else imports numba."""

import itertools
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, typeof_impl
from numba.np.arrayobj import populate_array

from game.model.native import llvm
from game.model.native.arguments import Array, Layout, Record, signature_of
from game.model.native.machine import Instruction
from game.model.native.routines import ENTRANCE, FAILED, Inline, Routine

_WORD = ir.IntType(64)

# Kernels allocate nothing, so they do without numba's reference counting, which would cost
# more than the work itself.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "boundscheck": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def object_code(kernels: Mapping[str, Routine[..., Any]]) -> bytes:
    sources = [source for name in kernels for source in _sources(name, kernels[name])]
    return llvm.linked(sources, {*map(ENTRANCE.format, kernels)})


def _sources(name: str, kernel: Routine[..., Any]) -> tuple[str, str]:
    """The kernel, and an entry `i64 f(i64 *words)` that unpacks its arguments and calls it."""
    parameters = tuple(map(_numba_type, signature_of(kernel.__wrapped__).parameters))
    dispatcher = _dispatcher(kernel)
    dispatcher.compile(parameters)
    compiled = dispatcher.overloads[parameters]
    context, returns = compiled.target_context, compiled.signature.return_type
    module = ir.Module()
    entry = ir.Function(module, ir.FunctionType(_WORD, [_WORD.as_pointer()]), ENTRANCE.format(name))
    builder = ir.IRBuilder(entry.append_basic_block())
    words = (builder.load(builder.gep(entry.args[0], [_WORD(at)])) for at in itertools.count())
    arguments = [_unpacked(context, builder, kind, words) for kind in parameters]
    body = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, body, returns, parameters, arguments)
    is_void = returns == types.none
    result = _WORD(0) if is_void else context.cast(builder, result, returns, types.int64)
    builder.ret(builder.select(status.is_error, _WORD(FAILED), result))
    return compiled.library.get_llvm_str(), str(module)


def _numba_type(layout: Layout) -> Any:
    if isinstance(layout, Record):
        return types.BaseTuple.from_types([*map(_numba_type, layout.fields)], layout.kind)
    if isinstance(layout, Array):
        return types.Array(numba.from_dtype(layout.dtype), layout.axes, "C")
    return types.boolean if layout.is_bool else types.int64


def _unpacked(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    """Numba's own helpers make each value, so its layouts are nowhere repeated."""
    if isinstance(kind, types.BaseTuple):
        fields = [_unpacked(context, builder, field, words) for field in kind]
        return context.make_tuple(builder, kind, fields)
    if kind == types.boolean:
        return builder.icmp_signed("!=", next(words), _WORD(0))
    if kind == types.int64:
        return next(words)
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(next(words), array.data.type)
    shape = [next(words) for _ in range(kind.ndim)]
    size = _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    strides = [*itertools.accumulate(shape[:0:-1], builder.mul, initial=size)][::-1]
    populate_array(array, data, shape, strides, size, meminfo=None)
    return array._getvalue()


@cache
def _dispatcher(routine: Routine[..., Any]) -> Any:
    return numba.njit(forceinline=isinstance(routine, Inline), **_OPTIONS)(routine.__wrapped__)


@cache
def _intrinsic(instruction: Instruction) -> Any:
    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        values = []
        for at, kind in enumerate(signature.args[0]):
            value = builder.extract_value(given[0], at)
            if isinstance(kind, types.Array):
                values.append(context.make_array(kind)(context, builder, value).data)
            else:
                values.append(context.cast(builder, value, kind, types.int64))
        return instruction.__wrapped__(ir, builder, *values)

    def typed(_: Any, *arguments: Any) -> Any:
        return types.int64(types.StarArgTuple.from_types(arguments)), emit

    return intrinsic(typed)


def _type_of(value: Routine[..., Any] | Instruction, _: Any) -> Any:
    if isinstance(value, Routine):
        return types.Dispatcher(_dispatcher(value))
    typing = numba.core.registry.cpu_target.typing_context
    known = _intrinsic(value)
    typing.refresh()
    return typing.resolve_value_type(known)


for _kind in Routine, Instruction:
    typeof_impl.register(_kind)(_type_of)
