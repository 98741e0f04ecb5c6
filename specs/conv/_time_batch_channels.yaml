# A convolution along the first axis of `series`, which the operator names under `let`.
format: 1
extends: aclnn
let:
  out_shape: "[series.shape[0] + 2 * pad - weight.shape[0] + 1, series.shape[1], weight.shape[2]]"
  # What cubeMathType lets the operands be converted to.
  precision: >-
    series.dtype if series.dtype != FLOAT or cubeMathType == 0
    else FLOAT16 if cubeMathType == 2 or product == '910' else 'HF32'
rules:
  same-channels:
    {holds: "series.shape[2] == weight.shape[1]", says: the input has the channels that weight takes}
  kernel-fits: {holds: "out_shape[0] > 0", says: the padded input is no shorter than the kernel}
  only-batch-empty: {holds: "0 not in series.shape[::2] + weight.shape", says: no axis but the batch is empty}
dims:
  time: series.shape[0]
  batch: series.shape[1]
  channels: series.shape[2]
  out_channels: weight.shape[2]
  taps: weight.shape[0]
draw:
  sizes: "[size(), size(), size(), size()]"
  # Some small calls grow until their channels span blocks of 16.
  widening: pick([1, 1, 8, 11]) if 1 < max(sizes) < 10 else 1
  drawn: sizes[:2] + [sizes[2] * widening]
  pad: pick([0, 0, 1, 1, 2, 3] + ([40, 255] if prod(sizes) * widening < 100 else []))
  taps: max(min(size(), 255, sizes[0] + 2 * pad, 30000000 // max(prod(drawn), 1)), 1)
  weight: "[taps, drawn[2], sizes[3] * widening]"
  weight.dtype: lead.dtype
  bias.dtype: lead.dtype
