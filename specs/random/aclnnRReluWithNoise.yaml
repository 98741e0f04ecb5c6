format: 1
op: aclnnRReluWithNoise
extends: random
page: ops-nn/activation/leaky_relu/docs/aclnnRReluWithNoise&aclnnInplaceRReluWithNoise.md
header: aclnn_rrelu_with_noise.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {910: [BF16]}
    rank: [0, 32]
    strided: true
    values: {points: [0]}
  noise: {inout: tensor, like: self, dtype: self.dtype, format: self.format, shape: self.shape}
  lower: {in: scalar, like: self}
  upper: {in: scalar, like: self}
  training: {in: bool}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: self, strided: false, dtype: self.dtype, format: self.format, shape: self.shape}
random: [seed, offset]
rules:
  noise-has-room: {holds: noise.numel >= self.numel, says: noise has at least as many elements as self}
  noise-shape:
    holds: noise.shape == self.shape
    when: noise.numel >= self.numel
    says: noise has the shape of self, which the page both advises and demands
  bounds-in-order: {holds: not lower.value.real > upper.value.real, says: lower is not above upper}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
errors:
  161001: [self-null, noise-null, out-null]
  161002: [self-dtype, noise-dtype, noise-has-room, "*-same-dtype", "*-same-format", out-shape, self-rank-max,
    noise-rank-max]
compared: [offset-not-negative, out-contiguous]
draw:
  # Past 8 axes the further ones are 1, or else the tensor would be too large.
  few: shape(min(lead.rank, 8))
  self: few[:1] + [1 for axis in range(8, lead.rank)] + few[1:]
  training: not chance(0.2)
  bounds: pick([[0.125, 1 / 3], [0.125, 1 / 3], [0.1, 0.3], [0.5, 1], [2, 4], [-0.75, -0.25], [0.25, 0.25]])
  lower: bounds[0]
  upper: bounds[1]
data: rrelu.stale_noise(noise)
kernel: rrelu_kernel.rrelu(self, noise, lower.value, upper.value, training, stream)
faults: {noise-not-masked: dispatch, noise-is-1-at-0: special-values, result-draws-again: stale-state}
oracle: rrelu.rrelu(self, noise, lower.value, upper.value, training)
example:
  args:
    self: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
    noise: {shape: [2, 2], dtype: FLOAT, data: [4, 3, 2, 1]}
    lower: {value: 0.1, dtype: FLOAT}
    upper: {value: 0.3, dtype: FLOAT}
    training: false
    seed: 0
    offset: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result: {noise: [4, 3, 2, 1], out: [1, 2, 3, 4]}
errata:
  noise: The table calls noise an input, while the formula computes it in training.
earlier:
  "9.1": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
