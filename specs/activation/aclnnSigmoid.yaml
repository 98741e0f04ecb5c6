format: 1
op: aclnnSigmoid
extends: aclnn
page: ops-nn/activation/sigmoid/docs/aclnnSigmoid&aclnnInplaceSigmoid.md
header: aclnn_sigmoid.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    unclear: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: sigmoid_points()}
  out: {out: tensor, like: self, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", out-shape]
compared: ["*-unclear"]
independent: elementwise
aten: sigmoid(self)
oracle: transcendental.sigmoid(self, out)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [0, 1, 2, 3]}
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [0.5, 0.7310586, 0.8807971, 0.9525741]}
errata:
  self.dtypes: The page denies BF16 to 310p and 910 for the in-place form alone.
earlier:
  "8.5":
    products: [950, a3, a2]
    params:
      self: {has: {950 a3 a2: [BOOL, COMPLEX128, COMPLEX64, DOUBLE, INT16, INT32, INT64, INT8, UINT8]}}
      out: {has: {950 a3 a2: [COMPLEX128, COMPLEX64, DOUBLE]}}
    rules:
      complex-kept: {holds: is_complex(out), when: is_complex(self), says: a complex self has a complex out}
