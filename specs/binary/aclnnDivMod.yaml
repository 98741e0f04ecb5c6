format: 1
op: aclnnDivMod
extends: promoted_tensors
page: ops-math/math/div/docs/aclnnDivMod&aclnnInplaceDivMod.md
header: aclnn_div.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other:
    in: tensor
    like: self
    # The page does not say what an integer division by zero does, so none is launched.
    values: {nonzero: is_integer(result) or is_bool(result), points: [0, 1, -1, 2, 3]}
  mode: {in: int32, choices: [0, 1, 2]}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
let:
  result: floated(common) if product == '950' and mode == 0 else common
rules:
  real-if-rounded:
    holds: not is_complex(common)
    when: mode in [1, 2]
    says: a complex quotient is not rounded
  out-floating:
    holds: is_float(out) or is_complex(out)
    when: mode == 0
    products: [950]
    says: a quotient that is not rounded has a floating or complex output
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, other-format, promotable, out-castable, broadcastable,
    self-rank, other-rank, mode-choice, real-if-rounded]
draw:
  mode: 0 if is_complex(lead.dtype) else pick([0, 1, 1, 2, 2])
  out.dtype: null if chance(0.2) else common if mode else floated(common)
independent: elementwise
aten:
  - {call: "div.Tensor_mode(self, other, rounding_mode=null)", when: mode == 0}
  - {call: "div.Tensor_mode(self, other, rounding_mode='trunc')", when: mode == 1}
  # Older kernels give NaN where the quotient overflows.
  - {call: "div.Tensor_mode(self, other, rounding_mode='floor')", when: mode == 2, since: "2.5"}
oracle: division.by_mode(self, other, mode, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    mode: 2
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 1, 2, 2, 2, 2]}
earlier:
  "8.5": {products: [950, a3, a2]}
