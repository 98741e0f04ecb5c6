format: 1
op: aclnnMaxUnpool2d
extends: aclnn
page: ops-nn/index/scatter_elements/docs/aclnnMaxUnpool2d.md
header: aclnn_max_unpool2d.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT16, INT32, INT64, INT8, UINT8, DOUBLE]
    formats: [ND, NCHW]
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
  indices:
    in: tensor
    like: self
    dtypes: [INT64, INT32]
    format: self.format
    shape: self.shape
    values: {index_below: prod(outputSize), unique_over: [-2, -1]}
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: self.shape[:-2] + outputSize
rules:
  plane-fits:
    holds: outputSize[0] * outputSize[1] >= self.shape[-2] * self.shape[-1]
    says: the product of outputSize is at least H * W
  out-leading-axes:
    holds: out.shape[:self.rank - 2] == self.shape[:-2]
    says: out has the N and C of self
  out-plane:
    holds: out.shape[self.rank - 2:self.rank] == outputSize
    when: len(outputSize) == 2
    says: the H and W of out are outputSize
  not-empty: {holds: self.numel > 0, says: self is not empty}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, indices-dtype, out-same-dtype, self-rank, indices-shape, outputSize-length, plane-fits,
     out-leading-axes, out-plane]
sample: unpool.sample(self.shape[-2:])
independent: range(-self.rank, -2)
aten: max_unpool2d(self, indices, outputSize)
oracle: unpool.max_unpool(self, indices, outputSize)
piecewise:
  call: long_moves.max_unpool(self, indices, outputSize)
  when: prod(self.shape[-2:]) <= 2**18
example:
  args:
    self: {shape: [1, 1, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    indices: {shape: [1, 1, 2, 2], dtype: INT64, data: [3, 8, 11, 13]}
    outputSize: [4, 4]
    out: {shape: [1, 1, 4, 4], dtype: FLOAT}
  result: {out: [0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 3, 0, 4, 0, 0]}
errata:
  errors: Two rows state the limit on the product of outputSize; they are one rule.
  workspaceSize: The second phase's table names aclnnLogAddExp by mistake.
