format: 1
op: aclnnRmsNorm
extends: aclnn
page: ops-nn/norm/rms_norm/docs/aclnnRmsNorm.md
header: aclnn_rms_norm.h
products: [950, a3, a2, 310p]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p: [BF16]}
    rank: [1, 8]
    strided: true
    values: {finite: product == '310p', averaged: gamma.numel}
  gamma: {in: tensor, like: x, values: {finite: product == '310p'}}
  epsilon: {in: double}
  yOut: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
  rstdOut: {out: tensor, like: x, dtypes: [FLOAT], shape: "x.shape[:kept] + [1] * gamma.rank"}
let:
  kept: x.rank - gamma.rank
rules:
  x-ends-in-gamma: {holds: "kept >= 0 and x.shape[kept:] == gamma.shape", says: gamma has the last axes of x}
  gamma-not-empty: {holds: gamma.numel > 0, says: gamma is not empty}
  gamma-pairs-with-x:
    holds: gamma.dtype == x.dtype or (gamma.dtype == FLOAT and product != '310p')
    says: gamma has the dtype of x, or is FLOAT on a product other than 310p
  row-fills-a-block:
    holds: x.shape[-1] * item_size(x) >= 32
    products: [310p]
    says: the last axis holds at least 32 bytes
  epsilon-not-negative: {holds: not epsilon < 0, says: epsilon is not negative}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", gamma-pairs-with-x, yOut-same-dtype]
  561002: ["*-format", "*-rank", "*-shape", x-ends-in-gamma, gamma-not-empty]
dims:
  rows: prod(x.shape[:kept])
  reduced: gamma.numel
draw:
  sizes: shape(lead.rank)
  x: "replaced(sizes, -1, sizes[-1] + 15) if product == '310p' and sizes[-1] < 16 else sizes"
  gamma: "x.shape[-pick([1, between(1, x.rank)]):]"
  gamma.dtype: x.dtype if product == '310p' else pick([x.dtype, x.dtype, FLOAT])
  epsilon: pick([1e-6, 1e-6, 1e-5, 1e-12, 1e-3, 0.1, 2])
independent: range(-x.rank, -gamma.rank)
aten: {call: "rms_norm(x, gamma.shape, gamma, epsilon)", gives: [yOut]}
oracle: norm.root_mean_square(x, gamma, epsilon)
example:
  args:
    x:
      shape: [2, 16]
      dtype: FLOAT
      data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]
    gamma: {shape: [16], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]}
    epsilon: 1.0e-6
    yOut: {shape: [2, 16], dtype: FLOAT}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result:
    # The mean square is 17.5, so element i is i * i / sqrt(17.5 + epsilon).
    yOut: [0, 0.23904572, 0.95618286, 2.1514114, 3.8247314, 5.9761429, 8.6056457, 11.71324,
           0, 0.23904572, 0.95618286, 2.1514114, 3.8247314, 5.9761429, 8.6056457, 11.71324,
           0, 0.23904572, 0.95618286, 2.1514114, 3.8247314, 5.9761429, 8.6056457, 11.71324,
           0, 0.23904572, 0.95618286, 2.1514114, 3.8247314, 5.9761429, 8.6056457, 11.71324]
    rstdOut: [0.23904572, 0.23904572]
errata:
  infinity: >-
    The page says that infinity gives infinity, where its formula gives NaN. Either is accepted for that
    element, with its own sign or that of its product with gamma. The rest of its row is 0, or not finite.
earlier:
  "9.0":
    rules:
      gamma-not-empty: null
      rstdOut-shape:
        holds: "rstdOut.shape[:kept] == x.shape[:kept]"
        says: rstdOut begins with the axes of x that are not normalised
      rstdOut-ends-in-ones:
        holds: "rstdOut.shape[kept:] == [1] * gamma.rank"
        says: rstdOut has the size 1 for each normalised axis, which only the example shows
  "8.5": {products: [950, a3, a2]}
