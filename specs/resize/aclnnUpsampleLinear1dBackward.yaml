format: 1
op: aclnnUpsampleLinear1dBackward
extends: resizing_gradient
page: ops-cv/image/upsample_bilinear2d_grad/docs/aclnnUpsampleLinear1dBackward.md
header: aclnn_upsample_linear_1d_backward.h
products: [950, a3, a2, 910]
deterministic: [a3, a2, 910]
deterministic_on_request: [950]
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCL]
    except: {"910": [BF16]}
    rank: 3
    strided: true
  outputSize: {in: int_array, length: 1, dims: [out_width]}
  inputSize: {in: int_array, length: 3}
  alignCorners: {in: bool}
  scales: {in: double}
  out: {out: tensor, like: gradOut, dtype: gradOut.dtype, format: gradOut.format}
let:
  axes: 1
  multipliers: [scales]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
rules:
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  scale-within-500:
    holds: not scales > 500
    says: scales is at most 500
  grows-within-500:
    holds: outputSize[0] <= 500 * plane[0] or plane[0] <= 0
    products: [a3, a2]
    says: the axis grew at most 500 times
    witness: {gradOut: [1, 1, 1001], inputSize: [1, 1, 2], drawn: [0]}
  bf16-keeps-shape:
    holds: gradOut.shape == inputSize
    when: gradOut.dtype == BF16
    products: [a3, a2]
    says: a BF16 gradOut has the shape inputSize
  axes-within-2p20: {holds: max(gradOut.shape + out.shape) <= 2**20, says: no axis is longer than 2^20}
  memory-below-60gb:
    holds: (gradOut.numel + 2 * out.numel) * item_size(gradOut) < 60 * 2**30
    says: gradOut and twice out take less than 60 GB
    witness: {gradOut: [32768, 32768, 32], gradOut.format: NCL, inputSize: [32768, 32768, 32], drawn: [0]}
  rows-below-2p31:
    holds: inputSize[0] * channels < 2**31
    says: the incoming gradient has fewer than 2^31 rows
    witness: {gradOut: [65536, 32768, 1], gradOut.format: NCL, inputSize: [65536, 32768, 1], drawn: [0]}
errors:
  161001: ["*-null"]
  161002:
    [gradOut-dtype, out-same-dtype, gradOut-rank, "*-length", outputSize-positive, plane-positive,
     planes-positive, inputSize-has-batch-and-channels, gradient-has-outputSize, same-batch-and-channels,
     result-has-inputSize, scale-within-500]
compared: [unused-scales-fit, scales-not-negative]
draw:
  inputSize: >-
    gradOut.shape if lead.dtype == BF16 and product != '950'
    else gradOut.shape[:2] + [max(resized(outputSize[0]), ceil_div(outputSize[0], 500))]
independent:
  gradOut: plane_axes(gradOut, axes)
  inputSize: plane_axes(gradOut, axes)
  out: plane_axes(gradOut, axes)
aten:
  call: upsample_linear1d_backward(gradOut, outputSize, inputSize, alignCorners, scales)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: >-
    alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers))
oracle: interpolate.linear_gradient(gradOut, out, alignCorners, multipliers)
example:
  args:
    gradOut: {shape: [1, 1, 3], dtype: FLOAT, data: [1, 2, 3]}
    outputSize: [3]
    inputSize: [1, 1, 6]
    alignCorners: true
    scales: 1.1
    out: {shape: [1, 1, 6], dtype: FLOAT}
  result:
    out: [1, 0, 1, 1, 0, 3]
errata:
  formula: >-
    It reaches past the last element, which stands in there, and divides by 0 for one aligned output, which is
    the first element.
  scales: The constraint admits no scale of 0, but the formula does. All 0 means "derive from the sizes".
  example: Its scale breaks the page's own constraint. Aligned corners leave it unused.
  gradOut.dtypes: A2 and A3 lack BF16 only where gradOut has another shape than inputSize.
  out.formats: Its row lists only NCL, but it has the format of gradOut, which is ND in the example.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5":
    rules: {scales-not-negative: null}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    products: [a3, a2]
