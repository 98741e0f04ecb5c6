format: 1
op: aclnnPowScalarTensor
extends: aclnn
page: ops-math/math/pow/docs/aclnnPowScalarTensor.md
header: aclnn_pow.h
products: [950, a3, a2, 310b, 310p, 910]
lead: exponent
params:
  self: {in: scalar, like: exponent}
  exponent:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, COMPLEX64, COMPLEX128]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    # Large integer exponents only overflow, and may time out. Negative ones are mentioned for INT32 alone.
    values:
      min: -3 if common == INT32 and self.value != 0 else 0 if is_integer(common) else null
      max: 40 if is_integer(common) else null
      points: [0, 1, -1, 2, 3, 0.5, 0.984375, 30]
  out:
    out: tensor
    like: exponent
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, COMPLEX64, COMPLEX128, UINT16,
      UINT32, UINT64]
    shape: exponent.shape
let:
  common: promote(exponent, self)
rules:
  promotable: {holds: common is not null, says: the scalar and the tensor have a promoted dtype}
  out-castable: {holds: "castable(common, out)", says: the promoted dtype can be cast to the output's}
  out-cast-agreed:
    holds: not cast_disputed(common, out)
    says: the output needs no cast from float to integer or complex to float, on which the documents conflict
  self-fits:
    holds: fits(self.value, common)
    says: the promoted dtype can hold the scalar
    witness: {exponent.dtype: INT8, self.dtype: INT64, self: 300}
errors:
  161001: ["*-null"]
  161002: [exponent-dtype, promotable, out-castable, out-shape]
compared: [out-cast-agreed]
draw:
  # Rotary embeddings have the bases 10,000 and a million.
  self: >-
    pick([2, 2, 10, 3, 0.5, 0.9, 1.2, 1, 0, -1, -2, 10000, 1000000])
    + (pick([0, 0.5j]) if is_complex(dtype_of('self')) else 0)
  self.dtype: >-
    pick([null, null, INT64 if is_integer(lead.dtype) else DOUBLE if is_float(lead.dtype) else null])
  out.dtype: null if chance(0.2) else common
independent: elementwise
aten: pow.Scalar(self, exponent)
oracle: power.power(self, exponent, [common], out, product in ['310p', '910'])
example:
  args:
    self: {value: 1.2, dtype: FLOAT}
    exponent: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [1.2, 1.2, 1.2, 1.44, 1.44, 1.44, 1.728, 1.728]}
earlier:
  "8.5":
    products: [a3, a2]
    params: {self exponent: {lacks: {a3: [BF16]}}}
