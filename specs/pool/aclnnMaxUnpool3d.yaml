format: 1
op: aclnnMaxUnpool3d
extends: aclnn
page: ops-nn/index/scatter_elements/docs/aclnnMaxUnpool3d.md
header: aclnn_max_unpool3d.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, INT16, INT32, INT64, INT8, UINT8, DOUBLE]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  indices:
    in: tensor
    like: self
    dtypes: [INT64, INT32]
    shape: self.shape
    values: {index_below: prod(outputSize), unique_over: [-3, -2, -1]}
  outputSize: {in: int_array, length: 3, dims: [out_depth, out_height, out_width]}
  stride: {in: int_array, length: 3}
  padding: {in: int_array, length: 3}
  outRef: {out: tensor, like: self, dtype: self.dtype, shape: "self.shape[:-3] + outputSize"}
rules:
  outputSize-length:
    holds: len(outputSize) == 3
    says: outputSize has 3 elements
    witness: {outputSize: "[2, prod(self.shape[-3:])]"}
  plane-fits:
    holds: outputSize[0] * outputSize[1] * outputSize[2] >= prod(self.shape[-3:])
    says: the product of outputSize is at least D * H * W
  outRef-leading-axes:
    holds: outRef.shape[:self.rank - 3] == self.shape[:-3]
    says: outRef has the N and C of self
  outRef-plane:
    holds: outRef.shape[self.rank - 3:self.rank] == outputSize
    when: len(outputSize) == 3
    says: the D, H and W of outRef are outputSize
  not-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but N is 0}
  stride-positive: {holds: all(step > 0 for step in stride), says: every stride is above 0}
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, indices-dtype, outRef-same-dtype, self-rank, indices-shape, "*-length", plane-fits,
     not-empty, stride-positive, outRef-leading-axes, outRef-plane]
draw:
  # Both are reserved, and must not change the result.
  stride: "[between(1, 4) for _ in range(3)]"
  padding: "[between(0, 3) for _ in range(3)]"
sample: unpool.sample(self.shape[-3:])
independent: range(-self.rank, -3)
aten: max_unpool3d(self, indices, outputSize, stride, padding)
oracle: unpool.max_unpool(self, indices, outputSize)
piecewise:
  call: long_moves.max_unpool(self, indices, outputSize)
  when: prod(self.shape[-3:]) <= 2**18
example:
  args:
    self: {shape: [1, 1, 2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    indices: {shape: [1, 1, 2, 2], dtype: INT64, data: [3, 8, 11, 13]}
    outputSize: [1, 4, 4]
    stride: [1, 2, 3]
    padding: [1, 2, 3]
    outRef: {shape: [1, 1, 4, 4], dtype: FLOAT}
  result: {outRef: [0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 3, 0, 4, 0, 0]}
errata:
  formula: It says that the last two axes are merged. The last three are, as its range of i shows.
