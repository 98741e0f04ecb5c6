format: 1
op: aclnnAddN
extends: folded_list
page: ops-math/math/add_n/docs/aclnnAddN.md
header: aclnn_add_n.h
products: [a3, a2]
params:
  tensors:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64]
    rank: [1, 8]
    strided: true
  out: {out: tensor, like: tensors, dtype: "tensors[0].dtype", shape: "shapes[0]"}
rules:
  broadcastable: null
  tensors-one-shape: {holds: same(shapes), says: the tensors have one shape}
  out-not-empty: {holds: out.numel > 0, says: out is not empty}
  architecture: {untestable: every call on another product than a3 and a2 is open}
errors:
  161001: ["*-null", tensors-member-null]
  161002: ["*-dtype", "*-rank-max", tensors-one-dtype, tensors-one-shape, architecture]
compared: ["*-rank-min", out-not-empty]
draw:
  tensors: "[whole for n in range(count)]"
independent: elementwise
kernel: binary_kernel.folded('add', tensors, out)
faults: {partial-sums-in-16-bits: precision}
oracle: tensor_lists.total(tensors, out)
example:
  args:
    tensors:
      - {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
      - {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1, 2, 3, 5, 6, 7, 9, 10]}
errata:
  tensors: An empty list is said to give an empty out, which is said to be unsupported. Both are open.
earlier:
  "9.0": {page: null}
