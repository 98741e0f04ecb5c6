format: 1
op: aclnnDiv
extends: promoted_tensors
page: ops-math/math/div/docs/aclnnDiv&aclnnInplaceDiv.md
header: aclnn_div.h
products: [950, a3, a2, 310b, 910]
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
  out:
    out: tensor
    like: self
    except: {310b 910: [BF16], "950": [INT32, INT64, INT16, INT8, UINT8, BOOL]}
    shape: broadcast(*shapes)
let:
  result: floated(common) if product == '950' else common
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, other-format, promotable, out-castable, broadcastable,
    self-rank, other-rank]
draw:
  out.dtype: null if chance(0.2) else floated(common)
independent: elementwise
aten: div.Tensor(self, other)
oracle: division.divide(self, other, [common], out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 1.5, 2, 2.5, 2, 2.3333333]}
earlier:
  "8.5": {products: [950, a3, a2]}
