format: 1
op: aclnnMhcPreBackward
extends: aclnn
page: ops-transformer/mhc/mhc_pre_backward/docs/aclnnMhcPreBackward.md
header: aclnn_mhc_pre_backward.h
products: [950]
params:
  x:
    in: tensor
    dtypes: [BF16, FLOAT16]
    rank: [3, 4]
    strided: true
    dims: [tokens..., streams, hidden]
    # The forward call, whose results are inputs here, must not overflow.
    values: &finite {finite: true, min: -4096, max: 4096}
  phi: {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: "[width, n * d]", values: *finite}
  alpha: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "[3]", values: *finite}
  gradHIn: {in: tensor, like: x, rank: [2, 3], dtype: x.dtype, shape: "tokens + [d]", values: *finite}
  gradHPost: {in: tensor, like: phi, rank: [2, 3], shape: "tokens + [n]", values: *finite}
  gradHRes: {in: tensor, like: phi, rank: [3, 4], shape: "tokens + [n, n]", values: *finite}
  invRms: {in: tensor, like: phi, rank: [1, 2], shape: tokens}
  hMix: {in: tensor, like: phi, rank: [2, 3], shape: "tokens + [width]"}
  hPre: {in: tensor, like: phi, rank: [2, 3], shape: "tokens + [n]"}
  hPost: {in: tensor, like: phi, rank: [2, 3], shape: "tokens + [n]"}
  gamma: {in: tensor, optional: true, like: phi, shape: "[n, d]", values: *finite}
  gradXPostOptional: {in: tensor, optional: true, like: x, dtype: x.dtype, shape: x.shape, values: *finite}
  hcEps: {in: float}
  gradX: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  gradPhi: {out: tensor, like: phi, shape: phi.shape}
  gradAlpha: {out: tensor, like: alpha, shape: "[3]"}
  gradBias: {out: tensor, like: alpha, shape: "[width]"}
  gradGamma: {out: tensor, optional: true, like: phi, shape: "[n, d]"}
let:
  tokens: x.shape[:-2]
  n: x.shape[-2]
  d: x.shape[-1]
  width: n * n + 2 * n
rules:
  stream-count: {holds: "n in [4, 6, 8]", says: "N is 4, 6 or 8", witness: {streams: 5}}
  hidden-limit: {holds: d <= 16384, says: "D is at most 16,384", witness: {x: "[1, 4, 16448]"}}
  hidden-aligned: {holds: d % 64 == 0, says: D is a multiple of 64, witness: {hidden: 80}}
  not-empty: {holds: x.numel > 0, says: x is not empty}
  gradient-with-gamma:
    holds: (gamma is null) == (gradGamma is null)
    says: gradGamma is given exactly if gamma is
    witness: {gamma: "[n, d]", gradGamma: "null"}
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  161001: ["*-null"]
  161002: [x-dtype, phi-dtype, gamma-dtype, alpha-dtype, x-format, phi-format, gamma-format]
  361001: [runtime-works]
draw:
  streams: pick([4, 6, 8])
  hidden: size(64, 16384) // 64 * 64
  x: shape(lead.rank - 2) + [streams, hidden]
  # The fixed length is drawn too, so that an ordinary call has room for phi.
  phi: "[size(width, width), n * d]"
  hcEps: pick([0.000001, 0.000001, 0.03125])
  gradGamma: null if gamma is null else [n, d]
data: hyper_pre_backward.saved(x, phi, alpha, gamma, f32(hcEps))
oracle: >-
  hyper_pre_backward.gradients(x, phi, alpha, gradHIn, gradHPost, gradHRes, invRms, hMix, hPre, hPost, gamma,
  gradXPostOptional, f32(hcEps))
kernel: >-
  hyper_pre_backward_kernel.gradients(x, phi, alpha, gradHIn, gradHPost, gradHRes, invRms, hMix, hPre, hPost, gamma,
  gradXPostOptional, hcEps)
faults:
  gate-epsilon-ignored: dispatch
  rms-taken-for-constant: dispatch
  carried-gradient-lost: dispatch
example:  # with fewer tokens, and drawn elements in place of the constants
  args:
    x: {shape: [8, 4, 512], dtype: BF16}
    phi: {shape: [24, 2048], dtype: FLOAT}
    alpha: {shape: [3], dtype: FLOAT}
    gradHIn: {shape: [8, 512], dtype: BF16}
    gradHPost: {shape: [8, 4], dtype: FLOAT}
    gradHRes: {shape: [8, 4, 4], dtype: FLOAT}
    invRms: {shape: [8], dtype: FLOAT}
    hMix: {shape: [8, 24], dtype: FLOAT}
    hPre: {shape: [8, 4], dtype: FLOAT}
    hPost: {shape: [8, 4], dtype: FLOAT}
    gamma: {shape: [4, 512], dtype: FLOAT}
    gradXPostOptional: {shape: [8, 4, 512], dtype: BF16}
    hcEps: 1.0e-6
    gradX: {shape: [8, 4, 512], dtype: BF16}
    gradPhi: {shape: [24, 2048], dtype: FLOAT}
    gradAlpha: {shape: [3], dtype: FLOAT}
    gradBias: {shape: [24], dtype: FLOAT}
    gradGamma: {shape: [4, 512], dtype: FLOAT}
  result: {}
errata:
  gradX: The formula multiplies the gradient through the RMS by x * gamma, where the derivative has x. Either passes.
  gradAlpha: The formula names H_res_2, which it never defines. It is the projection before its scale.
earlier:
  "9.0": {page: null}
