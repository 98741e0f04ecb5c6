# Multiplies each token's matrix from both sides, and quantises it to INT4 or to MX FLOAT4.
format: 1
extends: aclnn
params:
  x: {dims: [tokens, n1, n2]}
let:
  is_mx: out.dtype == FLOAT4_E2M1
  most: 0
  n1: x.shape[1]
  n2: x.shape[2]
rules:
  sizes-in-range:
    holds: 1 <= x.shape[0] <= 262144 and 1 <= n1 <= 256 and 1 <= n2 <= 256
    says: x has 1 to 262,144 tokens, of 1 to 256 rows and columns
    witness: {x: "pick([[262145, 1, 8], [2, 257, 8], [2, 3, 264]])"}
  right-factor-fits:
    holds: kroneckerP2.shape == [n2, n2]
    when: not is_mx
    says: kroneckerP2 is square, with the last size of x
  mx-right-factor-fits:
    holds: kroneckerP2.shape in [[n2, n2], [0, 0]]
    when: is_mx
    products: [950]
    says: beside a FLOAT4 out, kroneckerP2 is square, with the last size of x or with 0
  clip-ratio-in-range: {holds: 0 < clipRatio <= 1, says: clipRatio is above 0 and at most 1}
  int4-in-pairs:
    holds: n2 % 2 == 0 and out.shape == x.shape
    when: out.dtype == INT4
    says: an INT4 out has the shape of x, whose last axis is even
    witness: {x: "[2, 3, 7]", out.dtype: INT4}
  int32-in-eights:
    holds: n2 % 8 == 0 and out.shape == [x.shape[0], n1, n2 // 8]
    when: out.dtype == INT32
    says: an INT32 out has the shape of x, with an eighth of its last axis
    witness: {x: "[2, 3, 12]", out.dtype: INT32}
  fp4-in-rows:
    holds: n2 % 2 == 0 and out.shape == [x.shape[0], n1 * n2]
    when: is_mx
    products: [950]
    says: a FLOAT4 out has a row for each token of x, whose last axis is even
  scale-for-each-token:
    holds: quantScale.rank == (3 if is_mx else 1) and quantScale.shape[0] == x.shape[0]
    says: quantScale has the tokens of x on the first of its axes, which are 3 beside FLOAT4 and else 1
  scale-for-each-block:
    holds: "quantScale.shape[1:] == [ceil_div(n1 * n2, 64), 2]"
    when: is_mx
    products: [950]
    says: beside a FLOAT4 out, quantScale has a pair for each 64 elements of a token
draw:
  step: "8 if dtype_of('out') == INT32 else 2"
  # A short axis often gains whole fractals.
  sides: "[n + 16 * pick([0, 0, 1, 3]) * (0 < n < 10) for n in [size(1, 256), size(1, 256)]]"
  x: "[size(1, 262144), sides[0], ceil_div(sides[1], step) * step]"
  out: >-
    [x.shape[0], n1 * n2] if dtype_of('out') == FLOAT4_E2M1 else [x.shape[0], n1, n2 // 8 if step == 8 else
    n2]
  kroneckerP2: "[0, 0] if is_mx and chance(0.25) else [n2, n2]"
  quantScale: "[x.shape[0], ceil_div(n1 * n2, 64), 2] if is_mx else x.shape[:1]"
  clipRatio: pick([1, 1, 0.95, 0.75, 0.3])
data: quant_data.flat(x, kroneckerP1, kroneckerP2)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-not-saturated: special-values
  codes-nibbles-swapped: dispatch
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
  largest-code-ignored: dispatch
  product-drops-short-fractal: tail
  left-factor-transposed: dispatch
  short-block-keeps-stale-values: tail
  mx-exponent-one-high: precision
  mx-exponent-one-low: precision
allows:
  "nan-*": &not-finite {says: the page has no scale for a token that is not finite}
  infinity-as-one: *not-finite
  short-block-keeps-stale-values: &no-mx {says: FLOAT4 is unclear there, products: [a3, a2]}
  mx-exponent-one-high: *no-mx
  mx-exponent-one-low: *no-mx
  "zeros-if-*-past-300 over-256-long-rows-a-core axis-past-10-million":
    {says: "there are at most 262144 tokens, of at most 256 by 256"}
  crash-on-one-element: {says: the last axis is even}
