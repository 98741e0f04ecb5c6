format: 1
op: aclnnSilu
extends: aclnn
page: ops-nn/activation/swish/docs/aclnnSilu.md
header: aclnn_silu.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: gate_points()}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape]
independent: elementwise
aten: silu(self)
oracle: activation.silu(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0.7310586, 1.761594, 2.857722, 3.928055, 4.966536, 5.985164, 6.993623]}
earlier:
  "8.5": {products: [950, a3, a2]}
