format: 1
op: aclnnAddV3
extends: scalar_first
page: ops-math/math/add/docs/aclnnAddV3&aclnnInplaceAddV3.md
header: aclnn_add_v3.h
products: [950]
params:
  self: {in: scalar, like: other}
  other:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT32, INT8, BF16]
    rank: [0, 8]
    strided: true
    # Where a small scalar overflows.
    values: {points: "[-2**31, -128, 0, 127, 2**31 - 1] if is_integer(other) else [0]"}
  alpha: {in: scalar, like: other}
  out: {out: tensor, like: other, shape: other.shape}
rules:
  alpha-castable: {holds: "castable(alpha, common)", says: alpha can be cast to the promoted dtype}
  alpha-cast-agreed:
    holds: not cast_disputed(alpha, common)
    says: alpha needs no cast from float to integer or complex to float, on which the documents conflict
  alpha-fits:
    holds: all(fits(alpha.value, dtype) for dtype in readings)
    when: castable(alpha, common) and not cast_disputed(alpha, common)
    says: the promoted dtype can hold alpha
    witness: {other.dtype: FLOAT16, alpha.dtype: FLOAT, alpha: 1.0e+6}
errors:
  161001: ["*-null"]
  161002: [other-dtype, promotable, out-castable, alpha-castable, out-shape, other-rank]
draw:
  # The wide integers show a scalar that passed through a half or through float32.
  self: pick([2**24 - 1, 2**24 + 1]) if lead.dtype == INT32 and chance(0.3) else pick(numbers)
  self.dtype: null
  alpha: pick([1, 1] + numbers)
independent: elementwise
aten: add.Tensor(self, other, alpha=alpha)
oracle: binary.add(self, other, alpha, readings, out)
example:
  args:
    self: {value: 1.2, dtype: FLOAT}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    alpha: {value: 1.2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [2.4, 2.4, 2.4, 3.6, 3.6, 3.6, 4.8, 4.8]}
earlier:
  "9.0":
    products: [950, a3, a2, 310p, 910]
    params: {self other alpha out: {lacks: {310p 910: [BF16]}}}
  "8.5": {page: null}
