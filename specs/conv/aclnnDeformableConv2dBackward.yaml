format: 1
op: aclnnDeformableConv2dBackward
extends: deformable
page: ops-nn/conv/convolution_backward/docs/aclnnDeformableConv2dBackward.md
header: aclnn_convolution_backward.h
products: [950]
params:
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], formats: [NCHW], rank: 4, strided: true}
  gradOutput:
    in: tensor
    like: input
    dtype: input.dtype
    shape: out_shape
    values: {summed: "input.shape[0] * prod(out_sizes)"}
  offsetOut: {in: tensor, like: input, dtype: input.dtype, shape: samples_shape}
  weight: {in: tensor, like: input, dtype: input.dtype}
  offset: {in: tensor, like: input, dtype: input.dtype}
  kernelSize: {in: int_array, length: 2}
  stride: {in: int_array, length: 4}
  padding: {in: int_array, length: 4}
  dilation: {in: int_array, length: 4}
  groups: {in: int64}
  deformableGroups: {in: int64}
  modulated: {in: bool}
  gradInput: {out: tensor, like: input, dtype: input.dtype, shape: input.shape}
  gradWeight: {out: tensor, like: input, dtype: input.dtype, shape: weight.shape}
  gradOffset: {out: tensor, like: input, dtype: input.dtype, shape: offset.shape}
  gradBias: {out: tensor, like: input, formats: [ND], rank: 1, dtype: input.dtype, shape: "weight.shape[:1]"}
let: {image: input}
rules:
  gradOutput-shape:
    holds: gradOutput.shape == out_shape
    when: well_formed
    says: gradOutput has the shape of the forward result
  offsetOut-shape:
    holds: offsetOut.shape == samples_shape
    when: well_formed
    says: offsetOut has a patch of the kernel's size for each output position
  inner-steps-work: {untestable: its row names no condition on the arguments}
errors:
  161001:
    [input-null, gradOutput-null, offsetOut-null, weight-null, offset-null, gradInput-null, gradWeight-null,
     gradOffset-null, gradBias-null]
  161002:
    ["*-dtype", "*-same-dtype", "*-format", "*-rank", "*-shape", "*-length", taps-limit, terms-limit,
     groups-divide, deformable-groups-divide, has-mask]
  561103: [inner-steps-work]
draw:
  input: drawn
data: deformable_conv.forward_results(input, offset, kernelSize, stride, padding, dilation)
oracle: >-
  deformable_conv.gradients(input, gradOutput, offsetOut, weight, offset, groups, kernelSize, stride, padding,
                            dilation)
errata:
  offset: >-
    The page gives no formula for the mask, and no order for the channels. The mask scales a sample. X, y
    and mask may alternate once, by deformable group or by tap, or the masks may follow pairs of offsets. The
    report says which order the target took.
  formula: >-
    The formulas leave out the taps, the padding and the mask. The results are the gradients of
    aclnnDeformableConv2d. That of weight may use offsetOut, or sample the input again.
earlier:
  "9.0": {page: null}
