format: 1
op: aclnnSwigluGroup
extends: swiglu_by_token
page: ops-nn/activation/swiglu_group/docs/aclnnSwigluGroup.md
header: aclnn_swiglu_group.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: [1, 8]}
  weightOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: [1, 8]}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1}
  clampLimit: {in: double}
  out: {out: tensor, like: x, dtype: x.dtype, shape: halved}
rules:
  limit-positive-or-off: {holds: clampLimit == -1 or clampLimit > 0, says: clampLimit is -1 or above 0}
  weight-for-each-token:
    holds: weightOptional is null or weightOptional.numel == tokens
    says: weightOptional has one element for each row of x
  x-not-empty: {holds: x.numel > 0, says: x is not empty}
errors:
  161001: ["*-null"]
  161002: [x-dtype, out-dtype, out-same-dtype]
  561002: [x-rank, even-axis, limit-positive-or-off, weightOptional-dtype, weight-for-each-token,
    groupIndexOptional-dtype, has-groups, weightOptional-rank, groupIndexOptional-rank, x-not-empty]
draw:
  weightOptional: pick([null, [tokens], [tokens, 1], x.shape[:-1] + [1]])
  clampLimit: pick([-1, -1, 7, 10, 1, real(0.5, 12)])
independent: >-
  axes_of(x)[:-1] if groupIndexOptional is null
  and (weightOptional is null or weightOptional.shape == x.shape[:-1] + [1]) else []
kernel: gated_kernel.weighted_swiglu(x, weightOptional, groupIndexOptional, clampLimit)
faults: {second-half-starts-on-a-block: tail, gate-limited-below: special-values}
oracle: gated.weighted_swiglu(x, weightOptional, groupIndexOptional, clampLimit)
example:
  args:
    x: {shape: [2, 256], dtype: FLOAT16}
    weightOptional: null
    groupIndexOptional: null
    clampLimit: -1
    out: {shape: [2, 128], dtype: FLOAT16}
  result: {}
errata:
  example: The example's FLOAT16 elements are the bits of small integers, whose results all underflow to 0.
earlier:
  "9.1": {page: null}
