format: 1
op: aclnnSum
extends: folded_list
page: ops-math/math/accumulate_nv2/docs/aclnnSum.md
header: aclnn_sum.h
products: [950, a3, a2, 310p, 910]
params:
  tensors:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, INT32, INT8, UINT8]
    rank: [0, 8]
    strided: true
  out: {out: tensor, like: tensors, dtype: "tensors[0].dtype", shape: broadcast(*shapes)}
rules:
  tensors-fit-out:
    holds: broadcasts(out.shape, *shapes) and broadcast(out.shape, *shapes) == out.shape
    when: len(tensors) > 0 and broadcasts(*shapes)
    says: the tensors broadcast to the shape of out
    witness: {tensors: "[[2, 3], [3]]", out: "pick([[3], [2, 4]])"}
  out-shape: {witness: {tensors: "[[3], [3]]", out: "[2, 3]"}}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", tensors-one-dtype, out-same-dtype, broadcastable, tensors-fit-out]
independent: elementwise
kernel: binary_kernel.folded('add', tensors, out)
oracle: tensor_lists.total(tensors, out, one_by_one=true)
example:
  args:
    tensors:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [2, 3], dtype: FLOAT, data: [7, 8, 9, 10, 11, 12]}
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [8, 10, 12, 14, 16, 18]}
errata:
  out: By the page it need only broadcast with the tensors, so one that is larger than they make it is open.
earlier:
  "9.1": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
