format: 1
op: aclnnMhcPreSinkhornBackward
extends: aclnn
page: ops-transformer/mhc/mhc_pre_sinkhorn_backward/docs/aclnnMhcPreSinkhornBackward.md
header: aclnn_mhc_pre_sinkhorn_backward.h
products: [950, a3, a2]
deterministic: [950]
deterministic_on_request: [a3, a2]
lead: x
params:
  gradHin:
    in: tensor
    dtypes: [FLOAT16, BF16]
    rank: [2, 3]
    strided: true
    dtype: x.dtype
    shape: "tokens + [c]"
    # The forward call, whose results are inputs here, must not overflow.
    values: &finite {finite: true, min: -4096, max: 4096}
  gradHPost: {in: tensor, dtypes: [FLOAT], rank: [2, 3], strided: true, shape: "tokens + [n]", values: *finite}
  gradHRes: {in: tensor, like: gradHPost, rank: [2, 4], values: *finite}
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true, dims: [tokens..., streams, hidden], values: *finite}
  phi: {in: tensor, like: gradHPost, rank: 2, shape: "[width, n * c]", values: *finite}
  alpha: {in: tensor, like: gradHPost, rank: 1, shape: "[3]", values: *finite}
  bias: {in: tensor, like: gradHPost, rank: 1, shape: "[width]", values: *finite}
  hPre: {in: tensor, like: gradHPost, shape: "tokens + [n]"}
  hcBeforeNorm: {in: tensor, like: gradHPost, shape: "tokens + [width]"}
  invRms: {in: tensor, like: gradHPost, shape: "tokens + [1]"}
  sumOut: {in: tensor, like: gradHPost, rank: [3, 4], shape: "[40] + tokens + [n]"}
  normOut: {in: tensor, like: gradHPost, rank: [4, 5], shape: "[40] + tokens + [n, n]"}
  hcEps: {in: double}
  gradX: {out: tensor, like: x, strided: false, dtype: x.dtype, shape: x.shape}
  gradPhi: {out: tensor, dtypes: [FLOAT], rank: 2, shape: phi.shape}
  gradAlpha: {out: tensor, dtypes: [FLOAT], rank: 1, shape: "[3]"}
  gradBias: {out: tensor, dtypes: [FLOAT], rank: 1, shape: "[width]"}
let:
  tokens: x.shape[:-2]
  n: x.shape[-2]
  c: x.shape[-1]
  width: n * n + 2 * n
rules:
  stream-count: {holds: 1 <= n <= 8, says: N is 1 to 8, witness: {streams: 9}}
  hidden-range: {holds: 0 < c < 100000, says: "C is 1 to 99,999", witness: {x: "[1, 1, 4, 100096]"}}
  hidden-aligned: {holds: c % 128 == 0, says: C is a multiple of 128, witness: {hidden: 192}}
  matrix-for-each-token:
    holds: gradHRes.shape in [tokens + [n * n], tokens + [n, n]]
    says: gradHRes has a matrix for each token
  matrices-as-in-table:
    holds: gradHRes.shape != tokens + [n, n]
    says: the matrices of gradHRes are flat, as the table has them and the example does not
    witness: {gradHRes: "tokens + [n, n]"}
errors:
  161001: ["*-null"]
  161002:
    [gradHin-dtype, gradHPost-dtype, gradHRes-dtype, x-dtype, phi-dtype, alpha-dtype, bias-dtype, hPre-dtype,
     hcBeforeNorm-dtype, invRms-dtype, sumOut-dtype, normOut-dtype, gradHin-format, gradHPost-format,
     gradHRes-format, x-format, phi-format, alpha-format, bias-format, hPre-format, hcBeforeNorm-format,
     invRms-format, sumOut-format, normOut-format]
  561002: ["*-rank", "*-shape", stream-count, hidden-range, hidden-aligned, matrix-for-each-token]
compared: [matrices-as-in-table]
draw:
  streams: 4 if chance(0.6) else between(1, 8)
  hidden: size(128, 99999) // 128 * 128
  x: shape(lead.rank - 2) + [streams, hidden]
  # The fixed length is drawn too, so that an ordinary call has room for phi.
  phi: "[size(width, width), size(n, n) * c]"
  gradHRes: tokens + [n * n]
  hcEps: pick([0.000001, 0.000001, 0.001])
data: hyper_sinkhorn_backward.saved(x, phi, alpha, bias, f32(hcEps))
oracle: >-
  hyper_sinkhorn_backward.gradients(gradHin, gradHPost, gradHRes, x, phi, alpha, bias, hPre, hcBeforeNorm, invRms,
  sumOut, normOut, f32(hcEps))
kernel: >-
  hyper_pre_backward_kernel.through_sinkhorn(gradHin, gradHPost, gradHRes, x, phi, alpha, bias, hPre, hcBeforeNorm,
  invRms, sumOut, normOut, hcEps)
faults:
  gate-epsilon-ignored: dispatch
  rms-taken-for-constant: dispatch
  first-column-step-skipped: tail
errata:
  gamma: The formulas have a gamma, which neither this call nor the forward one takes. It is 1.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
    params:
      gradHin gradHPost hPre hcBeforeNorm invRms: {rank: 3}
      gradHRes x sumOut gradX: {rank: 4}
      normOut: {rank: 5}
      gradHin x gradX: {dtypes: [BF16]}
    rules:
      stream-count: {holds: n == 4, says: N is 4}
      matrices-as-in-table: null
      some-tokens: {holds: prod(tokens) > 0, says: x has a token}
    compared: []
    draw:
      streams: 4
      gradHRes: tokens + [n, n]
  "9.0": {page: null}
