format: 1
op: aclnnConvolutionBackward
extends: aclnn
page: ops-nn/conv/convolution_backward/docs/aclnnConvolutionBackward.md
header: aclnn_convolution_backward.h
products: [950, a3, a2, 310p, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 910]
lead: input
params:
  gradOutput:
    in: tensor
    like: input
    format: input.format
    shape: "[input.shape[0], out_channels, *out_sizes]"
    # Quarters add up exactly to a million terms, so only longer sums need to be sparse.
    values: {summed: "positions if positions > 2**20 else min(max(positions, filter_terms), 2048)"}
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCL, NCHW, NCDHW]
    except: {310p 910: [BF16]}
    unclear: {950: [HIFLOAT8, FLOAT8_E4M3FN]}
    rank: [3, 5]
    strided: true
    values: {summed: "min(positions, 2048)"}
  weight: {in: tensor, like: input, values: {summed: "min(filter_terms, 2048)"}}
  biasSizes: {in: int_array, optional: true, length: 1}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array}
  transposed: {in: bool}
  outputPadding: {in: int_array}
  groups: {in: int32}
  outputMask: {in: bool_array, length: 3}
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
  gradInput:
    {out: tensor, optional: true, like: input, strided: false, dtype: input.dtype, format: input.format,
     shape: input.shape}
  gradWeight:
    {out: tensor, optional: true, like: input, strided: false, dtype: weight.dtype, format: weight.format,
     shape: weight.shape}
  gradBias:
    {out: tensor, optional: true, like: input, strided: false, formats: [ND], rank: [0, 8],
     dtype: gradOutput.dtype, shape: [out_channels]}
let:
  spatial_axes: input.rank - 2
  promoted: promote(gradOutput, input, weight)
  out_channels: weight.shape[1] * groups if transposed else weight.shape[0]
  reach: kernel_reach(weight.shape[2:], dilation)
  out_sizes: >-
    deconvolved_sizes(input.shape[2:], reach, stride, padding, outputPadding) if transposed
    else convolved_sizes(input.shape[2:], reach, stride, padding)
  sides_of_axes: padding_sides(padding, spatial_axes)
  # Four amounts may list H or W first, and pair up by axis or by side. Only [a, b, b, a] gives one shape.
  balanced: len(padding) != 4 or padding == padding[::-1]
  well_formed: min(stride + dilation) > 0 and min(padding) >= 0 and balanced and min(out_sizes) > 0
  # The terms of one element of gradWeight, and of gradInput.
  positions: input.shape[0] * prod(gradOutput.shape[2:])
  filter_terms: weight.numel // max(input.shape[1], 1)
  is_older: product in ['310p', '910']
  has_narrow_limits: product in ['a3', 'a2']
  may_zero_padding: product == '950'
  # What cubeMathType lets the operands be converted to.
  precision: >-
    promoted if promoted != FLOAT or cubeMathType == 0
    else FLOAT16 if cubeMathType == 2 or is_older else 'HF32'
