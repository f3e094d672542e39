"""Sixteen floats as one value, for kernels whose loops are too short for Numba to vectorise well.

LLVM turns each operation into whatever vector instructions the processor has. Importing this
imports Numba, and nothing here can be called from Python but `aligned`.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from archie.arrays import Float32s

LANES = 16

Lanes: TypeAlias = Any
"""Takes `+`, `-`, `*`, `/` and `>` with its like or with a number. `>` gives 1 or 0 by lane."""
Row: TypeAlias = Any
"""The address of some single-precision floats. It can be indexed, and has no length."""

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FAST = ("contract", "nsz", "reassoc")
_ROW = types.CPointer(types.float32)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _VECTOR))


def aligned(*shape: int) -> Float32s:
    """Zeros that start on a cache line, so that no load straddles two."""
    size = int(np.prod(shape))
    cells = np.zeros(size + LANES, np.float32)
    start = -cells.ctypes.data // 4 % LANES
    return cells[start : start + size].reshape(shape)


def row(cells: Float32s | Row, start: int) -> Row:
    """So far into a row, or into a contiguous array of any shape."""


def load(source: Row, at: int) -> Lanes: ...


def store(target: Row, at: int, value: Lanes | float) -> None: ...


def spread(value: float | np.float32) -> Lanes: ...


def larger(one: Lanes, other: Lanes | float) -> Lanes: ...


def smaller(one: Lanes, other: Lanes | float) -> Lanes: ...


def across(value: Lanes) -> Any:
    """The sum of the lanes."""


def _as_lanes(context: Any, builder: Any, value: Any, type_: Any) -> Any:
    if type_ == _LANES:
        return value
    number, indices = context.cast(builder, value, type_, types.float32), ir.IntType(32)
    first = builder.insert_element(_VECTOR(ir.Undefined), number, indices(0))
    return builder.shuffle_vector(first, first, ir.VectorType(indices, LANES)([0] * LANES))


def _vector_at(builder: Any, address: Any, at: Any) -> Any:
    return builder.bitcast(builder.gep(address, [at]), _VECTOR.as_pointer())


type_callable(row)(lambda _: lambda cells, start: _ROW)
type_callable(load)(lambda _: lambda source, at: _LANES)
type_callable(store)(lambda _: lambda target, at, value: types.none)
type_callable(spread)(lambda _: lambda value: _LANES)
type_callable(across)(lambda _: lambda value: types.float32)


@lower_builtin(row, types.Any, types.Integer)  # type: ignore[untyped-decorator]
def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cells, type_ = args[0], signature.args[0]
    address = cells if type_ == _ROW else context.make_array(type_)(context, builder, cells).data
    return builder.gep(address, [args[1]])


@lower_builtin(load, _ROW, types.Integer)  # type: ignore[untyped-decorator]
def _load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_vector_at(builder, *args), align=4)


@lower_builtin(store, _ROW, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    value = _as_lanes(context, builder, args[2], signature.args[2])
    builder.store(value, _vector_at(builder, *args[:2]), align=4)
    return context.get_dummy_value()


@lower_builtin(spread, types.Any)  # type: ignore[untyped-decorator]
def _spread(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _as_lanes(context, builder, args[0], signature.args[0])


@lower_builtin(across, _LANES)  # type: ignore[untyped-decorator]
def _across(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    shape = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
    name = f"llvm.vector.reduce.fadd.v{LANES}f32"
    reduce = cgutils.get_or_insert_function(builder.module, shape, name)
    return builder.call(reduce, [ir.FloatType()(0), args[0]], fastmath=_FAST)


def _define(names: tuple[Any, ...], build: Callable[[Any, Any, Any], Any]) -> None:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        return build(builder, *(_as_lanes(context, builder, *pair) for pair in pairs))

    for name in names:
        type_callable(name)(lambda _: lambda a, b: _LANES if _LANES in (a, b) else None)
        for pair in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
            lower_builtin(name, *pair)(lower)


_define((operator.add, operator.iadd), lambda build, a, b: build.fadd(a, b, flags=_FAST))
_define((operator.sub, operator.isub), lambda build, a, b: build.fsub(a, b, flags=_FAST))
_define((operator.mul, operator.imul), lambda build, a, b: build.fmul(a, b, flags=_FAST))
_define((operator.truediv, operator.itruediv), lambda build, a, b: build.fdiv(a, b))
_define((operator.gt,), lambda build, a, b: build.uitofp(build.fcmp_ordered(">", a, b), _VECTOR))
_define((larger,), lambda build, a, b: build.select(build.fcmp_ordered(">", a, b), a, b))
_define((smaller,), lambda build, a, b: build.select(build.fcmp_ordered("<", a, b), a, b))
