format: 1
op: aclnnAdaptiveAvgPool3dBackward
extends: adaptive_gradient
page: ops-nn/pooling/adaptive_avg_pool3d_grad/docs/aclnnAdaptiveAvgPool3dBackward.md
header: aclnn_adaptive_avg_pool3d_backward.h
products: [950, a3, a2, 310p, 910]
deterministic: false
deterministic_on_request: true
lead: self
params:
  gradOutput:
    in: tensor
    like: self
    dtype: self.dtype
    format: self.format
    dims: [_..., out_depth, out_height, out_width]
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCDHW, ND]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
let:
  pooled_axes: 3
  first_filled: 1 if product == '950' else 0
rules:
  not-empty:
    holds: "0 not in self.shape[first_filled:] + gradOutput.shape[first_filled:]"
    says: no axis of an input is 0, but for the first on 950
  empty-axis-is-batch:
    holds: self.rank == 5
    when: self.shape[0] == 0
    products: [950]
    says: a first axis of 0 is the N of five axes
    witness: {self: "[0, 2, 3, 4]", self.format: ND}
  format-fits-rank: {holds: self.rank == 5, when: self.format == NCDHW, says: an NCDHW tensor has five axes}
errors:
  161001: ["*-null"]
  161002:
    [gradOutput-dtype, self-dtype, gradOutput-format, self-format, "*-same-dtype", "*-rank", out-shape,
     not-empty, gradOutput-same-format, same-leading-axes]
independent: range(-self.rank, -3)
aten: _adaptive_avg_pool3d_backward(gradOutput, self)
oracle: adaptive_pool.average_backward(gradOutput, self, pooled_axes)
earlier:
  "9.0": {products: [a3, a2, 310p, 910]}
  "8.5":
    products: [a3, a2]
    params: {out: {strided: false}}
    compared: [out-contiguous]
