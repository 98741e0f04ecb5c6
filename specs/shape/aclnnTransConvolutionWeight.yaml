format: 1
op: aclnnTransConvolutionWeight
extends: aclnn
page: ops-math/conversion/trans_data/docs/aclnnTransConvolutionWeight.md
header: aclnn_trans_convolution_weight.h
products: [310p]
params:
  weightIn:
    in: tensor
    dtypes: [FLOAT16, FLOAT]
    formats: [NCHW]
    rank: 4
    strided: true
    dims: [filters, channels, height, width]
  transposed: {in: bool}
  groups: {in: int64}
  weightOut: {out: tensor, dtypes: [FLOAT16], formats: [NCHW], rank: 4, shape: weightIn.shape}
let:
  is_sound: >-
    weightIn.rank == 4 and weightIn.format == NCHW and weightIn.dtype in [FLOAT16, FLOAT] and not transposed
    and weightIn.numel > 0 and weightOut.numel > 0 and 1 <= groups <= 65535
left_out:
  padded:
    when: is_sound and (groups > 1 or weightIn.shape[0] % 16 > 0 or weightIn.shape[1] % 16 > 0)
    says: >-
      groups, and filters or channels that are no multiple of 16, whose result outgrows the descriptor by as
      much as only aclnnCalculateConvolutionWeightSize tells
rules:
  not-transposed: {holds: not transposed, says: transposed is false}
  groups-in-range: {holds: 1 <= groups <= 65535, says: groups lies between 1 and 65535}
  empty-together:
    holds: (weightIn.numel == 0) == (weightOut.numel == 0)
    says: both tensors are empty, or neither is
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", weightIn-rank, not-transposed, groups-in-range, empty-together]
draw:
  weightIn: "[16 * ceil_div(n, 16) for n in shape(2)] + [size(1, 11), size(1, 11)]"
  transposed: false
  groups: 1
undefined: the result is in a private format that the page neither names nor describes
example:
  args:
    weightIn: {shape: [16, 16, 8, 8], dtype: FLOAT, format: NCHW}
    transposed: false
    groups: 1
    weightOut: {shape: [16, 16, 8, 8], dtype: FLOAT16, format: NCHW}
  result: {}
errata:
  example: Its weight has 2 filters of 4 channels, which are padded. This is a like call with 16 of 16.
