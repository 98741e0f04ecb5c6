format: 1
op: aclnnHalve
page: my-operators/halve.md
header: aclnn_halve.h
release: "1.0"
products: [a2]
params:
  self: {in: tensor, dtypes: [FLOAT], rank: [1, 4], strided: true}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank-max", out-same-dtype, out-shape]
oracle: halving.halve(self)
example:
  args:
    self: {shape: [2], dtype: FLOAT, data: [1, 3]}
    out: {shape: [2], dtype: FLOAT}
  result: {out: [0.5, 1.5]}
