format: 1
op: aclnnLogAddExp2
extends: unpromoted_tensors
page: ops-math/math/log_add_exp/docs/aclnnLogAddExp2.md
header: aclnn_logaddexp2.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64, BOOL, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    # Where a power overflows or vanishes, and where two of them add up to 1.
    values: {points: [0, 1, -1, 16, 128, -150, 1000, -1000]}
  other: {in: tensor, like: self, values: {points: [0, 1, -1, 16, 128, -150, 1000, -1000]}}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16], shape: broadcast(*shapes)}
let:
  result: common if common in [FLOAT16, BF16] else FLOAT
rules:
  inputs-castable:
    holds: all(castable(one, out) for one in operands)
    says: both inputs can be cast to the output's dtype
  promotable: {holds: common is not null, says: "the inputs have a promoted dtype, as the header asks"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", inputs-castable, "*-rank", broadcastable, out-shape]
compared: [promotable]
independent: elementwise
aten: logaddexp2(self, other)
oracle: logarithmic.log_add_exp(self, other, 2, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [2, 3, 4, 5, 6, 7, 8, 9]}
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5": {products: [a3, a2]}
