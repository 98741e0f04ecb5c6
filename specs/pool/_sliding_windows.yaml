# Pooling over windows of one size. A spec says under `let` how many `pooled_axes` it has, and its `gaps`:
# the dilation of each.
format: 1
extends: aclnn
let:
  sizes: spatial(self, pooled_axes)
  kernel: per_window_axis(kernelSize, pooled_axes)
  # Only an empty stride stands for kernelSize. With a null one, no shape follows.
  steps: per_window_axis(stride if len(stride) > 0 else kernelSize, pooled_axes)
  pads: per_window_axis(padding, pooled_axes)
  counts: window_counts(sizes, kernel, steps, pads, gaps, ceilMode)
  # Rounding up would add a window that starts past the input. Before 9.1, most pages do not take it away.
  drops_window: >-
    ceilMode and any((count - 1) * step + gap * (width - 1) + 1 < n + 2 * amount
                     for count, step, gap, width, n, amount in zip(counts, steps, gaps, kernel, sizes, pads))
rules:
  kernelSize-length:
    holds: len(kernelSize) in [1, pooled_axes]
    says: kernelSize has one element or one for each axis
  stride-length:
    holds: len(stride) in [0, 1, pooled_axes]
    says: stride is empty, or has one element or one for each axis
  padding-length:
    holds: len(padding) in [1, pooled_axes]
    says: padding has one element or one for each axis
  kernel-positive:
    holds: all(width > 0 for width in kernelSize)
    says: every element of kernelSize is above 0
  stride-positive: {holds: all(step > 0 for step in stride), says: every stride is above 0}
  padding-not-negative: {holds: all(amount >= 0 for amount in padding), says: no padding is negative}
  padding-within-half:
    holds: all(2 * amount <= width for amount, width in zip(pads, kernel))
    says: no padding is above half its window
dims:
  batch: prod(self.shape[:-pooled_axes - 1])
  channels: self.shape[-1 if self.format in [NHWC, NDHWC] else -pooled_axes - 1]
  height: sizes[-2]
  width: sizes[-1]
  window: prod(kernel)
  windows: prod(counts)
with:
  divisorOverride:
    draw:
      divisorOverride: pick([0, 0, 0, 0, 0, 1, 3, 7, 256, -2])
