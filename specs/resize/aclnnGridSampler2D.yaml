format: 1
op: aclnnGridSampler2D
extends: grid_sampling
page: ops-cv/image/grid_sample/docs/aclnnGridSampler2D.md
header: aclnn_grid_sampler2d.h
products: [950, a3, a2, 310b, 310p, 910]
signature: [input, grid, interpolationMode, paddingMode, alignCorners, out]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16]
    except: {"910": [BF16]}
    unclear: {310b 310p: [BF16]}  # neither their notes nor the header have it
    rank: 4
    strided: true
  grid: {in: tensor, like: input, dtype: input.dtype}
  interpolationMode: {in: int64, choices: [0, 1, 2]}
  paddingMode: {in: int64, choices: [0, 1, 2]}
  alignCorners: {in: bool}
  out: {out: tensor, like: input, dtype: input.dtype, shape: "with_spatial(input, points)"}
let: {axes: 2}
rules:
  no-bicubic: {holds: interpolationMode != 2, products: [910], says: interpolationMode is not bicubic}
  bicubic-not-double:
    holds: input.dtype != DOUBLE
    when: interpolationMode == 2
    says: bicubic sampling is not of DOUBLE
  bicubic-not-bf16:
    holds: input.dtype != BF16
    when: interpolationMode == 2
    says: bicubic sampling is not of BF16, which an error row refuses and the notes allow
  bicubic-not-on-inference:
    holds: interpolationMode != 2
    products: [310b, 310p]
    says: interpolationMode is not bicubic, which the notes for this product leave out and the header refuses
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-same-dtype", "*-choice", no-bicubic, bicubic-not-double, "*-rank", same-batch,
     coordinate-for-each-axis, out-shape, plane-not-empty]
compared: [bicubic-not-bf16, bicubic-not-on-inference]
draw:
  interpolationMode: >-
    pick([0, 1] if product in ['310b', '310p', '910'] or lead.dtype in [DOUBLE, BF16] else [0, 1, 2])
independent: {"*": 0}
aten: grid_sampler_2d(input, grid, interpolationMode, paddingMode, alignCorners)
oracle: grid.sample(input, grid, plane, interpolationMode, paddingMode, alignCorners)
example:
  args:
    input:
      shape: [1, 1, 5, 8]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
             27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40]
    grid:
      shape: [1, 3, 3, 2]
      dtype: FLOAT
      data: [-1, -1, 0, -1, 1, -1, -1, 0, 0, 0, 1, 0, -1, 1, 0, 1, 1, 1]
    interpolationMode: 0
    paddingMode: 0
    alignCorners: false
    out: {shape: [1, 1, 3, 3], dtype: FLOAT}
  result:
    out: [0.25, 2.25, 2, 8.5, 20.5, 12, 8.25, 18.25, 10]
errata:
  formula: >-
    The one for the nearest element keeps a position inside the plane. With paddingMode 0, one outside gives
    0. It does not say where a tie is rounded to, so either neighbour passes.
  corners: It calls (-1, 1) the top left corner. By its formulas that is (-1, -1).
  limits: Those of 310b and 310p say which calls run on the AI Core, and refuse none.
earlier:
  "9.0": {params: {input grid out: {lacks: {a3 a2: [BF16]}}}}
  "8.5": {products: [a3, a2]}
