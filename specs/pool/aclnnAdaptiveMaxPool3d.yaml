format: 1
op: aclnnAdaptiveMaxPool3d
extends: adaptive_maximum
page: ops-nn/pooling/adaptive_max_pool3d/docs/aclnnAdaptiveMaxPool3d.md
header: aclnn_adaptive_max_pool3d.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCDHW, NCHW]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  outputSize: {in: int_array, length: 3, dims: [out_depth, out_height, out_width]}
  outputOut:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
  indicesOut:
    out: tensor
    like: self
    dtypes: [INT32, INT64]
    except: {a3 a2: [INT64]}
    format: self.format
    shape: outputOut.shape
rules:
  not-empty: {holds: self.numel > 0, says: self is not empty}
  format-fits-rank:
    holds: (self.format == NCHW) == (self.rank == 4)
    says: an NCHW tensor has four axes, and an NCDHW tensor five
  volume-fits-int32:
    holds: prod(self.shape[-3:]) < 2**31
    says: D * H * W fits INT32
    witness: {self: "[1] * (lead.rank - 3) + [2048, 1024, 1024]", outputSize: "[1, 2, 2]"}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", "*-rank", "*-shape", outputOut-same-dtype, outputSize-length, size-not-negative,
     volume-fits-int32]
draw:
  outputSize: "[1, 1, 1] if chance(0.15) else [resized(n) for n in self.shape[-3:]]"
independent: range(-self.rank, -3)
aten: adaptive_max_pool3d(self, outputSize)
oracle: adaptive_pool.maximum(self, outputSize)
example:
  args:
    self:
      shape: [1, 1, 1, 4, 4]
      dtype: FLOAT
      format: NCDHW
      data: [0, 1, 2, 3, 4.1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    outputSize: [1, 2, 2]
    outputOut: {shape: [1, 1, 1, 2, 2], dtype: FLOAT, format: NCDHW}
    indicesOut: {shape: [1, 1, 1, 2, 2], dtype: INT32, format: NCDHW}
  result: {outputOut: [5, 7, 13, 15], indicesOut: [5, 7, 13, 15]}
errata:
  formula: It closes each window on the right, which would read past the input. The right end is excluded.
  platform: One error row refuses other products. Like every call on such a product, that is open.
earlier:
  "8.5":
    products: [a3, a2]
    errata: {shapes: "The constraints give the outputs the depth of self. The formula takes outputSize[0]."}
