format: 1
op: aclnnMhcPreSinkhorn
extends: aclnn
page: ops-transformer/mhc/mhc_pre_sinkhorn/docs/aclnnMhcPreSinkhorn.md
header: aclnn_mhc_pre_sinkhorn.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], rank: 4, strided: true, dims: [batch, steps, _, hidden]}
  # Large weights would leave the logits too uncertain for the mixing matrix to be judged.
  phi: {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: "[width, n * c]", values: &small {finite: true, min: -4, max: 4}}
  alpha: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[3]", values: *small}
  bias: {in: tensor, dtypes: [FLOAT], rank: 1, strided: true, shape: "[width]", values: *small}
  hcMult: {in: int64, choices: [4]}
  numIters: {in: int64, choices: [20]}
  hcEps: {in: double}
  normEps: {in: double}
  needBackward: {in: bool}
  hin: {out: tensor, like: x, rank: 3, strided: false, dtype: x.dtype, shape: "tokens + [c]"}
  hPost: {out: tensor, dtypes: [FLOAT], rank: 3, shape: "tokens + [n]"}
  hRes: {out: tensor, dtypes: [FLOAT], rank: 3, shape: "tokens + [n * n]"}
  hPre: {out: tensor, optional: true, dtypes: [FLOAT], rank: 3, shape: "tokens + [n]"}
  hcBeforeNorm: {out: tensor, optional: true, dtypes: [FLOAT], rank: 3, shape: "tokens + [width]"}
  invRms: {out: tensor, optional: true, dtypes: [FLOAT], rank: 3, shape: "tokens + [1]"}
  sumOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: 4, shape: "[40] + tokens + [n]"}
  normOut: {out: tensor, optional: true, dtypes: [FLOAT], rank: 5, shape: "[40] + tokens + [n, n]"}
let:
  tokens: x.shape[:2]
  n: x.shape[2]
  c: x.shape[3]
  width: n * n + 2 * n
  all_given: all(one is not null for one in [hPre, hcBeforeNorm, invRms, sumOut, normOut])
rules:
  four-streams: {holds: n == 4, says: n is 4, witness: {streams: 6}}
  hidden-listed:
    {holds: "c in [4096, 7168]", products: [950], says: c is 4096 or 7168, witness: {hidden: 128}}
  hidden-range:
    {holds: 1 <= c <= 100000, products: [a3, a2], says: "c is 1 to 100,000", witness: {x: "[1, 1, 4, 100096]"}}
  hidden-aligned:
    {holds: c % 128 == 0, products: [a3, a2], says: c is a multiple of 128, witness: {hidden: 192}}
  saved-outputs-given:
    holds: all_given
    when: needBackward
    says: no output is null if needBackward is true
    witness: {needBackward: true, invRms: "null"}
  unused-outputs-given:
    holds: all_given
    when: not needBackward
    says: no output is null, although the last five are void without needBackward
    witness: {needBackward: false, invRms: "null"}
  runtime-works: {untestable: no argument makes the runtime fail}
errors:
  161001: ["*-null", saved-outputs-given]
  161002:
    [x-dtype, phi-dtype, alpha-dtype, bias-dtype, x-format, phi-format, alpha-format, bias-format,
     x-rank, phi-rank, alpha-rank, bias-rank, numIters-choice, four-streams]
  361001: [runtime-works]
compared: [unused-outputs-given]
draw:
  # The fixed lengths are drawn too, so that an ordinary call has room for phi.
  streams: size(4, 4)
  listed: 7168 if product == '950' and (size(4096, 7168) > 5632 or chance(0.3)) else 4096
  hidden: listed if product == '950' else size(128, 100000) // 128 * 128
  x: "[size(1, 4), size(1, 8), streams, hidden] if product == '950' else [size(), size(), streams, hidden]"
  phi: "[size(24, 24) if n == 4 else width, n * c]"
  hcEps: pick([0.000001, 0.000001, 0.01])
  normEps: pick([0.000001, 0.000001, 0.01])
  hPre: tokens + [n]
  hcBeforeNorm: tokens + [width]
  invRms: tokens + [1]
  sumOut: "[40] + tokens + [n]"
  normOut: "[40] + tokens + [n, n]"
data: hyper_pre.moderate(phi)
independent:
  {x: [0, 1], hin: [0, 1], hPost: [0, 1], hRes: [0, 1], hPre: [0, 1], hcBeforeNorm: [0, 1], invRms: [0, 1],
   sumOut: [1, 2], normOut: [1, 2]}
oracle: hyper_pre.pre_sinkhorn(x, phi, alpha, bias, numIters, hcEps, normEps, needBackward)
kernel: hyper_pre_kernel.pre_sinkhorn(x, phi, alpha, bias, numIters, hcEps, normEps, needBackward)
faults:
  rms-of-first-stream: tail
  product-misses-tail: tail
  gate-epsilon-ignored: dispatch
  sinkhorn-epsilon-ignored: dispatch
  rows-and-columns-swapped: dispatch
example:  # with fewer tokens, and drawn elements in place of the constants
  args:
    x: {shape: [2, 2, 4, 4096], dtype: BF16}
    phi: {shape: [24, 16384], dtype: FLOAT}
    alpha: {shape: [3], dtype: FLOAT}
    bias: {shape: [24], dtype: FLOAT}
    hcMult: 4
    numIters: 20
    hcEps: 1.0e-6
    normEps: 1.0e-6
    needBackward: true
    hin: {shape: [2, 2, 4096], dtype: BF16}
    hPost: {shape: [2, 2, 4], dtype: FLOAT}
    hRes: {shape: [2, 2, 16], dtype: FLOAT}
    hPre: {shape: [2, 2, 4], dtype: FLOAT}
    hcBeforeNorm: {shape: [2, 2, 24], dtype: FLOAT}
    invRms: {shape: [2, 2, 1], dtype: FLOAT}
    sumOut: {shape: [40, 2, 2, 4], dtype: FLOAT}
    normOut: {shape: [40, 2, 2, 4, 4], dtype: FLOAT}
  result: {}
errata:
  invRms: The formula sums over the streams alone and leaves x out of the product. The shapes fit MhcPre's formula.
  hcEps: The formula lacks it, and the table adds it to the gates after their sigmoid.
  eps: Sinkhorn's steps add a parameter of this name, which the call does not have. Either epsilon passes.
earlier:
  "9.1":
    products: [a3, a2]
    open: [x-rank, phi-rank, alpha-rank, bias-rank]
  "9.0": {page: null}
