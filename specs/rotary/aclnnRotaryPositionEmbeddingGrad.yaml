format: 1
op: aclnnRotaryPositionEmbeddingGrad
extends: _rotating_one
page: ops-transformer/posembedding/rotary_position_embedding_grad/docs/aclnnRotaryPositionEmbeddingGrad.md
header: aclnn_rotary_position_embedding_grad.h
products: [950, a3, a2]
params:
  dy: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: [3, 4], strided: true, values: {summed: terms}}
  cos: {in: tensor, like: dy, dtype: dy.dtype}
  sin: {in: tensor, like: dy, dtype: dy.dtype, shape: cos.shape}
  xOptional:
    {in: tensor, optional: true, like: dy, dtype: dy.dtype, shape: dy.shape, values: {summed: terms}}
  mode: {in: int64, choices: [0, 1, 2, 3]}
  dxOut: {out: tensor, like: dy, strided: false, dtype: dy.dtype, shape: dy.shape}
  dcosOut: {out: tensor, like: dy, strided: false, dtype: dy.dtype}
  dsinOut: {out: tensor, like: dy, strided: false, dtype: dy.dtype}
let:
  rotated: dy
  terms: 1 if xOptional is null else dy.numel // max(cos.numel, 1)
  like_tables: dcosOut.shape == cos.shape and dsinOut.shape == cos.shape
  summable_layouts: "[one for one in short_layouts if xOptional is null or prod(one[:2]) <= 1024]"
rules:
  gradients-like-tables:
    holds: like_tables or (xOptional is null and dcosOut.shape == dsinOut.shape == [1] * (dy.rank - 1) + [0])
    says: dcosOut and dsinOut have the shape of cos, or without xOptional are empty as in the example
  optional-shapes-match:
    holds: like_tables and xOptional.shape == dy.shape
    when: xOptional is not null
    products: [a3, a2]  # for 950 the constraints do not name these tensors
    says: xOptional has the shape of dy, and dcosOut and dsinOut that of cos
  at-most-1024-heads-summed:
    holds: len(summable_layouts) > 0
    when: mode == 0 and len(short_layouts) > 0
    products: [a3, a2]
    says: with xOptional, B * N is at most 1,024
    witness: {mode: 0, batch: 25, heads: 41, length: 2, s_axis: 1, kept: "[1, 1]", xOptional: sizes}
  batch-below-length:
    holds: >-
      any(axis == 0 or table_b == 1 or table_n == n or b < s
          for b, n, s, axis, table_b, table_n in summable_layouts)
    when: len(summable_layouts) > 0
    products: [a3, a2]
    says: where cos is B1SD or BS1D, B is below S
    witness: {mode: 0, batch: 3, heads: 2, length: 3, s_axis: 2, kept: "[3, 1]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format"]
  561002:
    - dy-rank
    - sin-shape
    - dxOut-shape
    - optional-shapes-match
    - head-size-divides
    - head-size-within-limit
    - table-broadcasts
    - table-has-tokens
    - table-fits-a-layout
    - batch-and-heads-below-1000
    - at-most-1024-heads-summed
    - batch-below-length
    - mode-choice
draw:
  dy: sizes
  dcosOut: "[1] * (dy.rank - 1) + [0] if xOptional is null and chance(0.4) else cos.shape"
  dsinOut: dcosOut.shape
independent: range(-dy.rank, -1)
oracle: rotary.gradients(dy, cos, sin, xOptional, style)
kernel: rotary_kernel.gradients(dy, cos, sin, xOptional, style)
faults:
  rotary-gradient-by-opposite-angle: specialised-path
  rotary-sine-gradient-unsigned: specialised-path
  rotary-sum-over-one-axis: specialised-path
  rotary-sum-drops-last-tile: tail
  rotary-sum-in-own-dtype: precision
example:
  args:
    dy: {shape: [1, 1, 1, 128], dtype: FLOAT}
    cos: {shape: [1, 1, 1, 128], dtype: FLOAT}
    sin: {shape: [1, 1, 1, 128], dtype: FLOAT}
    xOptional: null
    mode: 1
    dxOut: {shape: [1, 1, 1, 128], dtype: FLOAT}
    dcosOut: {shape: [1, 1, 1, 0], dtype: FLOAT}
    dsinOut: {shape: [1, 1, 1, 0], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  mode: The note for 950 names only modes 2 and 3, but the constraints speak of all four.
  BS1D: The page wants B below S there. But such shapes are also SB1D in SBND, which has no such limit.
earlier:
  "9.0":
    params: {dy cos sin xOptional dxOut dcosOut dsinOut: {rank: 4}}
    open: [dy-rank-min]  # the constraints list TND
  "8.5":
    products: [a3, a2]
    deterministic: false
    rules: {batch-below-length: null}
