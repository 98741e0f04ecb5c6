format: 1
op: aclnnForeachCopy
extends: each_member
page: ops-nn/foreach/foreach_copy/docs/aclnnForeachCopy.md
header: aclnn_foreach_copy.h
products: [950, a2]
params:
  x:
    in: tensor_list
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, DOUBLE, BOOL]
    rank: [0, 8]
    strided: true
  out: {out: tensor_list, like: x, dtype: member_dtypes(x)}
let:
  pairs: "[[theirs.dtype, mine.dtype] for mine, theirs in zip(out, x)]"
  narrowings: "[[FLOAT, FLOAT16], [FLOAT, BF16]]"
  widenings: "[[FLOAT16, FLOAT]]"
rules:
  out-same-dtype:
    holds: all(same(pair) or (same(pairs) and pair in narrowings + widenings) for pair in pairs)
    says: each member of out has the dtype of its input, or all have one that the page pairs with it
  out-not-narrowed:
    holds: not any(pair in narrowings for pair in pairs)
    says: no member is narrowed, which the notes allow and the error table refuses
    witness: {x.dtype: FLOAT, out.dtype: "pick([FLOAT16, BF16])"}
  out-not-widened:
    holds: not any(pair in widenings for pair in pairs)
    says: no member is widened, which the notes allow and the error table refuses
    witness: {x.dtype: FLOAT16, out.dtype: FLOAT}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype]
  561002: [out-large-enough, "*-one-dtype", "*-rank"]
compared: [out-not-narrowed, out-not-widened]
independent: elementwise
aten: _foreach_copy(x, x)
oracle: each(members.copy(x, out))
example:
  args:
    x:
      - {shape: [2, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
      - {shape: [1, 3], dtype: FLOAT, data: [7, 8, 9]}
    out: [{shape: [2, 3], dtype: FLOAT}, {shape: [1, 3], dtype: FLOAT}]
  result: {out: [[1, 2, 3, 4, 5, 6], [7, 8, 9]]}
errata:
  out: >-
    The notes have FLOAT and FLOAT16 always converted, and the error table refuses every conversion. The
    example copies FLOAT to FLOAT, so that is valid.
earlier:
  "9.1": {params: {out: {strided: false}}}
  "9.0":
    let:
      narrowings: '[]'
      widenings: '[]'
    rules:
      out-not-narrowed: null
      out-not-widened: null
    compared: []
    params: {out: {strided: true}}
  "8.5": {products: [a2]}
