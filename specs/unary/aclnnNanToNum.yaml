format: 1
op: aclnnNanToNum
extends: aclnn
page: ops-math/math/nan_to_num/docs/aclnnNanToNum&aclnnInplaceNanToNum.md
header: aclnn_nan_to_num.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: [0, 8]
    strided: true
    values: {often: [nan, inf, -inf]}
  nan: {in: float}
  posinf: {in: float}
  neginf: {in: float}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format, out-same-dtype, out-shape, self-rank-max]
compared: ["*-finite"]
draw:
  nan: pick([0, 1, -2.5, 0.1, 1000])
  posinf: pick([1, 0, -7, 0.3, 65504, 3.4028234663852886e38])
  neginf: pick([-1, 0, 5, -0.7, -65504, -3.4028234663852886e38])
independent: elementwise
aten: nan_to_num(self, nan_, posinf, neginf)
oracle: unary.nan_to_num(self, nan_, posinf, neginf)
example:
  args:
    self: {shape: [2, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 0]}
    nan: 0
    posinf: 1
    neginf: -1
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 4, 0]}
earlier:
  "8.5":
    products: [a3, a2]
    params: {out: {strided: false}}
    compared: ["*-finite", out-contiguous]
