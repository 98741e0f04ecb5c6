format: 1
op: aclnnGridSampler2DBackward
extends: grid_sampling
page: ops-cv/image/grid_sampler2_d_grad/docs/aclnnGridSampler2DBackward.md
header: aclnn_grid_sampler2d_backward.h
products: [950, a3, a2, 910]
deterministic: false
deterministic_on_request: true
deterministic_on_request_unless: input.dtype == DOUBLE or channels > 2048
lead: input
signature:
  [gradOutput, input, grid, interpolationMode, paddingMode, alignCorners, outputMask, inputGrad, gridGrad]
params:
  gradOutput: {in: tensor, like: input, dtype: input.dtype, shape: "with_spatial(input, points)"}
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16]
    except: {"910": [BF16, DOUBLE]}
    rank: 4
    strided: true
  grid: {in: tensor, like: input, dtype: input.dtype}
  interpolationMode: {in: int64, choices: [0, 1, 2]}
  paddingMode: {in: int64, choices: [0, 1, 2]}
  alignCorners: {in: bool}
  outputMask: {in: bool_array, length: 2}
  inputGrad: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  gridGrad: {out: tensor, like: input, dtype: input.dtype, shape: grid.shape}
let: {axes: 2}
errors:
  161001: [gradOutput-null, input-null, grid-null, inputGrad-null, gridGrad-null]
  161002:
    ["*-dtype", gradOutput-rank, input-rank, grid-rank, "*-choice", same-batch, "*-shape", plane-not-empty,
     coordinate-for-each-axis]
independent: {"*": 0}
aten: >-
  grid_sampler_2d_backward(gradOutput, input, grid, interpolationMode, paddingMode, alignCorners, [true,
  true])
oracle: >-
  grid.gradients(gradOutput, input, grid, plane, interpolationMode, paddingMode, alignCorners, outputMask)
example:
  args:
    gradOutput: {shape: [1, 1, 3, 3], dtype: FLOAT, data: [1, 1, 1, 1, 1, 1, 1, 1, 1]}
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
    outputMask: [true, true]
    inputGrad: {shape: [1, 1, 5, 8], dtype: FLOAT}
    gridGrad: {shape: [1, 3, 3, 2], dtype: FLOAT}
  result:
    inputGrad: [0.25, 0, 0, 0.25, 0.25, 0, 0, 0.25, 0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0,
                0, 0, 0, 0, 0, 0, 0, 0.25, 0, 0, 0.25, 0.25, 0, 0, 0.25]
    gridGrad: [2, 1.25, 2, 11.25, -16, 10, 68, 10, 4, 20, -96, 10, 66, -41.25, 2, -91.25, -80, -50]
errata:
  formula: Two of the cubic's derivatives hold only for a signed distance, and it takes the absolute one.
  edges: >-
    The gradient of grid jumps where a position lies on the edge of a padded plane, and nothing is demanded
    there. No formula says where a tie between two nearest elements is rounded to.
earlier:
  "9.0":
    params: {interpolationMode: {choices: [0, 1]}}
  "8.5": {products: [a3, a2]}
