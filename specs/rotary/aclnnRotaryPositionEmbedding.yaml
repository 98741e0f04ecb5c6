format: 1
op: aclnnRotaryPositionEmbedding
extends: _rotating_one
page: ops-transformer/posembedding/rotary_position_embedding/docs/aclnnRotaryPositionEmbedding.md
header: aclnn_rotary_position_embedding.h
products: [950, a3, a2, 310p]
params:
  x: {in: tensor, dtypes: [BF16, FLOAT16, FLOAT], except: {310p: [BF16]}, rank: [3, 4], strided: true}
  cos: {in: tensor, like: x, dtype: x.dtype}
  sin: {in: tensor, like: x, dtype: x.dtype, shape: cos.shape}
  mode: {in: int64, choices: [0, 1, 2, 3]}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
let:
  rotated: x
rules:
  token-within-65535-blocks:
    holds: >-
      any(axis == 2 or ((n if axis == 1 else b * n) - 1) * head_size * item_size(x) < 32 * 65535
          for b, n, _, axis, _, _ in short_layouts)
    when: len(short_layouts) > 0
    products: [310p]
    says: in BSND and SBND, all but one of the heads at a place of S hold less than 65,535 times 32 bytes
    witness: {batch: 100, heads: 100, length: 2, s_axis: 0, kept: "[1, 1]", drawn_size: 128}
errors: {161001: null}  # the page has no error table
draw:
  x: sizes
independent: range(-x.rank, -1)
oracle: rotary.embedding(x, cos, sin, style)
kernel: rotary_kernel.embedding(x, cos, sin, style)
faults: {rotary-unaligned-end-not-crossed: tail}
allows:
  rotary-unaligned-end-not-crossed: {says: D is a multiple of 32, products: [310p]}
example:
  args:
    x: {shape: [1, 1, 1, 128], dtype: FLOAT}
    cos: {shape: [1, 1, 1, 128], dtype: FLOAT}
    sin: {shape: [1, 1, 1, 128], dtype: FLOAT}
    mode: 1
    out: {shape: [1, 1, 1, 128], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  mode: The note for 950 names only modes 2 and 3, but its constraints speak of all four.
  cores: The limit for BNSD depends on the number of cores, which the page does not give. 64 is on the safe side.
earlier:
  "9.0":
    params: {out: {rank: 4}}  # so TND, which the constraints list, is open
    rules: {token-within-65535-blocks: null}
    errors:
      161001: ["*-null"]
      161002: ["*-dtype", "*-format"]
      561002: [sin-shape, out-shape, table-broadcasts, mode-choice]
  "8.5":
    products: [a3, a2]
    deterministic: false
    params: {x cos sin: {rank: 4}}
    rules:
      bnsd-is-long-enough: null
      sin-shape: {holds: sin.shape == cos.shape, when: x.numel > 0, says: sin has the shape of cos}
      out-shape:
        holds: out.shape == x.shape or out.numel == x.numel == 0
        says: out has the shape of x, or both are empty
      table-broadcasts: {when: x.numel > 0}
      empty-shapes-match:
        holds: sin.shape == cos.shape and out.shape == x.shape and cos.shape[-1] == head_size
        when: x.numel == 0
        says: the shapes match beside an empty x too, which only one of two lists of constraints exempts
        witness: {length: 0, sin: "[1, 1, 1, drawn_size]"}
