format: 1
op: aclnnDivMods
extends: promoted_scalar
page: ops-math/math/div/docs/aclnnDivMods&aclnnInplaceDivMods.md
header: aclnn_div.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX64, COMPLEX128, BF16]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[n * other.value.real for n in [0, 1, -1, 3, 7, 49]]"}
  other: {in: scalar, like: self}
  mode: {in: int32, choices: [0, 1, 2]}
  out: {out: tensor, like: self, unclear: {a3 a2: [BF16]}, shape: self.shape}
let:
  table_named: true
  result: floated(common) if product == '950' and mode == 0 else common
rules:
  promotion-agreed: null
  real-if-rounded:
    holds: not is_complex(common)
    when: mode in [1, 2]
    says: a complex quotient is not rounded
  out-floating:
    holds: is_floating(out)
    when: mode == 0
    products: [950]
    says: a quotient that is not rounded has a floating or complex output
  other-nonzero:
    holds: other.value != 0
    when: not is_floating(result)
    says: an integer is not divided by zero, on which the page is silent
    witness: {self.dtype: INT32, other.dtype: INT32, other: 0, mode: 1}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, promotable, out-castable, self-rank, mode-choice,
    real-if-rounded]
compared: [out-cast-agreed, "*-unclear"]
draw:
  mode: 0 if is_complex(lead.dtype) else pick([0, 1, 1, 2, 2])
  out.dtype: >-
    null if chance(0.2) else FLOAT if common == BF16 and product != '950'
    else common if mode else floated(common)
independent: elementwise
aten:
  - {call: "div.Scalar_mode(self, other, rounding_mode=null)", when: mode == 0}
  - {call: "div.Scalar_mode(self, other, rounding_mode='trunc')", when: mode == 1}
  # Older kernels give NaN where the quotient overflows.
  - {call: "div.Scalar_mode(self, other, rounding_mode='floor')", when: mode == 2, since: "2.5"}
oracle: division.rounded_quotient(self, other, mode, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {value: 2, dtype: FLOAT}
    mode: 2
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 1, 1, 2, 2, 3, 3]}
errata:
  other: The error table gives a format and a rank to other, which is a scalar.
  out: Its list lacks BFLOAT16, which the in-place form has, and which a note denies to 910 alone.
earlier:
  "9.0":
    let: {table_named: product == '950'}
    errata: {out.dtypes: "The table lacks BFLOAT16, but on 950 the list of each mode has it."}
  "8.5":
    products: [950, a3, a2]
    params: {out: {unclear: {a2: [BF16]}}}  # the list of a3 has it
