format: 1
op: aclnnAdaptiveMaxPool2d
extends: adaptive_maximum
page: ops-nn/pooling/adaptive_max_pool2d/docs/aclnnAdaptiveMaxPool2d.md
header: aclnn_adaptive_max_pool2d.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    formats: [NCHW, NCL, NHWC]
    rank: [3, 4]
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  outputOut:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
  indicesOut: {out: tensor, like: self, dtypes: [INT64], format: self.format, shape: outputOut.shape}
rules:
  outputOut-shape:
    holds: outputOut.shape == with_spatial(self, outputSize)
    when: self.format != NHWC or self.rank != 3  # for which the page gives no shape
    says: outputOut has the shape of self, with outputSize as H and W
  only-first-axis-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
  format-fits-rank:
    holds: (self.format == NCL) == (self.rank == 3)
    says: an NCL tensor has three axes, and the others four
  inner-failure: {untestable: the page names no call that fails the internal checks}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, outputOut-same-dtype, indicesOut-dtype, self-rank, only-first-axis-empty, "*-shape",
     outputSize-length, size-not-negative, self-format]
  561103: [inner-failure]
dims:
  batch: prod(self.shape[:-3])
  channels: self.shape[-1 if self.format == NHWC else -3]
  height: spatial(self, 2)[0]
  width: spatial(self, 2)[1]
draw:
  outputSize: "[1, 1] if chance(0.15) else [resized(n) for n in spatial(self, 2)]"
independent: plane_axes(self, 2)
aten:
  call: adaptive_max_pool2d(self, outputSize)
  when: self.format != NHWC  # ATen takes channels first
oracle: adaptive_pool.maximum(self, outputSize)
example:
  args:
    self:
      shape: [1, 1, 4, 4]
      dtype: FLOAT
      format: NCHW
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    outputSize: [2, 2]
    outputOut: {shape: [1, 1, 2, 2], dtype: FLOAT, format: NCHW}
    indicesOut: {shape: [1, 1, 2, 2], dtype: INT64, format: NCHW}
  result: {outputOut: [5, 7, 13, 15], indicesOut: [5, 7, 13, 15]}
errata:
  outputSize: Its row allows 0 and the error table refuses it, so 0 is open.
  formula: The page has none. The windows are those of aclnnAdaptiveMaxPool3d, and an index is h * W + w.
earlier:
  "8.5":
    page: ops-nn/pooling/adaptive_max_pool3d/docs/aclnnAdaptiveMaxPool2d.md
    products: [a3, a2]
    errors: {161002: [size-not-zero]}
    errata: {outputSize: "Only later rows allow 0, so here the error table holds."}
