format: 1
op: aclnnGridSampler3D
extends: grid_sampling
page: ops-cv/image/grid_sample/docs/aclnnGridSampler3D.md
header: aclnn_grid_sampler3d.h
products: [950, a3, a2, 910]
signature: [input, grid, interpolationMode, paddingMode, alignCorners, out]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16]
    except: {"910": [BF16]}
    formats: [NCDHW, NDHWC, ND]
    rank: 5
    strided: true
  grid: {in: tensor, like: input, dtype: input.dtype, formats: [ND]}
  interpolationMode: {in: int64, choices: [0, 1]}
  paddingMode: {in: int64, choices: [0, 1, 2]}
  alignCorners: {in: bool}
  out:
    out: tensor
    like: input
    dtype: input.dtype
    format: input.format
    shape: "with_spatial(input, points)"
let: {axes: 3}
rules:
  grid-format:
    holds: grid.format in [ND, NCDHW]
    says: grid is ND, or NCDHW as in the example
  channels-last-supported:
    holds: input.dtype == FLOAT and interpolationMode == 0 and channels % 4 == 0
    when: input.format == NDHWC
    says: an NDHWC input is FLOAT, is sampled bilinearly, and has a multiple of 4 channels
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-same-dtype", "*-format", "*-choice", "*-rank", same-batch, coordinate-for-each-axis,
     out-shape]
compared: [channels-last-supported]
dims: {depth: "plane[0]", out_depth: "points[0]"}
draw:
  input.format: NCDHW if lead.format == NDHWC and lead.dtype != FLOAT else lead.format
  last: lead.format == NDHWC and lead.dtype == FLOAT
  drawn: shape(5)
  input: replaced(drawn, -1, 4 * ceil_div(drawn[-1], 4)) if last else drawn
  interpolationMode: 0 if last else pick([0, 1])
independent: {"*": 0}
aten:
  call: grid_sampler_3d(input, grid, interpolationMode, paddingMode, alignCorners)
  when: input.format != NDHWC  # ATen takes channels first
oracle: grid.sample(input, grid, plane, interpolationMode, paddingMode, alignCorners)
example:
  args:
    input: {shape: [1, 1, 1, 3, 3], dtype: FLOAT, format: NCDHW, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    grid:
      shape: [1, 1, 2, 2, 3]
      dtype: FLOAT
      format: NCDHW
      data: [-1, -1, 0, -1, 1, -1, -1, 0, 0, 0, 1, 0]
    interpolationMode: 0
    paddingMode: 0
    alignCorners: false
    out: {shape: [1, 1, 1, 2, 2], dtype: FLOAT, format: NCDHW}
  result:
    out: [0.25, 0.875, 2, 4]
errata:
  formula: >-
    The one for the nearest element keeps a position inside the plane. With paddingMode 0, one outside gives
    0. It does not say where a tie is rounded to, so either neighbour passes.
earlier:
  "8.5": {products: [a3, a2]}
