format: 1
op: aclnnInstanceNorm
extends: aclnn
page: ops-nn/norm/instance_norm_v3/docs/aclnnInstanceNorm.md
header: aclnn_instance_norm.h
products: [310p]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 4, strided: true, values: {averaged: places}}
  gamma: &affine {in: tensor, like: x, rank: 1, dtype: x.dtype, shape: [channels]}
  beta: *affine
  dataFormat: {in: string, choices: [NCHW, NHWC]}
  eps: {in: double}
  y: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  mean: {out: tensor, like: x, dtype: x.dtype, shape: statistic_shape}
  variance: {out: tensor, like: x, unclear: {310p: [BF16]}, dtype: x.dtype, shape: statistic_shape}
let:
  channel_axis: 3 if dataFormat == 'NHWC' else 1
  channels: x.shape[channel_axis]
  places: prod(removed(x.shape, channel_axis)[1:])
  statistic_shape: "replaced([x.shape[0], 1, 1, 1], channel_axis, channels)"
rules:
  axes-fill-a-block:
    holds: min(channels, places) * item_size(x) >= 32
    when: x.numel > 0
    says: the channels, and the places of a plane, each take at least 32 bytes
  empty-only-by-batch:
    holds: min(channels, places) * item_size(x) >= 32
    when: x.numel == 0
    says: an empty input has such channels and planes too
  eps-not-negative: {holds: not eps < 0, says: eps is not negative}
  product-supported: {untestable: a call on another product is open}
  intermediates-made: {untestable: no argument makes an inner result null}
  executor-made: {untestable: no argument makes the executor fail}
errors:
  161001: ["*-null"]
  161002:
    [x-dtype, gamma-dtype, beta-dtype, y-dtype, mean-dtype, variance-dtype, x-rank, gamma-rank, beta-rank,
     gamma-shape, beta-shape, dataFormat-choice, product-supported]
  561101: [executor-made]
  561103: [axes-fill-a-block, intermediates-made]
dims: {batch: "x.shape[0]", channels: channels, columns: places}
draw:
  least: 32 // max(item_size(lead.dtype), 1)
  samples: size()
  depth: size(least)
  height: size()
  width: size(ceil_div(least, max(height, 1)))
  x: "[samples, height, width, depth] if dataFormat == 'NHWC' else [samples, depth, height, width]"
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1, 2])
independent: {x: 0, y: 0, mean: 0, variance: 0}
kernel: channel_norm_kernel.instance(x, gamma, beta, dataFormat, eps)
faults:
  variance-in-one-pass: precision
  variance-unbiased: precision
  epsilon-outside-root: precision
  last-rows-missed: tail
oracle: norm.instance(x, gamma, beta, dataFormat, eps)
example:
  args:
    x:
      shape: [1, 8, 4, 4]
      dtype: FLOAT
      data: [0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77,
        0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77]
    gamma: {shape: [8], dtype: FLOAT, data: [1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5]}
    beta: {shape: [8], dtype: FLOAT, data: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5]}
    dataFormat: NCHW
    eps: 1.0e-05
    y: {shape: [1, 8, 4, 4], dtype: FLOAT}
    mean: {shape: [1, 8, 1, 1], dtype: FLOAT}
    variance: {shape: [1, 8, 1, 1], dtype: FLOAT}
  result:
    y: [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5,
      0.5, 0.5, 0.5]
    mean: [0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77, 0.77]
    variance: [0, 0, 0, 0, 0, 0, 0, 0]
errata:
  mean: It is said to keep the first two axes of x, which fits NCHW. With NHWC it keeps N and C.
  variance: The table gives it BFLOAT16 too, and the constraints do not.
earlier:
  "8.5": {page: null}
