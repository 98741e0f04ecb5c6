format: 1
op: aclnnBatchNormElemt
extends: batch_channels
page: ops-nn/norm/batch_norm_elemt/docs/aclnnBatchNormElemt.md
header: aclnn_batch_norm_elemt.h
products: [950, a3, a2, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 910]
params:
  input:
    {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], formats: [NC, NCL, NCHW, NCDHW, ND], except: {910: [BF16]},
     rank: [2, 8], strided: true}
  weight: &affine
    {in: tensor, optional: true, like: input, formats: [ND], rank: 1, dtype: input.dtype, shape: [channels]}
  bias: *affine
  mean: {in: tensor, like: input, formats: [ND], rank: 1, dtype: input.dtype, shape: [channels]}
  invstd:  # of a variance that is not negative
    {in: tensor, like: input, formats: [ND], rank: 1, dtype: input.dtype, shape: [channels],
     values: {min: 0, nonzero: true, max: eps ** -0.5 if eps > 0 else null}}
  eps: {in: double}
  output: {out: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
rules:
  format-fits-rank:
    {holds: axes_fit_format, when: input.format != ND, says: input has one axis for each letter of its format}
  plain-above-five-axes:
    {holds: input.rank > 5, when: input.format == ND, says: an ND input has six to eight axes}
  has-channels: {holds: channels > 0, says: the channel axis is not empty}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-same-dtype", input-format, output-format, output-same-format, input-rank, output-rank,
     weight-rank, bias-rank, mean-rank, invstd-rank, "*-shape", has-channels]
compared: [plain-above-five-axes]
draw:
  eps: pick([1e-5, 1e-5, 1e-6, 1e-3, 0.1])
sample: norm.sample_batch(lead.format, lead.rank)
independent:
  - {"*": 0, input: 1, output: 1}
  - {input: 0, output: 0}
kernel: channel_norm_kernel.from_statistics(input, weight, bias, mean, invstd, eps)
faults:
  epsilon-added-again: precision
  bias-needs-weight: specialised-path
oracle: norm.batch_from_statistics(input, weight, bias, mean, invstd, eps)
example:
  args:
    input:
      shape: [2, 4, 2]
      dtype: FLOAT
      format: NCL
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    weight: null
    bias: null
    mean: {shape: [4], dtype: FLOAT, data: [1, 2, 3, 4]}
    invstd: {shape: [4], dtype: FLOAT, data: [5, 6, 7, 8]}
    eps: 0.01
    output: {shape: [2, 4, 2], dtype: FLOAT, format: NCL}
  result: {output: [-5, 0, 0, 6, 7, 14, 16, 24, 35, 40, 48, 54, 63, 70, 80, 88]}
errata:
  optional: The error row on null pointers names all of them, but the example passes no weight and no bias.
  example: It passes three axes as ND, which the table gives to six to eight axes. Here they are NCL.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0": {products: [a3, a2, 910]}
  "8.5": {products: [a3, a2]}
