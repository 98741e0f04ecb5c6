format: 1
op: aclnnSwish
extends: aclnn
page: ops-nn/activation/swish/docs/aclnnSwish.md
header: aclnn_swish.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[point / (beta or 1) for point in gate_points()]"}
  betaOptional:
    in: scalar
    optional: true
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
    unclear: {950 a3 a2 310p 910: [COMPLEX32, COMPLEX64, COMPLEX128]}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  beta: 1 if betaOptional is null else float(betaOptional.value.real)
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape]
draw:
  betaOptional: pick([null, 1, 1.702, 2, 0.5, 0.1, 0, -1])
independent: elementwise
kernel: gated_kernel.fast_gelu(self, beta)
faults: {sigmoid-overflows: special-values, exponent-clamped: precision}
oracle: gated.swish_of(self, beta)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    betaOptional: {value: 1.1, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.7502601, 1.800499, 2.893286, 3.951486, 4.979649, 5.991849, 6.996832]}
earlier:
  "8.5": {products: [950, a3, a2]}
