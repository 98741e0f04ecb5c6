format: 1
op: aclnnInterleaveRope
extends: aclnn
page: ops-transformer/posembedding/interleave_rope/docs/aclnnInterleaveRope.md
header: aclnn_interleave_rope.h
products: [950]
params:
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 4, strided: true, dims: [batch, heads, length, _]}
  # Tables far past 1 would make every product of a large element overflow, which frees it.
  cos: {in: tensor, like: x, dtype: x.dtype, values: {min: -4, max: 4}}
  sin: {in: tensor, like: x, dtype: x.dtype, shape: cos.shape, values: {min: -4, max: 4}}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
rules:
  table-broadcasts:
    holds: broadcasts(cos.shape, x.shape) and broadcast(cos.shape, x.shape) == x.shape
    says: cos broadcasts to x
  table-has-one-head:
    holds: cos.shape[1] == 1
    says: the N of cos is 1
    witness: {x: "[2, 3, 5, 64]", cos: x.shape}
  table-has-batch:
    holds: cos.shape[0] == x.shape[0]
    says: cos has the B of x, since the constraints let only S and N be 1
    witness: {x: "[2, 3, 5, 64]", cos: "[1, 1, 5, 64]"}
  head-size-is-64:
    holds: x.shape[3] == cos.shape[3] == 64
    says: D is 64
    witness: {x: "[2, 3, 5, pick([32, 128])]"}
errors:
  161002: ["*-dtype", "*-format"]
  561002: [sin-shape, out-shape, table-broadcasts]
compared: [table-has-one-head, table-has-batch]
draw:
  x: "[size(), size(), size(), 64]"
  cos: "[x.shape[0], 1, pick([x.shape[2], x.shape[2], 1]), x.shape[3]]"
independent: "[0, 1, 2]"
oracle: rotary.embedding(x, cos, sin, 'interleave-half')
kernel: rotary_kernel.embedding(x, cos, sin, 'interleave-half')
faults:
  rotary-pairs-not-gathered: specialised-path
  rotary-sine-negated: specialised-path
  rotary-one-angle-for-each-pair: specialised-path
  rotary-table-of-first-batch: specialised-path
  rotary-last-tile-keeps-table: tail
allows:
  single-element crash-on-one-element tail-unwritten input-tail-unread: {says: D is 64}
  row-one-past-256-bytes column-path copy-above-65535-bytes: {says: D is 64}
example:
  args:
    x: {shape: [1, 1, 1, 64], dtype: FLOAT16}
    cos: {shape: [1, 1, 1, 64], dtype: FLOAT16}
    sin: {shape: [1, 1, 1, 64], dtype: FLOAT16}
    out: {shape: [1, 1, 1, 64], dtype: FLOAT16}
  result: {}  # the page prints none
earlier:
  "9.1":
    errata: {RotateHalf: "The formula reads past D for the second half, which the text takes from the first."}
  "9.0": {page: null}