rules:
  format-fits-rank:
    holds: input.format == weight.format == [NCL, NCHW, NCDHW][input.rank - 3] and input.rank == weight.rank
    says: input and weight have one format, and an axis for each of its letters
  gradOutput-shape:
    holds: gradOutput.shape == [input.shape[0], out_channels, *out_sizes]
    when: well_formed and input.numel > 0
    says: gradOutput has the shape of the convolution's result
  empty-gradOutput-shape:
    holds: gradOutput.shape == [input.shape[0], out_channels, *out_sizes]
    when: well_formed and input.numel == 0
    says: so has that of an empty input, for which the page lists other constraints
    witness: {input: "[0, 1, 3]", weight: "[1, 1, 1]", gradOutput: "[0, 1, 99]", groups: 1}
  wanted-outputs-given:
    holds: >-
      all(one is not null or not wanted for one, wanted in zip([gradInput, gradWeight, gradBias], outputMask))
    says: each output that the mask asks for is given
  biasSizes-given: {holds: biasSizes is not null, says: biasSizes is given}
  biasSizes-of-empty-input:
    holds: biasSizes is not null
    when: input.numel == 0 and outputMask[2]
    says: biasSizes is given if the bias of an empty input is asked for
    witness: {input: "[0, 1, 3]", weight: "[1, 1, 1]", biasSizes: "null", groups: 1}
  biasSizes-channels:
    holds: biasSizes is null or biasSizes[0] == out_channels
    says: biasSizes holds the channels of gradOutput

  stride-length: {holds: len(stride) == spatial_axes, says: stride has an element for each spatial axis}
  dilation-length: {holds: len(dilation) == spatial_axes, says: dilation has an element for each spatial axis}
  padding-length:
    holds: len(padding) == spatial_axes or len(padding) == 2 * spatial_axes == 4
    says: padding has an element for each spatial axis, or two in 2-D
  outputPadding-length:
    {holds: len(outputPadding) == spatial_axes, says: outputPadding has an element for each spatial axis}
  padding-order-immaterial: {holds: balanced, says: four amounts of padding give one shape in every order}
  steps-positive:
    {holds: all(step > 0 for step in stride + dilation), says: each stride and dilation is above 0}
  padding-not-negative: {holds: all(amount >= 0 for amount in padding), says: no padding is negative}
  outputPadding-range:
    holds: all(0 <= extra < (step if transposed else 1) for extra, step in zip(outputPadding, stride))
    says: outputPadding is 0, or below the stride if transposed

  groups-range: {holds: 1 <= groups <= 65535, says: "groups lies in [1, 65535]", witness: {groups: 65536}}
  groups-fit-input:
    holds: groups * weight.shape[1] == input.shape[1]
    when: not transposed and input.numel > 0
    says: input has groups times the channels of weight
  groups-divide-filters:
    {holds: "weight.shape[0] % groups == 0", says: groups divides the first axis of weight}
  filters-fit-input:
    holds: input.shape[1] == (weight.shape[0] if transposed else groups * weight.shape[1])
    says: weight has the channels of input, also if transposed or empty
  kernel-fits:
    holds: all(size + sum(sides) >= span for size, sides, span in zip(input.shape[2:], sides_of_axes, reach))
    when: not transposed and balanced
    says: the padded input is no smaller than the dilated kernel
  padding-leaves-output: {holds: min(out_sizes) > 0, when: transposed, says: padding leaves some of each axis}
  has-filters: {holds: "weight.shape[0] > 0", says: the first axis of weight is not empty}
  empty-axes-supported:
    holds: "0 not in input.shape + weight.shape[1:] or 0 in input.shape[:1 if transposed else 2]"
    says: other axes are empty only beside an empty batch, or the empty channels of a forward call
  not-empty: {holds: input.numel > 0, products: [310p, 910], says: input is not empty}
  no-volumes: {holds: spatial_axes < 3, products: [310p, 910], says: the call is in 1-D or 2-D}

  kernel-limit:
    holds: max(weight.shape[2:][-2:]) <= 255
    when: not transposed if has_narrow_limits else transposed and product == '950'
    products: [950, a3, a2]
    says: H and W of the kernel are at most 255
  stride-limit:
    holds: max(stride[-2:]) <= 63
    when: has_narrow_limits and spatial_axes == 3 and not transposed
    products: [950, a3, a2]
    says: the strides of H and W in 3-D are at most 63
  padding-limit:
    holds: max(padding[-2:] if spatial_axes == 3 else padding) <= 255
    when: has_narrow_limits and not transposed
    products: [950, a3, a2]
    says: the padding of H and W is at most 255
  dilation-limit:
    holds: max(dilation) <= 255
    when: has_narrow_limits and not transposed
    products: [950, a3, a2]
    says: the dilation is at most 255
  transposed-limit:
    holds: >-
      all(amount <= (1000000 if spatial_axes == 3 and axis == 0 else 2147483646)
          for each in [stride, padding, dilation] for axis, amount in enumerate(each))
    when: transposed
    products: [950]
    says: the stride, padding and dilation are at most 1,000,000 along D, and below 2^31 - 1 along H and W

  cube-takes-float:
    holds: cubeMathType not in [0, 3]
    when: promoted == FLOAT
    products: [310p, 910]
    says: neither KEEP_DTYPE nor USE_HF32 is used on FLOAT
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [gradOutput.dtype, input.dtype, weight.dtype]
    products: [950, a3, a2]
    says: USE_FP16 is not used on BF16
  inner-steps-work: {untestable: its row names no condition on the arguments}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161001: ["*-null", wanted-outputs-given, biasSizes-of-empty-input]
  161002:
    [gradOutput-dtype, input-dtype, weight-dtype, gradOutput-format, input-format, weight-format,
     gradOutput-shape, stride-length, padding-length, dilation-length, outputPadding-length, biasSizes-length,
     groups-fit-input, product-has-it]
  561103: [inner-steps-work]
compared: [biasSizes-given, biasSizes-channels]
dims:
  batch: input.shape[0]
  channels: input.shape[1]
  out_channels: out_channels
  depth: input.shape[2] if spatial_axes == 3 else null
  height: input.shape[-2] if spatial_axes > 1 else null
  width: input.shape[-1]
  window: prod(weight.shape[2:])
