format: 1
op: aclnnNormalTensorFloat
extends: random
page: ops-math/random/stateless_random_normal_v2/docs/aclnnNormalTensorFloat.md
header: aclnn_normal_out.h
products: [950]
params:
  mean:
    in: tensor
    dtypes: [BF16, FLOAT16, FLOAT, DOUBLE]
    rank: [0, 8]
    strided: true
    values: {finite: true}
  std: {in: float}
  seed: {in: int64}
  offset: {in: int64}
  out: {out: tensor, like: mean, dtype: mean.dtype}
random: [seed, offset]
let:
  returns_at_once: mean.numel == 0 and out.numel == 0 and out.rank == mean.rank
rules:
  std-not-negative: {holds: not std < 0, says: std is not negative}
  broadcastable:
    holds: broadcasts(mean.shape, out.shape)
    when: not returns_at_once
    says: the shapes broadcast
  mean-fits-out:
    holds: broadcast(mean.shape, out.shape) == out.shape
    when: broadcasts(mean.shape, out.shape) and not returns_at_once
    says: mean broadcasts to the shape of out
  empty-shapes-agree:
    holds: broadcasts(mean.shape, out.shape) and broadcast(mean.shape, out.shape) == out.shape
    when: returns_at_once
    says: an empty mean broadcasts to an empty out, since the page both accepts and refuses others
    witness: {mean: "[0, 3]", out: "[0, 2]"}
  offset-not-negative: {holds: offset >= 0, says: "offset, a place in the stream, is not negative"}
  offset-aligned: {holds: offset % 4 == 0, products: [950], says: offset is a multiple of 4}
compared: ["offset-*"]
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", broadcastable, mean-fits-out]
dims:
  rows: prod(out.shape[:-1])
  columns: prod(out.shape[-1:])
draw:
  whole: shape(lead.rank)
  mean: broadcastable(whole)
  out: whole
sample: sampling_real.normal_numbers(out, ["std"])
data: sampling_real.normal_tensors(out, mean, std)
aten: {call: "normal.Tensor_float(mean, std)", when: mean.shape == out.shape}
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
    std: 1.2
    seed: 1
    offset: 4
    out: {shape: [1, 4], dtype: FLOAT}
  result: {}
earlier:
  "9.0":
    open: [mean-fits-out]
    let: {returns_at_once: "false"}
    rules: {offset-aligned: null, empty-shapes-agree: null}
    params:
      mean: {lacks: {950: [BF16]}, strided: false}
      out: {lacks: {950: [BF16]}, strided: false, dtype: null}
    left_out: {mixed-dtypes: {when: out.dtype != mean.dtype, says: tensors of several dtypes}}
  "8.5":
    rules: {same-shape: {holds: mean.shape == out.shape, says: out has the shape of mean}}
    compared: [offset-*, same-shape]
    draw: {mean: whole}
    products: [950, a3, a2]
    params: {mean out: {lacks: {a3 a2: [BF16]}}}
