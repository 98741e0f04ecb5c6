format: 1
op: aclnnNormalTensorTensor
extends: random
page: ops-math/random/stateless_random_normal_v2/docs/aclnnNormalTensorTensor.md
header: aclnn_normal_out.h
products: [950]
params:
  mean:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT, DOUBLE]
    rank: [0, 8]
    strided: true
    values: {finite: true}
  std: {in: tensor, like: mean, dtype: mean.dtype, values: {min: 0, finite: true}}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: mean, dtype: mean.dtype, shape: "broadcast(mean.shape, std.shape)"}
random: [seed, offset]
let:
  returns_at_once: 0 in [mean.numel, std.numel] and out.numel == 0
rules:
  broadcastable:
    holds: broadcasts(mean.shape, std.shape)
    when: not returns_at_once
    says: the shapes of mean and std broadcast
  out-shape:
    holds: out.shape == broadcast(mean.shape, std.shape)
    when: not returns_at_once
    says: out has the shape to which mean and std broadcast
  empty-shapes-agree:
    holds: broadcasts(mean.shape, std.shape) and out.shape == broadcast(mean.shape, std.shape)
    when: returns_at_once
    says: empty inputs broadcast to an empty out, since the page both accepts and refuses others
    witness: {mean: "[0, 3]", std: "[0, 3]", out: "[0, 2]"}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", broadcastable, out-shape]
dims:
  rows: prod(out.shape[:-1])
  columns: prod(out.shape[-1:])
draw:
  whole: shape(lead.rank)
  mean: broadcastable(whole)
  std: whole if mean.shape != whole else broadcastable(whole)
data: sampling_real.normal_tensors(out, mean, std)
aten: normal.Tensor_Tensor(mean, std)
kernel: sampling_kernel.normal(out, mean, std, stream)
faults:
  tails-cut-at-3: precision
  pairs-are-equal: specialised-path
  logarithm-of-0: special-values
  deviation-taken-for-variance: dispatch
oracle: sampling_real.normal(out, mean, std)
example:
  args:
    mean: {shape: [1, 4], dtype: FLOAT, data: [1.1, 1.2, 1.3, 1.4]}
    std: {shape: [1, 4], dtype: FLOAT, data: [0.5, 0.6, 0.4, 0.5]}
    seed: 1
    offset: 4
    out: {shape: [1, 4], dtype: FLOAT}
  result: {}
earlier:
  "9.0":
    let: {returns_at_once: "false"}
    rules:
      offset-aligned: null
      empty-shapes-agree: null
      promotable: {says: the dtypes promote to one that converts to out's, untestable: all of its floats do}
    errors: {161002: [promotable]}
    params:
      mean: {lacks: {950: [BF16]}, strided: false}
      std out: {lacks: {950: [BF16]}, strided: false, dtype: null}
    left_out:
      mixed-dtypes: {when: 'not same([mean.dtype, std.dtype, out.dtype])', says: tensors of several dtypes}
  "8.5":
    rules: {same-count: {holds: mean.numel == std.numel, says: mean and std have equally many elements}}
    compared: [offset-*, same-count]
    draw:
      mean: whole
      std: whole
    products: [950, a3, a2]
    params: {mean std out: {lacks: {a3 a2: [BF16]}}}
