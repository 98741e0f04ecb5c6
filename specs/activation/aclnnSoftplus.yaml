format: 1
op: aclnnSoftplus
extends: aclnn
page: ops-nn/activation/softplus_v2/docs/aclnnSoftplus.md
header: aclnn_softplus.h
products: [a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: [0, threshold.value / beta.value, -17.3, 11.09, 88.72]}
  beta:
    in: scalar
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL]
  threshold: {in: scalar, like: beta}
  out: {out: tensor, like: self, shape: self.shape}
rules:
  out-castable: castable(self, out)
  beta-dtype: {holds: not is_complex(beta), says: beta is not complex}
  threshold-dtype: {holds: not is_complex(threshold), says: threshold is not complex}
  scalars-ordinary:
    holds: all(is_complex(one) or castable(one, FLOAT) for one in [beta, threshold])
    says: the conversion document knows the dtypes of beta and threshold
  beta-nonzero: beta.value != 0
  scalars-fit:
    holds: fits(beta.value, self) and fits(threshold.value, self)
    says: the dtype of self holds beta and threshold
errors:
  161001: ["*-null"]
  161002: [self-dtype, beta-dtype, threshold-dtype, out-castable]
draw:
  beta: pick([1, 1, 2, 0.5, 0.1, 10, -1])
  threshold: pick([20, 20, 5, 1, 0.3, 0, -1])
independent: elementwise
aten: softplus(self, beta, threshold)
oracle: activation.softplus(self, beta.value, threshold.value)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    beta: {value: 1, dtype: FLOAT}
    threshold: {value: 5, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0.6931472, 1.313262, 2.126928, 3.048587, 4.01815, 5.006715, 6, 7]}
errata:
  beta: The notes admit every scalar that is not complex, and the error table only one that converts.
earlier:
  "8.5": {products: [a3, a2]}
