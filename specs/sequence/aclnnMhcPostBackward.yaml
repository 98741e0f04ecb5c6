format: 1
op: aclnnMhcPostBackward
extends: aclnn
page: ops-transformer/mhc/mhc_post_backward/docs/aclnnMhcPostBackward.md
header: aclnn_mhc_post_backward.h
products: [950, a3, a2]
deterministic: false
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT16, BF16]
    rank: [3, 4]
    strided: true
    dims: [tokens..., streams, hidden]
    values: {summed: d}
  x: {in: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape, values: {summed: d}}
  hRes: {in: tensor, optional: true, dtypes: [FLOAT], rank: [3, 4], strided: true, shape: "rows + [n]"}
  hOut:
    in: tensor
    like: gradOutput
    rank: [2, 3]
    dtype: gradOutput.dtype
    shape: removed(gradOutput.shape, -2)
    values: {summed: d}
  hPost: {in: tensor, dtypes: [FLOAT], rank: [2, 3], strided: true, shape: rows}
  gradX: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, shape: gradOutput.shape}
  gradHRes: {out: tensor, dtypes: [FLOAT], rank: [3, 4], strided: true, shape: "rows + [n]"}
  gradHOut: {out: tensor, like: gradOutput, rank: [2, 3], dtype: gradOutput.dtype, shape: hOut.shape}
  gradHPost: {out: tensor, like: hPost, shape: rows}
let:
  rows: gradOutput.shape[:-1]
  n: gradOutput.shape[-2]
  d: gradOutput.shape[-1]
  stream_counts: "[4, 6, 8] if product == '950' else [4]"
rules:
  mixing-given: {holds: hRes is not null, products: [a3, a2], says: hRes is not null, witness: {hRes: "null"}}
  stream-count: {holds: n in stream_counts, says: "N is 4, or on 950 also 6 or 8", witness: {streams: 5}}
  hidden-limit:
    holds: d <= 100000
    products: [a3, a2]
    says: D is at most 100,000
    witness: {gradOutput: "[1, 4, 100096]"}
  hidden-aligned:
    {holds: d % 128 == 0, products: [a3, a2], says: D is a multiple of 128, witness: {hidden: 192}}
  not-empty: {holds: gradOutput.numel > 0, says: gradOutput is not empty}
errors:
  161001: [gradOutput-null, x-null, hOut-null, hPost-null, mixing-given]
  161002:
    [gradOutput-dtype, x-dtype, hRes-dtype, hOut-dtype, hPost-dtype, x-same-dtype, hOut-same-dtype,
     gradOutput-rank, x-rank, hRes-rank, hOut-rank, hPost-rank, x-shape, hRes-shape, hOut-shape, hPost-shape,
     stream-count, hidden-limit, hidden-aligned]
draw:
  streams: pick(stream_counts)
  hidden: size() if product == '950' else size(128, 100000) // 128 * 128
  gradOutput: shape(lead.rank - 2) + [streams, hidden]
  hRes: null if product == '950' and chance(0.3) else rows + [n]
independent: {"*": "range(gradOutput.rank - 2)"}
oracle: hyper_post.post_backward(gradOutput, x, hRes, hOut, hPost)
kernel: hyper_post_kernel.post_backward(gradOutput, x, hRes, hOut, hPost)
faults:
  mixing-transposed: dispatch
  mixing-of-first-token: tail
  mixing-in-bf16: precision
example:  # with fewer tokens, and drawn elements in place of the constants
  args:
    gradOutput: {shape: [1, 2, 4, 5120], dtype: FLOAT16}
    x: {shape: [1, 2, 4, 5120], dtype: FLOAT16}
    hRes: {shape: [1, 2, 4, 4], dtype: FLOAT}
    hOut: {shape: [1, 2, 5120], dtype: FLOAT16}
    hPost: {shape: [1, 2, 4], dtype: FLOAT}
    gradX: {shape: [1, 2, 4, 5120], dtype: FLOAT16}
    gradHRes: {shape: [1, 2, 4, 4], dtype: FLOAT}
    gradHOut: {shape: [1, 2, 5120], dtype: FLOAT16}
    gradHPost: {shape: [1, 2, 4], dtype: FLOAT}
  result: {}
errata:
  hRes: The error table refuses a null hRes on every product, although the rest of the page allows it on 950.
earlier:
  "9.1":
    params:
      hRes: {optional: false}
      gradHRes: {called: gradHres}
      gradHOut: {called: gradHout}
      gradHPost: {called: gradHpost}
    let:
      stream_counts: "[4, 6, 8]"
    rules:
      mixing-given: null
      stream-count: {says: "N is 4, 6 or 8"}
      hidden-limit: null
      hidden-aligned: null
    errors: {161001: [hRes-null]}
    open: [stream-count]
    draw:
      hidden: size()
      hRes: rows + [n]
  "9.0": {page: null}
