format: 1
op: aclnnAddmv
extends: on_cube
page: ops-nn/matmul/addmv/docs/aclnnAddmv.md
header: aclnn_addmv.h
products: [950, a3, a2, 310p, 910]
deterministic: [950]
deterministic_on_request: [310p, 910]
lead: mat
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL]
    except: {310p 910: [BF16]}
    rank: 1
    strided: true
  mat: {in: tensor, like: self, rank: 2, dims: [m, k], values: {summed: "mat.shape[-1]"}}
  vec: {in: tensor, like: self, values: {summed: "mat.shape[-1]"}}
  alpha: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8]}
  beta: {in: scalar, like: alpha}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT32, INT64, INT16, INT8, UINT8]
    shape: mat.shape[:1]
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let:
  left: mat
  right: vec
  common: promote(self, mat, vec)
  scalars: promote(alpha.dtype, beta.dtype)
  # A scalar counts only where it is of a higher kind than the tensors.
  promoted: >-
    common if is_float(common) or (is_integer(common) and is_integer(scalars)) else promote(common, scalars)
  # A DOUBLE self need not widen the product of narrower factors.
  precision: >-
    (promote(mat, vec) if is_float(promote(mat, vec)) else promoted) if promoted != FLOAT
    else FLOAT if cubeMathType == 0
    else FLOAT16 if cubeMathType == 2 or product in ['310p', '910'] else 'HF32'
rules:
  same-depth: {holds: "same_depth(mat.shape, vec.shape)", says: mat and vec agree on k}
  not-empty: {holds: mat.numel > 0, says: mat is not empty}
  self-broadcasts:
    {holds: "broadcasts(self.shape, mat.shape[:1])", says: self and the product broadcast together}
  self-stretches:
    holds: self.shape == mat.shape[:1] or (self.shape == [1] and alpha.value != 0)
    says: self has the shape of the product, or one element where alpha is not 0
  promotable: {says: the tensors have a common dtype, untestable: any supported dtypes have one}
  out-castable: {holds: "castable(common, out)", says: the promoted dtype can be cast to that of out}
  out-promoted: {holds: out.dtype == promoted, says: out has the promoted dtype}
  scalars-fit:
    holds: fits(alpha.value, promoted) and fits(beta.value, promoted)
    says: the promoted dtype can hold alpha and beta
    witness: {self.dtype: FLOAT16, mat.dtype: FLOAT16, vec.dtype: FLOAT16, alpha.dtype: FLOAT, alpha: 1.0e+6}
  cube-keeps-float:
    holds: cubeMathType != 0
    when: FLOAT in [promoted, promote(mat, vec)]
    products: [310p, 910]
    says: KEEP_DTYPE is not used on FLOAT, nor on FLOAT factors beside a DOUBLE self
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p, 910], says: USE_HF32 is not used}
  cube-fp16-on-floats:
    holds: cubeMathType != 2
    when: promoted not in [FLOAT, FLOAT16] or BF16 in [self.dtype, mat.dtype, vec.dtype]
    says: USE_FP16 is used on FLOAT and FLOAT16 only
  cube-hf32-needs-float:
    holds: cubeMathType != 3
    when: promote(mat, vec) != FLOAT or promoted != FLOAT
    products: [950, a3, a2]
    says: USE_HF32 is used on FLOAT only
  cube-converts-known-dtype:
    holds: cubeMathType == 0
    when: promoted == DOUBLE and promote(mat, vec) == FLOAT
    says: FLOAT factors beside a DOUBLE self keep their dtype, since either may decide on a conversion
    witness: {self.dtype: DOUBLE, mat.dtype: FLOAT, vec.dtype: FLOAT, cubeMathType: 1}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, mat-dtype, vec-dtype, self-format, mat-format, vec-format, promotable, out-castable,
     same-depth, self-broadcasts]
compared: [not-empty]
draw:
  mat: left_shape
  vec: mat.shape[1:]
  self: mat.shape[:1] if chance(0.8) else [1]
  alpha.dtype: mat.dtype if is_integer(mat) else INT64 if is_bool(mat) else FLOAT
  beta.dtype: dtype_of('alpha')
  out.dtype: promoted
  unscaled: chance(0.3)
  beta: 1 if unscaled else pick([1, 2, 0, 0, -1, 0.5, -2.5, 0.1, 7])
  alpha: 1 if unscaled else pick([1, 2, 0, -1, 3, 0.5, -2.5, 1.2])
  cubeMathType: >-
    pick([0, 0, 1] + ([2] if promoted in [FLOAT, FLOAT16] else []) + ([3] if promoted == FLOAT else []))
data: mixed_products.fitted_factors(mat, vec)
independent: {self: 0, mat: 0, out: 0}
aten:  # BLAS may scale an operand by alpha first, which overflows where the product does not
  call: addmv(self, mat, vec, beta=beta, alpha=alpha)
  up_to: 3e38 / max(abs(alpha.value), 1)
oracle: mixed_products.scaled_sum(self, mat, vec, beta, alpha, out, promoted, precision)
example:
  args:
    self: {shape: [2], dtype: FLOAT, data: [1, 1]}
    mat: {shape: [2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    vec: {shape: [2], dtype: FLOAT, data: [1, 1]}
    alpha: {value: 1, dtype: FLOAT}
    beta: {value: 1, dtype: FLOAT}
    out: {shape: [2], dtype: FLOAT}
    cubeMathType: 1
  result: {out: [3, 3]}
errata:
  beta: The page does not say whether a beta of 0 hides NaN and infinity in self. Either is accepted.
earlier:
  "8.5":
    products: [a3, a2]
    params:
      self mat vec: {lacks: {a3 a2: [BF16]}}
      out: {has: {a3 a2: [BOOL]}, lacks: {a3 a2: [BF16]}}
