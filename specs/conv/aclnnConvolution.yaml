format: 1
op: aclnnConvolution
extends: aclnn
page: ops-nn/conv/convolution_forward/docs/aclnnConvolution.md
header: aclnn_convolution.h
products: [950, a3, a2, 310b, 310p]
params:
  input:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, FLOAT8_E4M3FN]
    formats: [NCL, NCHW, NCDHW]
    except: {310p: [BF16], a3 a2 310b 310p: [FLOAT8_E4M3FN]}
    unclear: {950: [HIFLOAT8], 310b: [NCL, NCDHW]}
    rank: [3, 5]
    strided: true
    values: {summed: "weight.numel // max(out_channels, 1)"}
  weight: {in: tensor, like: input, values: {summed: "weight.numel // max(out_channels, 1)"}}
  bias:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [ND, NCL, NCHW, NCDHW]
    except: {310p: [BF16]}
    strided: true
    shape: [out_channels]
    values: {summed: "weight.numel // max(out_channels, 1)"}
  stride: {in: int_array}
  padding: {in: int_array}
  dilation: {in: int_array}
  transposed: {in: bool}
  outputPadding: {in: int_array}
  groups: {in: int64}
  output:
    out: tensor
    like: input
    except: {}
    unclear: {950 a3 a2 310b 310p: [HIFLOAT8], 310b: [NCL, NCDHW]}
    dtype: promoted
    format: input.format
    shape: "[input.shape[0], out_channels, *out_sizes]"
  cubeMathType: {in: int8, choices: [0, 1, 2, 3]}
let:
  spatial_axes: input.rank - 2
  promoted: promote(input, weight)
  out_channels: weight.shape[1] * groups if transposed else weight.shape[0]
  reach: kernel_reach(weight.shape[2:], dilation)
  out_sizes: >-
    deconvolved_sizes(input.shape[2:], reach, stride, padding, outputPadding) if transposed
    else convolved_sizes(input.shape[2:], reach, stride, padding)
  sides_of_axes: padding_sides(padding, spatial_axes)
  # Four amounts may list H or W first, and pair up by axis or by side. Only [a, b, b, a] gives one shape.
  balanced: len(padding) != 4 or padding == padding[::-1]
  # The output's shape is defined only for these.
  well_formed: min(stride + dilation) > 0 and min(padding) >= 0 and balanced and min(out_sizes) > 0
  forward_3d: spatial_axes == 3 and not transposed
  may_zero_padding: product == '950'
  # What cubeMathType lets the operands be converted to.
  precision: >-
    promoted if promoted != FLOAT or cubeMathType == 0
    else FLOAT16 if cubeMathType == 2 or product == '310p' else 'HF32'
