format: 1
op: aclnnUpsampleBicubic2dAAGrad
extends: resizing_gradient
page: ops-cv/image/upsample_bicubic2d_aa_grad/docs/aclnnUpsampleBicubic2dAAGrad.md
header: aclnn_upsample_bicubic2d_aa_grad.h
products: [950, a3, a2]
deterministic: [a3, a2]
deterministic_on_request: [950]
rename: {gradOut: gradOutput}
params:
  gradOutput:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND]
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  inputSize: {in: int_array, length: 4}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out: {out: tensor, like: gradOutput, dtype: gradOutput.dtype, format: gradOutput.format}
let:
  axes: 2
  multipliers: [scalesH, scalesW]
rules:
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  grows-within-50:
    holds: all(m <= 50 * n for n, m in zip(plane, outputSize) if n > 0)
    products: [a3, a2]
    says: no axis grew more than 50 times
    witness: {gradOutput: [1, 1, 2, 101], gradOutput.format: NCHW, inputSize: [1, 1, 2, 2], drawn: [0, 0]}
  axes-within-2p20: {holds: max(gradOutput.shape + out.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: footprint * item_size(gradOutput) < 60 * 2**30
    says: both tensors and what lies between the passes take less than 60 GB
    witness:
      gradOutput: [512, 512, 512, 512]
      gradOutput.format: NCDHW
      inputSize: [512, 512, 512, 512]
      drawn: [0, 0]
  rows-below-2p31:
    holds: inputSize[0] * channels * prod(outputSize[:-1]) < 2**31
    says: the incoming gradient has fewer than 2^31 rows
    witness:
      gradOutput: [2048, 1024, 1024, 1]
      gradOutput.format: NCDHW
      inputSize: [2048, 1024, 1024, 1]
      drawn: [0, 0]
errors:
  161001: [gradOutput-null, inputSize-null, out-null]
  161002:
    ["*-dtype", out-same-dtype, gradOutput-rank, plane-positive, "*-length", scales-not-negative]
compared: [unused-scales-fit]
draw:
  least: "[ceil_div(m, 50) if product != '950' else 1 for m in outputSize]"
independent:
  gradOutput: plane_axes(gradOutput, axes)
  inputSize: plane_axes(gradOutput, axes)
  out: plane_axes(gradOutput, axes)
aten:
  call: _upsample_bicubic2d_aa_backward(gradOutput, outputSize, inputSize, alignCorners, scalesH, scalesW)
oracle: antialias.cubic_gradient(gradOutput, out, alignCorners, multipliers)
example:
  args:
    gradOutput: {shape: [1, 1, 4, 2], dtype: FLOAT, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    outputSize: [4, 2]
    inputSize: [1, 1, 8, 4]
    alignCorners: true
    scalesH: 2
    scalesW: 2
    out: {shape: [1, 1, 8, 4], dtype: FLOAT, format: NCHW}
  result:
    out: [-0.03737955, -0.02139393, 0.07668946, 0.2106368, -0.01914753, 0.02670024, 0.2003816, 0.4280011,
          0.05465702, 0.1536989, 0.4115332, 0.7325421, 0.1374441, 0.2935248, 0.6371351, 1.051797, 0.170893,
          0.3471167, 0.7158697, 1.156116, 0.2376144, 0.4632942, 0.9126051, 1.44305, 0.538375, 1.014847,
          1.918604, 2.973265, 1.005456, 1.876058, 3.500808, 5.389207]
errata:
  formula: >-
    It is that of plain bicubic resizing, and no gradient. As in PyTorch, the filter widens by a step above 1,
    and the weights of the elements inside the plane are scaled to add up to 1.
  alignCorners: The page says that corners are aligned, and PyTorch only changes the step. Either passes.
  scales: The constraint admits no scale of 0, but the formula does. All 0 means "derive from the sizes".
  example: Its scales break the page's own constraint. Aligned corners leave them unused.
earlier:
  "9.0":
    rules:
      memory-below-60gb:
        holds: footprint * 4 < 60 * 2**30
        says: both tensors and what lies between the passes take less than 60 GB as FLOAT
  "8.5": {products: [a3, a2]}
