format: 1
op: aclnnErfinv
extends: aclnn
page: ops-nn/activation/erfinv/docs/aclnnErfinv&aclnnInplaceErfinv.md
header: aclnn_erfinv.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {910: [BF16]}
    unclear: {910: [INT8, INT16, INT32, INT64, UINT8, BOOL]}
    rank: [0, 8]
    strided: true
    # The poles, and where the usual approximations change over.
    values: {points: [0, 1, -1, 0.7, -0.85, 0.9966, -0.9999]}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16], unclear: {}, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape, self-rank-max]
compared: ["*-unclear"]
independent: elementwise
aten: erfinv(self)
oracle: transcendental.erfinv(self, out)
example:
  args:
    self:
      shape: [4, 4]
      dtype: FLOAT
      data: [0, 1.123, -2.001, 303.45, 40009, -50.1234, 60.666, -7.6543, 8000, -9.009, 1024, -11.23345, 12,
        1356, -14.99, -15.34023]
    out: {shape: [4, 4], dtype: FLOAT}
  result: {out: [0, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan, nan]}
errata:
  self.dtypes: The note on 910 names FLOAT and FLOAT16 alone, and does not say whether it means self or out.
  summary: The summary speaks of a normal quantile, while the formula is the inverse of erf.
earlier:
  "8.5":
    products: [a3, a2]
    # Only the header has them.
    params: {self: {unclear: {a3 a2: [INT8, INT16, INT32, INT64, UINT8, BOOL]}}}
