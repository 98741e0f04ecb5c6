format: 1
op: aclnnUpsampleBilinear2dBackward
extends: resizing_gradient
page: ops-cv/image/resize_bilinear_v2_grad/docs/aclnnUpsampleBilinear2dBackward.md
header: aclnn_upsample_bilinear_2d_backward.h
products: [950, a3, a2, 310p, 910]
deterministic: [a3, a2, 310p, 910]
deterministic_on_request: [950]
params:
  gradOut:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, NHWC]
    except: {a3 a2 310p 910: [BF16]}
    rank: 4
    strided: true
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  inputSize: {in: int_array, length: 4}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out: {out: tensor, like: gradOut, format: gradOut.format}
let:
  axes: 2
  multipliers: [scalesH, scalesW]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
  sizes_follow_format: false
rules:
  out-same-dtype:
    holds: out.dtype == gradOut.dtype
    when: product != '950' or gradOut.dtype != FLOAT
    says: out has the dtype of gradOut, unless that is FLOAT on 950
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  inputSize-order-known:
    holds: order_known
    says: >-
      a channels-last result has one size for C and its spatial axes, so inputSize reads the same either way
errors:
  161001: ["*-null"]
  161002:
    [gradOut-dtype, "*-format", out-same-dtype, gradOut-rank, "*-length", outputSize-positive, plane-positive,
     planes-positive, inputSize-has-batch-and-channels, gradient-has-outputSize, same-batch-and-channels]
compared: [unused-scales-fit, scales-not-negative]
draw:
  out.dtype: pick([FLOAT, FLOAT, FLOAT16, BF16]) if product == '950' and lead.dtype == FLOAT else lead.dtype
independent:
  gradOut: plane_axes(gradOut, axes)
  inputSize: plane_axes(gradOut, axes)
  out: plane_axes(gradOut, axes)
aten:
  call: upsample_bilinear2d_backward(gradOut, outputSize, inputSize, alignCorners, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: >-
    not channels_last and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: interpolate.linear_gradient_by_either(gradOut, out, alignCorners, multipliers)
allows:
  scale-dropped: {says: the page of V2 says that only V2 uses the scales}
example:
  args:
    gradOut:
      shape: [1, 1, 6, 6]
      dtype: FLOAT
      format: NCHW
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
             1, 1, 1, 1]
    outputSize: [6, 6]
    inputSize: [1, 1, 3, 3]
    alignCorners: true
    scalesH: 2
    scalesW: 2
    out: {shape: [1, 1, 3, 3], dtype: FLOAT, format: NCHW}
  result:
    out: [3.24, 4.32, 3.24, 4.32, 5.76, 4.32, 3.24, 4.32, 3.24]
errata:
  formula: >-
    It reaches past the last element, which stands in there, and divides by 0 for one aligned output, which is
    the first element.
  inputSize: It is given with C second also for a channels-last tensor, whose own shape has C last.
  scales: >-
    The formula uses them, and the page of V2 says that only V2 does, so the step may also follow the sizes.
    The constraint admits no scale of 0, but the formula does.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5":
    rules: {scales-not-negative: null}
    draw: {no_scale: 'pick([0, 0, -1, -2.5])'}
    products: [a3, a2]
