format: 1
op: aclnnXLogYScalarOther
extends: promoted_scalar
page: ops-math/math/xlogy/docs/aclnnXLogYScalarOther&aclnnInplaceXLogYScalarOther.md
header: aclnn_x_log_y_scalar_other.h
products: [a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    unclear: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1]}
  other: {in: scalar, like: self, unclear: {a2: [DOUBLE], "910": [BF16, DOUBLE]}}
  out: {out: tensor, like: self, dtypes: [FLOAT, FLOAT16, BF16], shape: self.shape}
let:
  numbers: [2, 2, 3, 10, 100, 1.5, 1.1, 7, 0.5, 0.001, 1, 0, -1]
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, out-castable, out-shape]
compared: ["*-unclear"]
draw:
  other.dtype: null if chance(0.7) else INT64 if is_integer(lead.dtype) else FLOAT
  out.dtype: null if chance(0.2) else floated(common)
independent: elementwise
aten: xlogy.Scalar_Other(self, other)
oracle: logarithmic.x_log_y(self, other, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.69314718, 1.3862944, 2.0794415, 2.7725887, 3.4657359, 4.1588831, 4.8520303]}
errata:
  dtypes: The only lists are those of a3. They stand for the other products, but for BFLOAT16 on 910.
  other: PyTorch passes it as DOUBLE, which only the list of a3 rules out. Elsewhere that is open.
earlier:
  "9.1": {page: ops-math/math/x_log_y/docs/aclnnXLogYScalarOther&aclnnInplaceXLogYScalarOther.md}
  "8.5": {products: [a3, a2]}