rules:
  format-fits-rank:
    holds: input.format == weight.format == [NCL, NCHW, NCDHW][input.rank - 3] and input.rank == weight.rank
    says: input and weight have one format, and an axis for each of its letters
  output-shape:
    holds: output.shape == [input.shape[0], out_channels, *out_sizes]
    when: well_formed
    says: output has the shape that the formula gives
  output-like-input: {holds: output.dtype == input.dtype, when: transposed, says: transposed keeps the dtype}
  float8-transposed:
    holds: transposed and bias is null and same([input.dtype, weight.dtype, output.dtype])
    when: FLOAT8_E4M3FN in [input.dtype, weight.dtype, output.dtype]
    says: FLOAT8 is used on input, weight and output of a transposed call without bias
  forward-without-float8:
    holds: FLOAT8_E4M3FN not in [input.dtype, weight.dtype]
    when: not transposed
    products: [950]
    says: neither operand of a forward call is FLOAT8
  bias-one-axis:
    {holds: bias.rank == 1, when: transposed and bias is not null, says: a transposed bias has one axis}
  bias-plain: {holds: bias.format == ND, when: bias is not null, says: bias is ND}
  bias-like-operands:
    holds: bias.dtype == input.dtype == weight.dtype
    when: bias is not null
    says: bias has the dtype of input and weight

  stride-length: {holds: len(stride) == spatial_axes, says: stride has an element for each spatial axis}
  dilation-length: {holds: len(dilation) == spatial_axes, says: dilation has an element for each spatial axis}
  padding-length:
    holds: len(padding) == spatial_axes or len(padding) == 2 * spatial_axes in ([4] if transposed else [2, 4])
    says: padding has an element for each spatial axis, or two in 2-D and in forward 1-D
  padding-order-immaterial: {holds: balanced, says: four amounts of padding give one shape in every order}
  outputPadding-null:
    {holds: outputPadding is not null, when: transposed, says: transposed has an outputPadding}
  outputPadding-length:
    holds: len(outputPadding) == spatial_axes
    when: transposed
    says: outputPadding has an element for each spatial axis
  outputPadding-range:
    holds: all(0 <= extra < max(step, gap) for extra, step, gap in zip(outputPadding, stride, dilation))
    when: transposed and min(stride + dilation) > 0
    says: outputPadding is at least 0, and below the stride or the dilation
  ignored-outputPadding:
    holds: outputPadding is not null and len(outputPadding) == spatial_axes
    when: not transposed
    says: a forward call has an outputPadding of the usual length, though it is ignored
  stride-not-negative: {holds: all(step >= 0 for step in stride), says: no stride is negative}
  dilation-not-negative: {holds: all(gap >= 0 for gap in dilation), says: no dilation is negative}
  steps-not-zero: {holds: 0 not in stride + dilation, says: no stride or dilation is 0}
  padding-not-negative: {holds: all(amount >= 0 for amount in padding), says: no padding is negative}

  groups-range: {holds: 1 <= groups <= 65535, says: "groups lies in [1, 65535]", witness: {groups: 65536}}
  groups-fit-input:
    holds: groups * weight.shape[1] == input.shape[1]
    when: not transposed
    says: input has groups times the channels of weight
  groups-divide-filters:
    {holds: "weight.shape[0] % groups == 0", says: groups divides the first axis of weight}
  filters-fit-input:
    holds: weight.shape[0] == input.shape[1]
    when: transposed
    says: a transposed weight has a filter for each channel of input
  kernel-fits:
    holds: >-
      all(size + sum(sides) >= span or size == 0
          for size, sides, span in zip(input.shape[2:], sides_of_axes, reach))
    when: not transposed and balanced
    says: the padded input is no smaller than the dilated kernel
  padding-leaves-output: {holds: min(out_sizes) > 0, when: transposed, says: padding leaves some of each axis}
  only-batch-empty: {holds: "0 not in input.shape[1:] + weight.shape", says: no axis but the batch is empty}
  empty-input-supported:
    holds: "0 not in input.shape[1:] or (not transposed and 0 in [input.shape[0], out_channels, *out_sizes])"
    products: [950]
    says: an input that is empty past the batch axis is used in a forward call with an empty output
  empty-weight-supported:
    holds: "0 not in (weight.shape if transposed else weight.shape[-2:])"
    when: (transposed or forward_3d) if product != '950' else not transposed and spatial_axes > 1
    products: [950, a3, a2]
    says: H and W of the kernel are not 0, nor is any axis of a transposed weight

  forward-only: {holds: not transposed, products: [310b], says: the call is not transposed}
  volume-forward-half:
    holds: >-
      forward_3d and all(one.dtype == FLOAT16 for one in [input, weight, bias] if one is not null)
    when: spatial_axes == 3
    products: [310p]
    says: a 3-D call is forward and in FLOAT16
  axes-limit:
    holds: max(input.shape + weight.shape + [out_channels if bias is not null else 0]) <= 1000000
    products: [a3, a2, 310b, 310p]
    says: no axis of input, weight or bias is above 1,000,000
  plane-limit:
    holds: max(input.shape[2:][-2:]) <= 4096 and max(weight.shape[2:]) <= 255
    products: [310p]
    says: H and W of input are at most 4096, and the kernel at most 255
  kernel-limit:
    holds: max(weight.shape[2:][-2:]) <= (255 if transposed else 511)
    when: (transposed or forward_3d) if product != '950' else not transposed
    products: [950, a3, a2]
    says: H and W of the kernel are at most 511, or 255 if transposed
  stride-limit:
    holds: max(stride[-2:]) <= 63
    when: forward_3d or (spatial_axes == 3 and product != '950')
    says: the strides of H and W in 3-D are at most 63
  padding-limit:
    holds: max(padding[-2:] if spatial_axes == 3 else padding) <= 255
    when: forward_3d or (product != '950' and (spatial_axes == 3 or not transposed))
    says: the padding of H and W is at most 255
  dilation-limit:
    holds: max(dilation if transposed else dilation[-2:]) <= 255
    when: forward_3d or (transposed and product != '950')
    says: the dilation is at most 255
  depth-limit:
    holds: max(stride[0], padding[0], dilation[0]) <= 1000000
    when: forward_3d
    products: [950]
    says: the stride, padding and dilation of D are at most 1,000,000

  cube-keeps-float:
    holds: cubeMathType != 0
    when: promoted == FLOAT
    products: [a3, a2, 310b, 310p]
    says: KEEP_DTYPE is not used on FLOAT
  cube-fp16-not-bf16:
    holds: cubeMathType != 2
    when: BF16 in [input.dtype, weight.dtype]
    products: [950, a3, a2, 310b]
    says: USE_FP16 is not used on BF16
  cube-has-hf32: {holds: cubeMathType != 3, products: [310p], says: USE_HF32 is not used}
  inner-steps-work: {untestable: its row names no condition on the arguments}
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", output-like-input, "*-length", groups-range, groups-fit-input, output-shape,
     outputPadding-range, kernel-fits, bias-one-axis, stride-not-negative, dilation-not-negative,
     empty-input-supported, empty-weight-supported, forward-without-float8]
  361001: [product-has-it]
  561103: [inner-steps-work]
