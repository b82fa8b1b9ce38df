"""Exact scans over byte features. Each row is read once, whatever the number of queries.

Left to itself, the compiler sizes its vectors for the 32-bit sums, and so uses a half or a quarter
of each for bytes. The inner loops are therefore spelled out in LLVM's portable vectors.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from vire.analysis.kernel import kernel

_INT = ir.IntType(32)
_LANES = 32
_BYTES_AHEAD = 5120
_WIDE, _HALF = ir.VectorType(_INT, _LANES), ir.VectorType(_INT, _LANES // 2)

Term = Callable[[ir.IRBuilder, ir.Value, ir.Value], ir.Value]


def l1_closeness(rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """For each query and row of bytes, the largest possible L1 distance less the actual one."""
    return _l1_closeness(*_packed(rows, queries))


def dot_products(rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Of rows of bytes, signed or not, with int16 queries."""
    return _dot_products(*_packed(rows, queries))


def _packed(rows: np.ndarray, queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The loops read memory unchecked."""
    assert rows.shape[1] == queries.shape[1]
    return np.ascontiguousarray(rows), np.ascontiguousarray(queries)


@kernel
def _l1_closeness(rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
    out, width = np.empty((len(queries), len(rows)), np.int32), rows.shape[1]
    for r in range((len(rows) + 3) // 4):
        places = _four_places(r, len(rows))
        for q in range(len(queries)):
            query = queries[q]
            for place, total in zip(places, _gaps(rows, places, query)):  # noqa: B905
                row = rows[place]
                for i in range(np.uint32(width - width % _LANES), np.uint32(width)):
                    gap = np.int32(np.int32(row[i]) - np.int32(query[i]))
                    total = np.int32(total + np.int32(abs(gap)))
                out[q, place] = 255 * width - total
    return out


@kernel
def _dot_products(rows: np.ndarray, queries: np.ndarray) -> np.ndarray:
    out, width = np.empty((len(queries), len(rows)), np.int32), rows.shape[1]
    if len(queries) == 1:
        # This waits for memory alone, which is fastest as one stream that is asked for in advance.
        for r in range(len(rows)):
            out[0, r] = _products(rows, (r,), queries[0])[0]
    else:
        for r in range((len(rows) + 3) // 4):
            places = _four_places(r, len(rows))
            for q in range(len(queries)):
                for place, total in zip(places, _products(rows, places, queries[q])):  # noqa: B905
                    out[q, place] = total
    for i in range(width - width % _LANES, width):
        for q in range(len(queries)):
            for r in range(len(rows)):
                out[q, r] += rows[r, i] * queries[q, i]
    return out


@kernel
def _four_places(first: int, count: int) -> tuple[int, int, int, int]:
    """One in each quarter: memory serves four streams faster than one. The last may repeat."""
    step, last = (count + 3) // 4, count - 1
    return first, min(first + step, last), min(first + 2 * step, last), min(first + 3 * step, last)


def _summing(term: Term, kind: ir.VectorType) -> Any:
    """Compiles to a loop that sums `term` of some rows and a query, over their whole vectors."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, given: Any) -> ir.Value:
        rows, query = (
            context.make_array(signature.args[n])(context, builder, given[n]) for n in (0, 2)
        )
        row_type, _, query_type = signature.args
        width = builder.extract_value(rows.shape, 1)
        places = cgutils.unpack_tuple(builder, given[1])
        starts = [builder.gep(rows.data, [builder.mul(place, width)]) for place in places]
        sums = [cgutils.alloca_once(builder, kind, zfill=True) for _ in starts]
        with cgutils.for_range(builder, builder.udiv(width, width.type(_LANES))) as loop:
            asked = _load(builder, query.data, loop.index, query_type)
            for start, own in zip(starts, sums, strict=True):
                if len(starts) == 1:
                    _prefetch(builder, start, loop.index)
                terms = term(builder, _load(builder, start, loop.index, row_type), asked)
                builder.store(builder.add(builder.load(own), terms), own)
        totals = [_call(builder, "vector.reduce.add", _INT, builder.load(own)) for own in sums]
        return context.make_tuple(builder, signature.return_type, totals)

    @intrinsic
    def summed(_: Any, rows: Any, places: Any, query: Any) -> Any:
        return types.UniTuple(types.int32, len(places))(rows, places, query), generate

    return summed


def _load(builder: ir.IRBuilder, start: ir.Value, number: ir.Value, array_type: Any) -> ir.Value:
    """The vector of that number, widened to 32 bits."""
    vectors = builder.bitcast(start, ir.VectorType(start.type.pointee, _LANES).as_pointer())
    widen = builder.sext if array_type.dtype.signed else builder.zext
    return widen(builder.load(builder.gep(vectors, [number]), align=1), _WIDE)


def _prefetch(builder: ir.IRBuilder, start: ir.Value, number: ir.Value) -> None:
    """Asks for what lies some way after that vector. Past the array's end, that does no harm."""
    ahead = builder.add(builder.mul(number, number.type(_LANES)), number.type(_BYTES_AHEAD))
    kind = ir.FunctionType(ir.VoidType(), [start.type, _INT, _INT, _INT])
    prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    to_read, into_all_caches, as_data = _INT(0), _INT(3), _INT(1)
    builder.call(prefetch, [builder.gep(start, [ahead]), to_read, into_all_caches, as_data])


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *given: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [value.type for value in given])
    name = f"llvm.{name}.v{given[0].type.count}i32"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), given)


def _paired_products(builder: ir.IRBuilder, row: ir.Value, query: ir.Value) -> ir.Value:
    """Multiplying neighbours and adding them is one instruction."""
    products = builder.mul(row, query)
    picks = (_HALF(list(range(first, _LANES, 2))) for first in (0, 1))
    return builder.add(*(builder.shuffle_vector(products, products, pick) for pick in picks))


def _absolute_differences(builder: ir.IRBuilder, row: ir.Value, query: ir.Value) -> ir.Value:
    return _call(builder, "abs", _WIDE, builder.sub(row, query), cgutils.true_bit)


_products = _summing(_paired_products, _HALF)
_gaps = _summing(_absolute_differences, _WIDE)
