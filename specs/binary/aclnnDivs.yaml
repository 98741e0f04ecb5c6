format: 1
op: aclnnDivs
extends: promoted_scalar
page: ops-math/math/div/docs/aclnnDivs&aclnnInplaceDivs.md
header: aclnn_div.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: scalar, like: self, except: {}}
  out:
    out: tensor
    like: self
    except: {"910": [BF16], "950": [INT32, INT64, INT16, INT8, UINT8, BOOL]}
    shape: self.shape
let:
  table_named: product == '950'
  result: floated(common) if product == '950' else common
rules:
  other-nonzero:
    holds: other.value != 0
    when: is_integer(result) or is_bool(result)
    products: [a3, a2, 910]
    says: an integer is not divided by zero, on which the page is silent
    witness: {self.dtype: INT32, other.dtype: INT32, other: 0}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, promotable, out-castable, self-rank]
draw:
  out.dtype: null if chance(0.2) else floated(common)
independent: elementwise
aten: div.Scalar(self, other)
oracle: division.divide(self, other, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5]}
errata:
  other: The error table gives a format and a rank to other, which is a scalar.
allows:
  int32-through-float: {says: integers are divided in float32}
earlier:
  "8.5": {products: [950, a3, a2]}