compared: [bias-plain, bias-like-operands, ignored-outputPadding]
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
  may_transpose: product != '310b' and [product, lead.format] != ['310p', NCDHW]
  transposed: lead.dtype == FLOAT8_E4M3FN or (may_transpose and chance(0.4))
  # A transposed call keeps the dtype of input, so its weight is not the wider.
  other_dtypes: "([FLOAT16] if lead.dtype == FLOAT else [lead.dtype]) if transposed else [FLOAT, FLOAT16]"
  weight.dtype: pick(other_dtypes) if chance(0.15) else lead.dtype
sample: conv.sample(lead.format, product, groups, transposed)
allows:
  axis-past-10-million: {says: "the page allows no axis above 1,000,000", products: [a3, a2, 310b, 310p]}
independent:
  - {input: 0, output: 0}
  - {weight: 1 if transposed else 0, bias: 0, output: "1 if groups == 1 else []"}
aten:
  call: convolution(input, weight, bias, stride, padding, dilation, transposed, outputPadding, groups)
  when: len(padding) == spatial_axes  # it has one amount for both sides of an axis
oracle: >-
  conv.convolve(input, weight, bias, stride,
                [sides_of_axes, sides_of_axes[::-1]] if len(padding) == 4 else [sides_of_axes],
                dilation, groups, outputPadding if transposed else null, precision, may_zero_padding,
                not transposed and product in ['a3', 'a2', '310b'])
example:
  args:
    input:
      {shape: [2, 2, 2, 2], dtype: FLOAT, format: NCHW,
       data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    weight: {shape: [1, 2, 1, 1], dtype: FLOAT, format: NCHW, data: [1, 1]}
    bias: null
    stride: [1, 1]
    padding: [0, 0]
    dilation: [1, 1]
    transposed: false
    outputPadding: [0, 0]
    groups: 1
    output: {shape: [2, 1, 2, 2], dtype: FLOAT, format: NCHW}
    cubeMathType: 1
  result: {output: [2, 2, 2, 2, 2, 2, 2, 2]}
errata:
  padding: >-
    The page gives no order for four amounts. With [a, b, b, a], either H or W may come first.
    Others are open.
  transposed: >-
    The notes on groups and on the channels of output describe forward calls. A transposed weight is
    (input channels, output channels / groups, ...), as the note on bias implies.
  bias.dtype: For 950 and 310p the page neither ties it to that of input nor lets it differ. Another is open.
  HIFLOAT8: The page supports it on 950 but does not define its encoding, so such calls are not launched.
  empty: An empty batch is valid. Other empty axes are open, unless the page's constraints forbid them.
  outputPadding: On 950 the page lets the padded region be zero, so it may hold the result, 0 or the bias.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {bias: {lacks: {950 a3 a2: [NCDHW, NCHW, NCL]}}}
    let: {may_zero_padding: false}
    rules:
      kernel-limit:
        holds: max(weight.shape[2:][-2:]) <= (255 if transposed or product == '950' else 511)
        says: H and W of the kernel are at most 511, or 255 if transposed or on 950
      # The constraints for 950 make an exception, so there such calls stay open.
      input-has-channels: {holds: "input.shape[1] > 0", products: [a3, a2], says: input has a channel}
    errors: {161002: [input-has-channels]}
