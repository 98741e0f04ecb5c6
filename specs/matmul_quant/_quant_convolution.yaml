# A convolution of quantised operands. The operator lists its `combinations` of dtypes as [operands, bias, scale, output].
format: 1
extends: aclnn
params:
  input: {values: &codes {min: "-16 if input.dtype == HIFLOAT8 else -inf", max: 16 if input.dtype == HIFLOAT8 else inf,
                          finite: input.dtype == HIFLOAT8}}
  weight: {values: *codes}
let:
  spatial_axes: input.rank - 2
  reach: kernel_reach(weight.shape[2:], dilation)
  lengths_fit: len(stride) == len(padding) == len(dilation) == spatial_axes and weight.rank == input.rank
  well_formed: lengths_fit and min(stride + dilation) > 0 and min(padding) >= 0 and not transposed
  room: "[size + 2 * amount - span for size, amount, span in zip(input.shape[2:], padding, reach)]"
  output_shape: "[input.shape[0], weight.shape[0]] + [left // step + 1 for left, step in zip(room, stride)]"
  dtypes: "[input.dtype, bias.dtype, scale.dtype, output.dtype]"
  floating_row: "[[INT8], [BF16, FLOAT16, FLOAT], [FLOAT], [BF16, FLOAT16]]"
  arguments: "[input, weight, bias, scale, stride, padding, dilation, groups, output.dtype]"
rules:
  not-empty: {holds: "all(t == null or t.numel > 0 for t in [input, weight, bias, scale, output])", says: no tensor is empty}
  same-rank: {holds: input.rank == weight.rank == output.rank, says: "input, weight and output have as many axes"}
  steps-for-each-axis:
    holds: len(stride) == len(dilation) == spatial_axes
    says: stride and dilation have an element for each spatial axis
  padding-length:
    holds: len(padding) == spatial_axes or (product == '950' and len(padding) == 2 * spatial_axes)
    says: padding has an element for each spatial axis, or on 950, which has no stated length, two
  padding-for-both-sides:
    holds: len(padding) != 2 * spatial_axes
    products: [950]
    says: padding has one amount for both sides of an axis, as in the formula
    witness: {padding: "[0] * (4 if lead.format == NCHW else 6)"}
  steps-not-negative: {holds: "all(one >= 0 for one in stride + dilation)", says: no stride or dilation is negative}
  attributes-in-range:
    holds: >-
      all(least <= one <= most for values, least, plane in [[stride, 1, 63], [padding, 0, 255], [dilation, 1, 255]]
          for one, most in zip(values[::-1], [plane, plane, 1000000]))
    says: "along H and W a stride is 1 to 63, padding 0 to 255 and a dilation 1 to 255, and along D each is at most 1,000,000"
  kernel-fits: {holds: min(room) >= 0, when: well_formed, says: the dilated kernel fits the padded input}
  groups-divide:
    holds: groups >= 1 and groups * weight.shape[1] == input.shape[1] and (groups == 1 or has_groups)
    when: not transposed
    says: groups times the channels of weight are those of input, and groups is 1 where the page says so
  output-shape:
    holds: output.shape == output_shape
    when: well_formed and min(room) >= 0
    says: output has the shape that the formula gives
  bias-as-output:
    holds: bias.dtype not in [FLOAT16, BF16] or bias.dtype == output.dtype
    says: a 16-bit bias has the dtype of output, since the page does not say that the two may be mixed
    witness: {row: floating_row, bias.dtype: BF16, result: FLOAT16}
  forward: {holds: not transposed, says: transposed is false}
  no-offset: {holds: offset == null, says: offset is null, witness: {offset: "[1]"}}
  no-offsetx: {holds: offsetx == 0, products: [a3, a2], says: offsetx is 0}
  no-rounding: {holds: roundMode == null, products: [a3, a2], says: roundMode is null, witness: {roundMode: "'rint'"}}
  roundMode-choice: {witness: {roundMode: "'floor'"}}
  axes-below-a-million:
    holds: max(input.shape + weight.shape) < 1000000
    products: [a3, a2]
    says: "every axis of input and weight is below 1,000,000"
    witness: {input: "[1000000, 1, 1, 1, 1]", weight: "[1, 1, 1, 1, 1]", stride: "[1, 1, 1]", padding: "[0, 0, 0]",
              bias: "[1]", scale: "[1]"}
compared: [bias-as-output]
left_out:
  offsetx: {when: offsetx != 0, products: [950], says: "an offsetx other than 0, which the formula does not have"}
untestable:
  offset-*: no valid call has an offset to change
dims:
  batch: input.shape[0]
  channels: input.shape[1]
  out_channels: weight.shape[0]
  depth: input.shape[2] if spatial_axes == 3 else null
  height: input.shape[-2]
  width: input.shape[-1]
  window: prod(weight.shape[2:])
draw:
  row: pick([row for row in combinations if lead.dtype in row[0] and (lead.format == NCDHW or FLOAT not in row[2])])
  groups: min(size(), 331) if FLOAT not in row[2] and chance(0.4) else 1
  weight.dtype: lead.dtype
  result: pick(row[3])
  bias.dtype: pick([one for one in row[1] if one in [result, FLOAT, INT32]])
  scale.dtype: pick(row[2])
  output.dtype: result
  output.format: lead.format
  offset: "null"
  transposed: false
  outputPadding: maybe([1, 1, 1][:2 if lead.format == NCHW else 3])
  offsetx: 0
  roundMode: "null if FLOAT in row[2] else 'round' if result == HIFLOAT8 else 'rint'"
sample: quant_conv.sample(lead.format, product, groups)
data: quant_conv.data(arguments)
faults:
  column-scales-restart: tail
  last-column-scale-from-neighbour: tail
  scales-in-bfloat16: precision
  outer-bias-before-scale: precision
  bias-in-every-tile: tail
  tile-sums-in-16-bits: integer-width
  depth-tail-lost: tail
  padded-with-one: tail
  dilation-ignored: dispatch
allows:
  axis-past-10-million: {says: "the page allows no axis of 1,000,000", products: [a3, a2]}
