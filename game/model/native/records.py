"""How numba sees a kernel's arguments: as the row of words that `arguments` lays out.

A NamedTuple of arrays stays where it is, and is passed as a pointer to its first word. Numba's
own way, of passing every array's every field to every function, is most of its work in compiling.
"""

from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, lower_getattr_generic, models, register_model

from game.model.native.arguments import Array, Layout, Number, Record

WORD = ir.IntType(64)


class _InPlace(types.NamedTuple):  # type: ignore[misc]
    def __init__(self, layout: Record) -> None:
        self.layout = layout
        super().__init__([*map(numba_type, layout.fields)], layout.kind)
        self.name = f"{layout.kind.__module__}.{layout.kind.__qualname__}"


register_model(_InPlace)(models.OpaqueModel)


def numba_type(layout: Layout) -> Any:
    if isinstance(layout, Number):
        return types.boolean if layout.is_bool else types.int64
    if isinstance(layout, Array):
        return types.Array(numba.from_dtype(layout.dtype), layout.axes, "C")
    if all(isinstance(field, Number) for field in layout.fields):  # Kernels make such ones too.
        return types.BaseTuple.from_types([*map(numba_type, layout.fields)], layout.kind)
    return _InPlace(layout)


def size_of(*layouts: Layout) -> int:
    """In words."""
    return sum(
        size_of(*layout.fields)
        if isinstance(layout, Record)
        else 1 + (layout.axes if isinstance(layout, Array) else 0)
        for layout in layouts
    )


def value_at(context: Any, builder: Any, words: Any, layouts: tuple[Layout, ...], at: int) -> Any:
    """One of the values that lie in a row from `words` on."""
    layout, kind = layouts[at], numba_type(layouts[at])
    start = builder.gep(builder.bitcast(words, WORD.as_pointer()), [WORD(size_of(*layouts[:at]))])

    def word(place: int) -> Any:
        value = builder.load(builder.gep(start, [WORD(place)]))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(layout, Number):
        return builder.icmp_signed("!=", word(0), WORD(0)) if layout.is_bool else word(0)
    if isinstance(kind, _InPlace):
        return builder.bitcast(start, context.get_value_type(kind))
    if isinstance(layout, Record):
        places = range(len(layout.fields))
        fields = [value_at(context, builder, start, layout.fields, place) for place in places]
        return context.make_tuple(builder, kind, fields)
    model = context.data_model_manager[kind]
    array = model.get_value_type()(None)
    stride, count = WORD(layout.dtype.itemsize), WORD(1)
    data = builder.inttoptr(word(0), context.get_data_type(kind.dtype).as_pointer())
    array = model.set(builder, model.set(builder, array, data, "data"), stride, "itemsize")
    for axis in reversed(range(layout.axes)):
        length = word(1 + axis)
        array = builder.insert_value(array, length, [model.get_field_position("shape"), axis])
        array = builder.insert_value(array, stride, [model.get_field_position("strides"), axis])
        stride, count = builder.mul(stride, length), builder.mul(count, length)
    return model.set(builder, array, count, "nitems")


@lower_getattr_generic(_InPlace)  # type: ignore[untyped-decorator]
def _by_name(context: Any, builder: Any, kind: Any, record: Any, name: str) -> Any:
    return value_at(context, builder, record, kind.layout.fields, kind.fields.index(name))


@lower_builtin("static_getitem", _InPlace, types.IntegerLiteral)  # type: ignore[untyped-decorator]
def _by_place(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return value_at(context, builder, given[0], signature.args[0].layout.fields, given[1])
