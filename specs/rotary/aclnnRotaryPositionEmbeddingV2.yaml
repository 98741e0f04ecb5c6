format: 1
op: aclnnRotaryPositionEmbeddingV2
extends: _rotating_one
page: ops-transformer/posembedding/rotary_position_embedding/docs/aclnnRotaryPositionEmbeddingV2.md
header: aclnn_rotary_position_embedding_v2.h
products: [950, a3, a2]
deterministic: false
params:
  x: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], rank: [3, 4], strided: true}
  cos: {in: tensor, like: x, dtype: x.dtype}
  sin: {in: tensor, like: x, dtype: x.dtype, shape: cos.shape}
  mode: {in: int64, choices: [0, 1, 2, 3]}
  rotate:
    {in: tensor, optional: true, like: x, rank: 2, strided: false, dtype: x.dtype, shape: "[head_size, head_size]"}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
let:
  rotated: x
rules:
  no-matrix:
    holds: rotate is null
    products: [950]
    says: rotate is null on 950
    witness: {rotate: "[drawn_size, drawn_size]", drawn_size: 32}
errors:
  161002: [x-dtype, cos-dtype, sin-dtype, out-dtype, x-format, cos-format, sin-format, out-format]
  561002: [sin-shape, out-shape, table-broadcasts, mode-choice]
draw:
  x: sizes
  rotate: "[drawn_size, drawn_size] if product != '950' and chance(0.5) else null"
data: rotary.telling_matrix(rotate, style)
independent: {"*": "range(-x.rank, -1)", rotate: "[]"}
oracle: rotary.by_matrix(x, cos, sin, rotate, style)
kernel: rotary_kernel.by_matrix(x, cos, sin, rotate, style)
faults:
  rotary-unaligned-end-not-crossed: tail
  rotary-matrix-ignored: specialised-path
  rotary-matrix-transposed: specialised-path
allows:
  "rotary-matrix-*": {says: 950 takes no matrix, products: [950]}
example:
  args:
    x: {shape: [1, 1, 1, 128], dtype: FLOAT}
    cos: {shape: [1, 1, 1, 128], dtype: FLOAT}
    sin: {shape: [1, 1, 1, 128], dtype: FLOAT}
    mode: 1
    rotate: {shape: [128, 128], dtype: FLOAT}
    out: {shape: [1, 1, 1, 128], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  mode: The note for 950 names only modes 2 and 3, but its constraints speak of all four.
  cores: The limit for BNSD depends on the number of cores, which the page does not give. 64 is on the safe side.
  rotate: The matrix of the C++ example lacks the minus signs of the one in Python.
earlier:
  "9.0":
    params: {out: {rank: 4}}
  "8.5": {page: null}
