format: 1
op: aclnnMhcPost
extends: aclnn
page: ops-transformer/mhc/mhc_post/docs/aclnnMhcPost.md
header: aclnn_mhc_post.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true, dims: [tokens..., streams, hidden]}
  hRes: {in: tensor, optional: true, dtypes: [FLOAT], rank: [3, 4], strided: true, shape: "x.shape[:-1] + [n]"}
  hOut: {in: tensor, like: x, rank: [2, 3], dtype: x.dtype, shape: "removed(x.shape, -2)"}
  hPost: {in: tensor, dtypes: [FLOAT], rank: [2, 3], strided: true, shape: "x.shape[:-1]"}
  out: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
let:
  n: x.shape[-2]
  d: x.shape[-1]
  sizes_listed: n == 4 and 1 <= d <= 100000 and d % 128 == 0
rules:
  mixing-given: {holds: hRes is not null, products: [a3, a2], says: hRes is not null, witness: {hRes: "null"}}
  four-streams: {holds: n == 4, products: [a3, a2], says: there are 4 streams, witness: {streams: 6}}
  hidden-range:
    {holds: 1 <= d <= 100000, products: [a3, a2], says: "D is 1 to 100,000", witness: {x: "[1, 4, 100096]"}}
  hidden-aligned:
    {holds: d % 128 == 0, products: [a3, a2], says: D is a multiple of 128, witness: {hidden: 192}}
  sizes-of-the-error-table:
    holds: sizes_listed
    products: [950]
    says: N is 4 and D a multiple of 128 up to 100,000, which only the error table asks of this product
    witness: {streams: "pick([4, 6, 8])", hidden: "pick([16, 100, 200])"}
  some-tokens: {holds: "prod(x.shape[:-2]) > 0", says: "x has a token, of which the page says nothing"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank", "*-same-dtype", "*-shape"]
  561103: [four-streams, hidden-range, hidden-aligned]
compared: [sizes-of-the-error-table, some-tokens]
draw:
  streams: 4
  hidden: size(128, 100000) // 128 * 128
  x: shape(lead.rank - 2) + [streams, hidden]
  hRes: null if product == '950' and chance(0.3) else x.shape[:-1] + [x.shape[-2]]
independent: {"*": "range(x.rank - 2)"}
oracle: hyper_post.post(x, hRes, hOut, hPost)
kernel: hyper_post_kernel.post(x, hRes, hOut, hPost)
faults:
  mixing-transposed: dispatch
  mixing-of-first-token: tail
  mixing-in-bf16: precision
example:  # with fewer tokens, and drawn elements in place of the constants
  args:
    x: {shape: [1, 2, 4, 5120], dtype: FLOAT16}
    hRes: {shape: [1, 2, 4, 4], dtype: FLOAT}
    hOut: {shape: [1, 2, 5120], dtype: FLOAT16}
    hPost: {shape: [1, 2, 4], dtype: FLOAT}
    out: {shape: [1, 2, 4, 5120], dtype: FLOAT16}
  result: {}
errata:
  sizes: The constraints limit N and D on a3 and a2 alone, and the error table names no product.
earlier:
  "9.1":
    params:
      hRes: {optional: false}
    rules: {mixing-given: null}
    errors: {561103: null}
    # This page names no limit on N or D, and promises no size either.
    compared: [four-streams, hidden-range, hidden-aligned, sizes-of-the-error-table, some-tokens]
    draw:
      hRes: x.shape[:-1] + [x.shape[-2]]
  "9.0": {page: null}
