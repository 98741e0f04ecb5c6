format: 1
op: aclnnPowTensorScalar
extends: promoted_scalar
page: ops-math/math/pow/docs/aclnnPowTensorScalar&aclnnInplacePowTensorScalar.md
header: aclnn_pow.h
products: [950, a3, a2, 310b, 310p, 910]
rename: {other: exponent}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    # The page vouches for no larger square of an INT8.
    values:
      {min: -43 if exact_up_to else null, max: 43 if exact_up_to else null, points: [0, 1, -1, 2, -2, 3]}
  exponent: {in: scalar, like: self}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX64, COMPLEX128, BF16,
      UINT16, UINT32, UINT64]
    strided: false
    shape: self.shape
let:
  exact_up_to: 1919 if self.dtype == INT8 and exponent.value == 2 else null
  # The note on INT8 squares vouches for results past 127, so those may also wrap.
  saturates: product in ['310p', '910'] and exact_up_to is null
rules:
  exponent-in-range:
    holds: any(fits(exponent.value, dtype) for dtype in readings)
    when: len(readings) > 0
    says: the promoted dtype, by one of the two tables, can hold exponent
    witness: {self.dtype: FLOAT16, exponent.dtype: INT64, exponent: 100000}
  not-both-bool:
    holds: not (is_bool(self) and is_bool(exponent))
    says: self and exponent are not both BOOL
    witness: {self.dtype: BOOL, exponent.dtype: BOOL}
  exponent-not-negative:
    holds: exponent.value >= 0
    when: is_integer(common)
    says: an integer power has no negative exponent
    witness: {self.dtype: INT32, exponent.dtype: INT32, exponent: -1}
  exponent-in-time:
    holds: any(self.numel <= 10**n and exponent.value <= 2 * 10**(13 - n) for n in range(5, 10))
    when: common == INT32
    says: an INT32 power stays within the sizes and exponents that do not time out
    witness: {self.dtype: INT32, exponent.dtype: INT32, exponent: 200000001}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", self-rank, promotable, out-castable, out-shape, exponent-not-negative,
    exponent-in-range]
draw:
  exponent: >-
    pick([2, 2, 3, 1, 0, 0.5, -0.5, -1, -2, 4.1, 7, 30])
    + (pick([0, 0.5j]) if is_complex(dtype_of('exponent')) else 0)
  exponent.dtype: pick([INT64, FLOAT]) if is_bool(lead.dtype) else pick([null, null, null, INT64, DOUBLE])
independent: elementwise
aten: pow.Tensor_Scalar(self, exponent)
oracle: power.power(self, exponent, readings, out, saturates, exact_up_to)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    exponent: {value: 4.1, dtype: FLOAT}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0, 1, 17.148375, 90.40597]}
errata:
  self: The note that the promoted dtype must cast to self's belongs to the in-place form, or BOOL could never
    be used.
earlier:
  "8.5":
    products: [a3, a2]
    params:
      # The only list is A3's.
      out: {lacks: {a3: [UINT16, UINT32, UINT64]}, unclear: {a2: [UINT16, UINT32, UINT64]}, strided: true}
    compared: [out-cast-agreed, out-unclear]
