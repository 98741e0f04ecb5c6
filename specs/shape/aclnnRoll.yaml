format: 1
op: aclnnRoll
extends: aclnn
page: ops-math/conversion/roll/docs/aclnnRoll.md
header: aclnn_roll.h
products: [950, a3, a2, 310p, 910]
params:
  x:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT, INT8, UINT8, INT32, INT64, UINT32, BOOL, INT16, COMPLEX64]
    except: {a3 a2 310p 910: [COMPLEX64]}
    rank: [0, 8]
    strided: true
    dims: [rows..., columns]
  shifts: {in: int_array}
  dims: {in: int_array}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
rules:
  shift-for-each-dim: {holds: len(shifts) == len(dims), when: len(dims) > 0, says: shifts is as long as dims}
  one-shift-without-dims: {holds: len(shifts) == 1, when: len(dims) == 0, says: an empty dims has one shift}
  dims-in-range:
    holds: all(-x.rank <= dim < x.rank for dim in dims)
    says: every element of dims lies in [-rank, rank - 1]
errors:
  161001: [x-null, shifts-null]
  161002:
    [x-dtype, x-format, shift-for-each-dim, one-shift-without-dims, dims-in-range, x-rank-max, out-shape]
dims:
  rolled: max(x.shape[dim] for dim in dims) if len(dims) > 0 else x.numel
draw:
  dims: "[] if x.rank == 0 or chance(0.15) else axes(x.rank) + ([axis(x.rank)] if chance(0.15) else [])"
  shifts: >-
    [pick([1, -1, between(-n, n), between(-n, n), between(-3 * n, 3 * n), n // 2, pick([1, -1]) * 4294967299])
     for n in ([x.shape[dim] for dim in dims] if len(dims) > 0 else [x.numel])]
independent: other_axes(x, dims)
aten: roll(x, shifts, dims)
oracle: shape.roll(x, shifts, dims)
piecewise:
  call: long_moves.roll(x, shifts, dims)
  when: len(dims) > 0 or x.numel in x.shape
example:
  args:
    x: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    shifts: [1]
    dims: [0]
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [7, 8, 1, 2, 3, 4, 5, 6]}
errata:
  dims: The error table admits an empty dims with one shift. That rolls the flattened tensor, as in PyTorch.
earlier:
  "9.1": {params: {x out: {lacks: {950: [COMPLEX64]}}}}
  "9.0": {params: {x out: {lacks: {950 a3 a2 310p 910: [INT16]}}}}
  "8.5": {products: [a3, a2]}
