format: 1
op: aclnnMinN
extends: folded_list
page: ops-math/math/minimum/docs/aclnnMinN.md
header: aclnn_minn.h
products: [950, a3, a2, 310p, 910]
params:
  tensors:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64, INT8, UINT8]
    except: {310p 910: [BF16], a3 a2 310p 910: [UINT8]}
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
  161002: ["*-dtype", tensors-one-dtype, out-same-dtype, broadcastable, tensors-fit-out, tensors-rank]
independent: elementwise
kernel: binary_kernel.folded('minimum', tensors, out)
oracle: tensor_lists.extreme('minimum', tensors, out)
example:
  args:
    tensors:
      - {shape: [2, 3], dtype: FLOAT, data: [11, 12, 13, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [7, 8, 9, 4, 5, 6]}
errata:
  out: By the page it need only broadcast with the tensors, so one that is larger than they make it is open.
earlier:
  "8.5": {products: [950, a3, a2]}
