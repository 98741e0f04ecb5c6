# Resizing to outputSize. A spec gives `axes`, the number of spatial axes, and takes its scales from `drawn`.
format: 1
extends: aclnn
let:
  plane: spatial(self, axes)
  channels: self.shape[-1 if self.format in [NHWC, NDHWC] else 1]
  # Both tensors, with C rounded up to 16.
  padded_bytes: >-
    self.shape[0] * ceil_div(channels, 16) * 16 * (prod(plane) + prod(outputSize)) * item_size(self)
  # No page says which axes are N and C in a format of another rank, or when the tensors differ in layout.
  same_layout: >-
    self.rank == out.rank == axes + 2 and self.format == out.format
    and self.format in [ND] + [[NCL], [NCHW, NHWC], [NCDHW, NDHWC]][axes - 1]
rules:
  outputSize-not-zero: {holds: "0 not in outputSize[:axes]", says: outputSize gives no axis the size 0}
  outputSize-not-negative:
    holds: all(n >= 0 for n in outputSize)
    says: no element of outputSize is negative
  batch-not-empty: {holds: "self.shape[0] > 0", says: N is not 0}
  channels-not-empty: {holds: channels > 0, says: C is not 0}
  plane-not-empty: {holds: 0 not in plane, says: no spatial axis of self is 0}
  out-keeps-batch-and-channels:
    holds: with_spatial(out, plane) == self.shape
    when: same_layout
    says: out has the N and C of self
  out-has-outputSize:
    holds: spatial(out, axes) == outputSize
    when: same_layout
    says: the spatial axes of out are outputSize
dims: {batch: "self.shape[0]", channels: channels, width: "plane[-1]"}
draw:
  # Sizes alone, sizes with scales that give them, or scales that the sizes follow from.
  style: pick(['sizes', 'sizes', 'both', 'scales'])
  # Just above a whole number, the sizes are a multiple and the scale picks other sources than they do.
  factors: >-
    [f32(pick([2, 2, 1, 3]) + real(0.1, 0.9) / max(n, 1)) if chance(0.3)
     else pick([2, 3, 1, 0.5, 1.5, 1.375, 2.25, 0.75, f32(real(0.3, 3.5))]) for n in plane]
  outputSize: >-
    [floor(n * factor) for n, factor in zip(plane, factors)] if style == 'scales'
    else [resized(n) for n in plane]
  no_scale: 0
  drawn: >-
    [no_scale] * axes if style == 'sizes' else factors if style == 'scales'
    else [m / n for m, n in zip(outputSize, plane)]
