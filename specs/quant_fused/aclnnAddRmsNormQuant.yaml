format: 1
op: aclnnAddRmsNormQuant
extends: quantised_norm
rename: {x: x1}
page: ops-nn/norm/add_rms_norm_quant/docs/aclnnAddRmsNormQuant.md
header: aclnn_add_rms_norm_quant.h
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
let:
  norm: "[x1, x2, gamma, null, epsilon]"
errors:
  161002: ["*-dtype"]
independent: range(-x1.rank, -gamma.rank)
oracle: quantised_norm.static(norm, scales, zero_points, divMode, y1Out.dtype)
kernel: quantised_norm_kernel.static(norm, scales, zero_points, divMode, y1Out.dtype)
example:
  args:  # without the page's data, which is all 0
    x1: &rows {shape: [64, 2], dtype: FLOAT16}
    x2: *rows
    gamma: {shape: [2], dtype: FLOAT16}
    scales1: {shape: [2], dtype: FLOAT, data: [1, 1]}
    scales2Optional: null
    zeroPoints1Optional: {shape: [2], dtype: INT32, data: [100, 100]}
    zeroPoints2Optional: null
    axis: -1
    epsilon: 1.0e-6
    divMode: true
    y1Out: {shape: [64, 2], dtype: INT8}
    y2Out: {shape: [64, 2], dtype: INT8}
    xOut: *rows
  result: {}
errata:
  y2Out: The page does not say what it holds without scales2Optional. It has no content, as V2 says in 9.1.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
earlier:
  "9.1":
    rules:
      scales1-shape:
        holds: "scales1.shape in [gamma.shape, [1] * (gamma.rank - 1) + gamma.shape[-1:]]"
        says: scales1 has the shape of gamma, or its last axis and otherwise axes of 1
    draw:
      scales1: "gamma.shape if chance(0.7) else [1] * (gamma.rank - 1) + gamma.shape[-1:]"
  "9.0":
    rules: {axes-fit-int32: null}
    errata:
      xOut: Its note repeats that of zeroPoints2Optional. It is like x1, as the formula and the example say.
  "8.5":
    products: [950, a3, a2]
    errata:
      statuses: The row of 561002 lies inside the cells of the row above.
    errors:
      561002: [x2-shape, x1-ends-in-gamma, "scales*-shape", "zeroPoints*-shape", y1Out-shape, xOut-shape]
