format: 1
op: aclnnRmsNormGrad
extends: norm_gradient
page: ops-nn/norm/rms_norm_grad/docs/aclnnRmsNormGrad.md
header: aclnn_rms_norm_grad.h
products: [950, a3, a2, 310p]
deterministic: [950]
deterministic_on_request: [a3, a2, 310p]
lead: x
params:
  dy: {in: tensor, like: x, dtype: x.dtype, shape: x.shape}
  x: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {310p: [BF16]}, rank: [2, 8], strided: true}
  rstd: {in: tensor, dtypes: [FLOAT], rank: [1, 7], strided: true, shape: "x.shape[:kept]"}
  gamma: {in: tensor, like: x, rank: [1, 7], values: {averaged: "min(columns, 2048)"}}
  dxOut: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  dgammaOut: {out: tensor, like: rstd, shape: gamma.shape}
let:
  axes: gamma.shape
rules:
  rstd-shape:
    holds: "rstd.shape == x.shape[:kept]"
    says: rstd has the axes of x that are not normalised, and no others
    witness: {rstd: "x.shape[:kept] + [1] * gamma.rank"}  # as aclnnRmsNorm gives it
  gamma-pairs-with-x:
    holds: gamma.dtype == x.dtype or (gamma.dtype == FLOAT and product != '310p')
    says: gamma has the dtype of x, or is FLOAT on a product other than 310p
  row-fills-a-block:
    holds: x.shape[-1] * item_size(x) >= 32
    products: [310p]
    says: the last axis holds at least 32 bytes
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002:
    [dy-shape, dxOut-shape, dgammaOut-shape, ends-in-normalised-axes, rstd-for-each-row, dy-rank, x-rank,
     dxOut-rank, gamma-rank, dgammaOut-rank]
compared: [rstd-shape, rstd-rank-max]
draw:
  sizes: shape(lead.rank)
  x: "replaced(sizes, -1, sizes[-1] + 15) if product == '310p' and sizes[-1] < 16 else sizes"
  gamma: "x.shape[-pick([1, between(1, max(x.rank - 1, 1))]):]"
  gamma.dtype: x.dtype if product == '310p' else pick([x.dtype, x.dtype, FLOAT])
data: norm_backward.exact_over_rows(dy, rstd, x=x)
kernel: norm_backward_kernel.gradients(dy, x, null, rstd, gamma)
oracle: norm_backward.root_mean_square(dy, x, rstd, gamma)
example:
  args:
    dy: &rows
      shape: [2, 1, 16]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31, 32]
    x: *rows
    rstd: {shape: [2], dtype: FLOAT, data: [1, 2]}
    gamma: {shape: [16], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}
    dxOut: {shape: [2, 1, 16], dtype: FLOAT}
    dgammaOut: {shape: [16], dtype: FLOAT}
  result:
    dxOut: [-1155, -2308, -3459, -4608, -5755, -6900, -8043, -9184, -10323, -11460, -12595, -13728, -14859,
      -15988, -17115, -18240, -860030, -910584, -961134, -1011680, -1062222, -1112760, -1163294, -1213824,
      -1264350, -1314872, -1365390, -1415904, -1466414, -1516920, -1567422, -1617920]
    dgammaOut: [579, 652, 731, 816, 907, 1004, 1107, 1216, 1331, 1452, 1579, 1712, 1851, 1996, 2147, 2304]
errata:
  rstd: >-
    The table gives it the leading axes of x alone. The forward operator gives it further axes of size 1, and
    the example drops one, so any shape with an element for each row is open, and judged if accepted.
  formats: The table says ND, and the example passes NCDHW for tensors of any rank. No refusal is demanded.
  dgammaOut: Its formula lacks the sum over the rows, which its shape implies.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0":
    params: {dy x dxOut rstd gamma dgammaOut: {rank: [1, 8]}}
    errata: {rstd: "It is described as Rms(x), where the forward operator and later pages have its inverse."}
  "8.5": {products: [950, a3, a2]}
