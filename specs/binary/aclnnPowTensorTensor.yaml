format: 1
op: aclnnPowTensorTensor
extends: promoted_tensors
page: ops-math/math/pow/docs/aclnnPowTensorTensor&aclnnInplacePowTensorTensor.md
header: aclnn_pow_tensor_tensor.h
products: [950, a3, a2, 310b, 310p, 910]
rename: {other: exponent}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX128, COMPLEX64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, 1, -1, 2, -2, 3]}
  exponent:
    in: tensor
    like: self
    # Large integer exponents only overflow, and may time out. Negative ones are mentioned for INT32 alone.
    values:
      min: -3 if common == INT32 else 0 if is_integer(common) else null
      max: 40 if is_integer(common) else null
      points: [0, 1, -1, 2, 3, 0.5, 30]
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX64, COMPLEX128, BF16,
      UINT16, UINT32, UINT64]
    shape: broadcast(*shapes)
rules:
  not-both-bool:
    holds: not (is_bool(self) and is_bool(exponent))
    says: self and exponent are not both BOOL
    witness: {self.dtype: BOOL, exponent.dtype: BOOL}
errors:
  161001: ["*-null"]
  161002: [self-dtype, exponent-dtype, promotable, out-castable, broadcastable, not-both-bool]
draw:
  exponent.dtype: pick([INT32, UINT8, FLOAT]) if is_bool(lead.dtype) else null
independent: elementwise
aten: pow.Tensor_Tensor(self, exponent)
oracle: power.power(self, exponent, [common], out, product in ['310p', '910'])
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    exponent: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 2, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 9, 16, 25, 216, 343]}
earlier:
  "8.5":
    products: [a3, a2]
    params:
      # The only list is A3's.
      out: {lacks: {a3: [UINT16, UINT32, UINT64]}, unclear: {a2: [UINT16, UINT32, UINT64]}}
    compared: [out-cast-agreed, out-unclear]
