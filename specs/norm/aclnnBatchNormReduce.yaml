format: 1
op: aclnnBatchNormReduce
extends: aclnn
page: ops-nn/norm/bn_training_reduce/docs/aclnnBatchNormReduce.md
header: aclnn_batch_norm_reduce.h
products: [950, a3, a2]
deterministic: false
deterministic_on_request: true
params:
  x:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], formats: [NCHW], rank: 4, strided: true,
     dims: [batch, channels, rows, columns], values: {summed: "x.numel // max(x.shape[1], 1)"}}
  sum: &sum {out: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "x.shape[1:2]"}
  squareSum: *sum
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-shape"]
independent: {"*": 0, x: 1}
kernel: channel_norm_kernel.sums(x)
faults:
  squares-in-16-bits: precision
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
oracle: batch_statistics.sums(x)
example:
  args:
    x:
      shape: [1, 2, 3, 4]
      dtype: FLOAT
      format: NCHW
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    sum: {shape: [2], dtype: FLOAT}
    squareSum: {shape: [2], dtype: FLOAT}
  result: {sum: [12, 12], squareSum: [12, 12]}
earlier:
  "9.1": {products: [a3, a2]}
