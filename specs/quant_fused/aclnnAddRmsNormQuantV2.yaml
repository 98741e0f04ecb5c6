format: 1
op: aclnnAddRmsNormQuantV2
extends: quantised_norm
rename: {x: x1}
page: ops-nn/norm/add_rms_norm_quant_v2/docs/aclnnAddRmsNormQuantV2.md
header: aclnn_add_rms_norm_quant_v2.h
products: [950, a3, a2, 310p]
params:
  x1:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {a3 a2: [FLOAT], 310p: [FLOAT, BF16]}
    rank: [1, 8]
    strided: true
  x2: {in: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  gamma: {in: tensor, like: x1, dtype: x1.dtype}
  scales1:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {a3 a2: [FLOAT16], 310p: [FLOAT16, BF16]}
    rank: [1, 8]
    strided: true
    shape: gamma.shape
    values: {nonzero: true}
  scales2Optional:
    in: tensor
    optional: true
    like: scales1
    dtype: scales1.dtype
    shape: scales1.shape
    values: {nonzero: true}
  zeroPoints1Optional:
    in: tensor
    optional: true
    dtypes: [INT32, FLOAT, FLOAT16, BF16]
    except: {a3 a2: [FLOAT, FLOAT16], 310p: [FLOAT, FLOAT16, BF16]}
    rank: [1, 8]
    strided: true
    shape: scales1.shape
  zeroPoints2Optional: {in: tensor, optional: true, like: zeroPoints1Optional, shape: scales1.shape}
  betaOptional: {in: tensor, optional: true, like: x1, dtype: gamma.dtype, shape: gamma.shape}
  axis: {in: int64}
  epsilon: {in: double}
  divMode: {in: bool}
  y1Out:
    out: tensor
    dtypes: [INT8, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except: {a3 a2 310p: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]}
    rank: [1, 8]
    strided: true
    shape: x1.shape
  y2Out: {out: tensor, like: y1Out, dtype: y1Out.dtype, shape: x1.shape}
  xOut: {out: tensor, like: x1, dtype: x1.dtype, shape: x1.shape}
  rmsNormOut: {out: tensor, optional: true, like: x1, dtype: x1.dtype, shape: x1.shape}
let:
  norm: "[x1, x2, gamma, betaOptional, epsilon]"
  beta_is_disputed: x1.dtype != FLOAT and any(one.dtype == FLOAT for one in given_zero_points)
rules:
  beta-has-one-dtype:
    holds: betaOptional is null or not beta_is_disputed
    products: [950]
    says: beside FLOAT zero points a 16-bit x1 has no beta, since the page gives that two dtypes
    witness: {x1.dtype: FLOAT16, pairing: "[FLOAT, FLOAT]", betaOptional: gamma.shape}
compared: [axis-is-last, only-divides, beta-has-one-dtype, betaOptional-same-dtype]
errors:
  161002: ["*-dtype"]
draw:
  betaOptional: gamma.shape if (x1.dtype == FLOAT or pairing[1] != FLOAT) and chance(0.7) else null
  rmsNormOut: x1.shape if chance(0.5) else null
independent: range(-x1.rank, -gamma.rank)
oracle: quantised_norm.static(norm, scales, zero_points, divMode, y1Out.dtype, rmsNormOut is not null)
kernel: quantised_norm_kernel.static(norm, scales, zero_points, divMode, y1Out.dtype)
example:
  args:  # without the page's data, which is all 0
    x1: &rows {shape: [64, 32], dtype: FLOAT16}
    x2: *rows
    gamma: {shape: [32], dtype: FLOAT16}
    scales1: {shape: [32], dtype: FLOAT}
    scales2Optional: null
    zeroPoints1Optional: {shape: [32], dtype: INT32}
    zeroPoints2Optional: null
    betaOptional: {shape: [32], dtype: FLOAT16}
    axis: -1
    epsilon: 1.0e-6
    divMode: true
    y1Out: {shape: [64, 32], dtype: INT8}
    y2Out: {shape: [64, 32], dtype: INT8}
    xOut: *rows
    rmsNormOut: *rows
  result: {}
errata:
  y2Out: The page does not say what it holds without scales2Optional. It has no content, as V2 says in 9.1.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
  betaOptional: Its note gives it gamma's dtype, and the table of 950 gives it FLOAT beside FLOAT zero points.
earlier:
  "9.1":
    products: [a3, a2, 310p]
    params:
      y2Out xOut: {optional: true}
      betaOptional: {strided: false}
      scales1: {has: {a3 a2: [FLOAT16]}, unclear: {a3 a2: [FLOAT16]}}
    let:
      by_tensor: scales1.shape == [1] and gamma.shape in [x1.shape[-1:], [1, x1.shape[-1]]]
      is_by_tensor_call: >-
        product != '310p' and by_tensor and divMode and scales2Optional is null
        and zeroPoints1Optional is not null and zeroPoints2Optional is null
        and (betaOptional is null) == (xOut is null) and (xOut is null) != (rmsNormOut is null)
    rules:
      only-divides: null
      beta-has-one-dtype: null
      x1-ends-in-gamma:
        holds: "(kept >= 0 and x1.shape[kept:] == gamma.shape) or is_by_tensor_call"
      gamma-within-x1:
        holds: kept >= 0
        when: is_by_tensor_call
        says: gamma has no more axes than x1
        witness: {x1: "[32]", single: "true", gamma: "[1, 32]"}
      scales1-shape:
        holds: scales1.shape == gamma.shape or is_by_tensor_call
        says: scales1 has the shape of gamma, or [1] in one of the page's two calls with a single scale
      outputs-go-together:
        holds: (xOut is not null and rmsNormOut is null) or is_by_tensor_call
        says: xOut is given and rmsNormOut is not, or the reverse with a single scale and no beta
      second-output-if-scaled:
        holds: y2Out is not null or scales2Optional is null
        says: scales2Optional comes with y2Out
    compared: [axis-is-last, outputs-go-together, betaOptional-contiguous]
    draw:
      single: product != '310p' and chance(0.3)
      gamma: >-
        [1] * (x1.rank > 1 and chance(0.5)) + x1.shape[-1:] if single
        else x1.shape[-pick([1, 1, between(1, x1.rank)]):]
      scales1: "[1] if single else gamma.shape"
      scales2Optional: gamma.shape if not single and chance(0.6) else null
      zeroPoints1Optional: scales1.shape if single or chance(0.7) else null
      divMode: single or chance(0.5)
      rmsNormOut: x1.shape if single and betaOptional is null else null
      xOut: x1.shape if rmsNormOut is null else null
      y2Out: x1.shape
    allows:
      div-mode-ignored: null
      norm-saved-with-beta: {says: no call has both beta and rmsNormOut}
  "9.0":
    params: {scales1: {lacks: {a3 a2: [FLOAT16]}, unclear: {}}}
    rules: {axes-fit-int32: null}
  "8.5":
    products: [a3, a2]
    errors:
      561002: [x2-shape, x1-ends-in-gamma, "scales*-shape", "zeroPoints*-shape", betaOptional-shape,
               y1Out-shape, xOut-shape, rmsNormOut-shape]