draw:
  groups: min(size(), 331) if chance(0.4) else 1
  transposed: chance(0.3)
  weight.dtype: pick([FLOAT, FLOAT16]) if chance(0.1) else lead.dtype
  gradOutput.dtype: promote(lead.dtype, dtype_of('weight'))
  biasSizes: "[out_channels]"
  wanted: pick([7, 7, 7, 7, 3, 3, 1, 1, 2, 4, 5, 6]) if chance(0.98) else 0
  outputMask: "[wanted // bit % 2 == 1 for bit in [1, 2, 4]]"
  omits: chance(0.6)
  gradInput: null if omits and not outputMask[0] else input.shape
  gradWeight: null if omits and not outputMask[1] else weight.shape
  gradBias: null if omits and not outputMask[2] else [out_channels]
sample: conv_backward.sample(lead.format, product, groups, transposed)
independent: {gradOutput: 0, input: 0, gradInput: 0}
aten:
  call: >-
    convolution_backward(gradOutput, input, weight, biasSizes, stride, padding, dilation, transposed,
                         outputPadding, groups, outputMask)
  # It has one amount for both sides of an axis, and other shapes where more than the batch is empty.
  when: len(padding) == spatial_axes and all(outputMask) and 0 not in input.shape[1:] + weight.shape
kernel: >-
  conv_backward_kernel.gradients(gradOutput, input, weight, stride, sides_of_axes, dilation, groups,
                                 transposed, outputMask)
faults:
  kernel-flipped: specialised-path
  taps-not-dilated: specialised-path
  first-group-for-all: specialised-path
  overlaps-overwritten: synchronisation
  last-channels-missed: tail
  last-positions-missed: tail
  last-sample-missed: tail
  last-row-of-many-missed: tail
  bias-of-first-sample: dispatch
  bias-gradient-needs-weights: specialised-path
oracle: >-
  conv_backward.gradients(gradOutput, input, weight, stride,
                          [sides_of_axes, sides_of_axes[::-1]] if len(padding) == 4 else [sides_of_axes],
                          dilation, groups, outputPadding if transposed else null, outputMask, precision,
                          may_zero_padding)
example:
  args:
    gradOutput: &ones
      shape: [2, 2, 7, 7]
      dtype: FLOAT
      format: NCHW
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    input: *ones
    weight: {shape: [2, 2, 1, 1], dtype: FLOAT, format: NCHW, data: [1, 1, 1, 1]}
    biasSizes: [2]
    stride: [1, 1]
    padding: [0, 0]
    dilation: [1, 1]
    transposed: false
    outputPadding: [0, 0]
    groups: 1
    outputMask: [true, true, true]
    cubeMathType: 1
    gradInput: {shape: [2, 2, 7, 7], dtype: FLOAT, format: NCHW}
    gradWeight: {shape: [2, 2, 1, 1], dtype: FLOAT, format: NCHW}
    gradBias: {shape: [2], dtype: FLOAT}
  result:
    gradInput: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
      2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
    gradWeight: [98, 98, 98, 98]
    gradBias: [98, 98]
errata:
  statuses: The cell of 161001 spans a row too many, which pushes 161002 out of its column.
  formulas: They leave out padding, dilation and groups. The gradients of aclnnConvolution count.
  padding: The page gives no order for four amounts. With [a, b, b, a], either H or W may come first.
  transposed: The note on groups describes forward calls. A transposed weight is as in aclnnConvolution.
  biasSizes: The error table refuses a null one, and its note only does so for an empty input.
  empty: Without input channels, gradBias is a sum by the formula, and 0 in PyTorch. Either is accepted.
  float8: The constraints allow HIFLOAT8 and FLOAT8_E4M3FN on 950, and no parameter lists them.
  padded region: >-
    On 950 its gradient may be 0. That is taken to be the end of each axis of gradInput which the stride
    leaves over, and which is the output padding of the transposed convolution.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0":
    rules:
      first-outputs-given:
        holds: gradInput is not null and gradWeight is not null
        says: gradInput and gradWeight are given
    errors: {161001: [first-outputs-given]}
    draw:
      gradInput: input.shape
      gradWeight: weight.shape
  "8.5":
    let:
      has_narrow_limits: 'true'
      may_zero_padding: 'false'
    params: {gradOutput input weight gradInput gradWeight gradBias: {unclear: null}}
    rules: {transposed-limit: null}
    products: [950, a3, a2]
