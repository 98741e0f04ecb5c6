format: 1
op: aclnnStack
extends: joining
page: ops-math/conversion/pack/docs/aclnnStack.md
header: aclnn_stack.h
products: [950, a3, a2, 310p, 910]
params:
  tensors:
    in: tensor_list
    dtypes:
      [FLOAT16, FLOAT, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL, DOUBLE, COMPLEX64,
       COMPLEX128, BF16]
    except: {310p 910: [BF16]}
    rank: [1, 7]
    strided: true
  dim: {in: int64}
  out: {out: tensor, like: tensors, rank: [1, 8], shape: "inserted(first.shape, dim, len(tensors))"}
rules:
  dim-in-range:
    holds: in_range(dim, max(t.rank for t in tensors) + 1)
    says: dim lies in [-rank - 1, rank]
  shapes-agree: {holds: "same([t.shape for t in tensors])", says: the tensors have one shape}
errors:
  161001: null  # this page gives null pointers another status
  561103: ["*-null"]
  161002: ["*-dtype", tensors-promote, out-castable, dim-in-range]
compared: [tensors-rank-min]
draw:
  dim: axis(lead.rank + 1)
sample: shape.sample_stack(base, lead.dtype)
independent: {tensors: "axes_of(tensors[0])", out: "other_axes(out, dim)"}
aten: stack(tensors, dim)
oracle: shape.stack(tensors, dim, common, out.dtype)
example:
  args:
    tensors:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [2, 3], dtype: FLOAT, data: [7, 8, 9, 10, 11, 12]}
    dim: 0
    out: {shape: [2, 2, 3], dtype: FLOAT}
  result: {out: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
earlier:
  "8.5": {products: [950, a3, a2]}
