format: 1
op: aclnnGridSampler3DBackward
extends: grid_sampling
page: ops-cv/image/grid_sampler3_d_grad/docs/aclnnGridSampler3DBackward.md
header: aclnn_grid_sampler3d_backward.h
products: [950, a3, a2, 910]
deterministic: false
deterministic_on_request: true
lead: input
signature:
  [gradOutput, input, grid, interpolationMode, paddingMode, alignCorners, outputMask, inputGrad, gridGrad]
params:
  gradOutput:
    {in: tensor, like: input, dtype: input.dtype, format: input.format, shape: "with_spatial(input, points)"}
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16]
    except: {"910": [BF16]}
    formats: [NCDHW, NDHWC, ND]
    rank: 5
    strided: true
  grid: {in: tensor, like: input, dtype: input.dtype, formats: [NDHWC, ND, NCDHW]}
  interpolationMode: {in: int64, choices: [0, 1]}
  paddingMode: {in: int64, choices: [0, 1, 2]}
  alignCorners: {in: bool}
  outputMask: {in: bool_array, length: 2}
  inputGrad: {out: tensor, like: input, dtype: input.dtype, format: input.format, shape: input.shape}
  gridGrad: {out: tensor, like: grid, dtype: grid.dtype, format: grid.format, shape: grid.shape}
let: {axes: 3}
rules:
  grid-as-listed:
    holds: grid.format == (ND if input.format == ND else NDHWC)
    says: grid is NDHWC, unless every tensor is ND as in the example
  double-is-ncdhw:
    holds: input.format != NDHWC
    when: input.dtype == DOUBLE
    says: a DOUBLE input is not NDHWC
errors:
  161001: [gradOutput-null, input-null, grid-null, inputGrad-null, gridGrad-null]
  161002: ["*-dtype", "*-same-dtype", "*-choice", "*-rank", same-batch, "*-shape", coordinate-for-each-axis]
compared: [grid-as-listed]
dims: {depth: "plane[0]", out_depth: "points[0]"}
draw:
  input.format: NCDHW if lead.dtype == DOUBLE and lead.format == NDHWC else lead.format
  grid.format: ND if lead.format == ND else NDHWC
independent: {"*": 0}
aten:
  call: >-
    grid_sampler_3d_backward(gradOutput, input, grid, interpolationMode, paddingMode, alignCorners, [true,
    true])
  when: input.format != NDHWC  # ATen takes channels first
oracle: >-
  grid.gradients(gradOutput, input, grid, plane, interpolationMode, paddingMode, alignCorners, outputMask)
example:
  args:
    gradOutput: {shape: [1, 1, 1, 2, 2], dtype: FLOAT, data: [1, 1, 1, 1]}
    input: {shape: [1, 1, 1, 3, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
    grid: {shape: [1, 1, 2, 2, 3], dtype: FLOAT, data: [-1, -1, 0, -1, 1, -1, -1, 0, 0, 0, 1, 0]}
    interpolationMode: 0
    paddingMode: 0
    alignCorners: false
    outputMask: [true, true]
    inputGrad: {shape: [1, 1, 1, 3, 3], dtype: FLOAT}
    gridGrad: {shape: [1, 1, 2, 2, 3], dtype: FLOAT}
  result:
    inputGrad: [0.25, 0, 0, 0.5, 0, 0, 0.125, 0.5, 0]
    gridGrad: [0.75, 0.75, -0.125, 2.625, -2.625, 0.875, 6, 2.25, -1, 0.75, -12, -2]
errata:
  input.formats: The table lacks ND, which the example uses for every tensor.
  grid.formats: The table lacks ND, which the example uses. NCDHW, the tag of torch_npu, is open.
  edges: >-
    The gradient of grid jumps where a position lies on the edge of a padded plane, and nothing is demanded
    there. No formula says where a tie between two nearest elements is rounded to.
earlier:
  "8.5": {products: [a3, a2]}
