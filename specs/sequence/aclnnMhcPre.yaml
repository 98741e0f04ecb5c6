format: 1
op: aclnnMhcPre
extends: mhc_pre
page: ops-transformer/mhc/mhc_pre/docs/aclnnMhcPre.md
header: aclnn_mhc_pre.h
products: [950]
params:
  x: {in: tensor, dtypes: [BF16, FLOAT16], rank: [3, 4], strided: true}
  phi: {in: tensor, dtypes: [FLOAT], rank: 2, strided: true, shape: "[width, n * d]"}
  alpha: {in: tensor, dtypes: [FLOAT], rank: 1}
  bias: {in: tensor, dtypes: [FLOAT], rank: 1, shape: "[width]"}
  gammaOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 2, strided: true, shape: "[n, d]"}
  normEps: {in: double}
  hcEps: {in: double}
  hIn: {out: tensor, like: x, rank: [2, 3], strided: false, dtype: x.dtype, shape: "tokens + [d]"}
  hPost: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: "tokens + [n]"}
  hRes: {out: tensor, optional: true, dtypes: [FLOAT], rank: [3, 4], shape: "tokens + [n, n]"}
  invRmsOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 2], shape: tokens}
  hMixOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: [2, 3], shape: "tokens + [width]"}
  hPreOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: [2, 3], shape: "tokens + [n]"}
errors:
  161001: ["*-null", mixing-given]
  161002: ["*-dtype", "*-rank"]
  361001: [runtime-works]
independent:
  x: range(x.rank - 2)
  hIn: range(x.rank - 2)
  hPost: range(x.rank - 2)
  hRes: range(x.rank - 2)
  invRmsOptional: range(x.rank - 2)
  hMixOptional: range(x.rank - 2)
  hPreOptional: range(x.rank - 2)
oracle: hyper_pre.pre(x, phi, alpha, bias, gammaOptional, normEps, hcEps, false)
kernel: hyper_pre_kernel.pre(x, phi, alpha, bias, gammaOptional, normEps, hcEps, false)
example:  # with fewer tokens, and drawn elements in place of the constants
  args:
    x: {shape: [1, 2, 4, 2560], dtype: FLOAT16}
    phi: {shape: [24, 10240], dtype: FLOAT}
    alpha: {shape: [3], dtype: FLOAT}
    bias: {shape: [24], dtype: FLOAT}
    gammaOptional: {shape: [4, 2560], dtype: FLOAT}
    normEps: 1.0e-6
    hcEps: 1.0e-6
    hIn: {shape: [1, 2, 2560], dtype: FLOAT16}
    hPost: {shape: [1, 2, 4], dtype: FLOAT}
    hRes: {shape: [1, 2, 4, 4], dtype: FLOAT}
    invRmsOptional: {shape: [1, 2], dtype: FLOAT}
    hMixOptional: {shape: [1, 2, 24], dtype: FLOAT}
    hPreOptional: {shape: [1, 2, 4], dtype: FLOAT}
  result: {}
errata:
  hRes: The error table refuses every null hRes, although its own row allows one where alpha has 2 elements.
earlier:
  "9.1":
    params:
      hRes: {optional: false}
    rules:
      scale-count: {holds: alpha.numel == 3, says: alpha has 3 elements}
      mixing-given: null
    open:
      [gammaOptional-dtype, gammaOptional-rank, invRmsOptional-dtype, invRmsOptional-rank, hMixOptional-dtype,
       hMixOptional-rank, hPreOptional-dtype, hPreOptional-rank]
    draw:
      alpha: "[3]"
      hRes: tokens + [n, n]
    errata:
      hPost: The table gives it D columns, and the formula n.
  "9.0": {page: null}
