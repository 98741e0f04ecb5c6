# The gradient of resizing. A spec gives `axes`, the number of spatial axes, and its `multipliers`, which it
# draws from `drawn`.
format: 1
extends: aclnn
params:
  gradOut: {values: {summed: "gradOut.numel // max(out.numel, 1)"}}
let:
  channels_last: gradOut.format in [NHWC, NDHWC]
  # Some pages list a channels-last format, and yet give inputSize only with C second.
  sizes_follow_format: true
  plane: inputSize[1:-1] if channels_last else inputSize[2:]
  channels: inputSize[-1 if channels_last else 1]
  # No page says which axes are N and C in a format of another rank, or when the tensors differ in layout.
  same_layout: >-
    gradOut.rank == out.rank == axes + 2 and gradOut.format == out.format
    and gradOut.format in [ND] + [[NCL], [NCHW, NHWC], [NCDHW, NDHWC]][axes - 1]
  order_known: sizes_follow_format or not channels_last or same(out.shape[1:])
  comparable: same_layout and order_known and len(inputSize) == axes + 2
  unscaled: all(scale == 0 for scale in multipliers)
  scales_agree: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
  scales_matter: true
  # Both tensors, and those between the passes.
  footprint: >-
    inputSize[0] * channels * sum(prod(outputSize[:k]) * prod(plane[k:]) for k in range(axes + 1))
rules:
  outputSize-positive: {holds: all(n > 0 for n in outputSize), says: every element of outputSize is above 0}
  plane-positive:
    holds: all(n > 0 for n in plane)
    when: len(inputSize) == axes + 2 and order_known
    says: the spatial sizes in inputSize are above 0
  planes-positive:
    holds: inputSize[0] > 0 and channels > 0
    says: N and C in inputSize are above 0
  gradient-has-outputSize:
    holds: spatial(gradOut, axes) == outputSize
    when: same_layout
    says: the spatial axes of the incoming gradient are outputSize
  same-batch-and-channels:
    holds: with_spatial(out, spatial(gradOut, axes)) == gradOut.shape
    when: same_layout
    says: both tensors have the same N and C
  inputSize-has-batch-and-channels:
    holds: with_spatial(gradOut, plane) == inputSize
    when: comparable
    says: inputSize has the N and C of the incoming gradient
  result-has-inputSize:
    holds: spatial(out, axes) == plane
    when: comparable
    says: the spatial axes of the result are those in inputSize
  scales-fit:
    holds: scales_agree
    when: scales_matter and not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
dims: {batch: "inputSize[0]", channels: channels, width: "plane[-1]"}
draw:
  outputSize: spatial(gradOut, axes)
  # So that a page's limit on the growth of an axis is rarely passed.
  least: "[1] * axes"
  inputSize: >-
    with_spatial(gradOut, [gradOut.shape[-1]] * axes if channels_last and not sizes_follow_format
                          else [max(resized(m), n) for m, n in zip(outputSize, least)])
  out: inputSize
  no_scale: 0
  # Any scale from out / in up to (out + 1) / in gives outputSize.
  drawn: >-
    [no_scale] * axes if chance(0.5) else [(m + pick([0, 0, 0.25, 0.875])) / n for m, n in zip(outputSize,
    plane)]
with:
  alignCorners:
    let: {scales_matter: not alignCorners}
    rules:
      unused-scales-fit:
        holds: scales_agree
        when: alignCorners and not unscaled
        says: scales give outputSize, although aligned corners leave them unused
  scales:
    draw: {scales: "drawn[0]"}
  scalesD:
    dims: {depth: "plane[0]"}
    draw: {scalesD: "drawn[0]"}
  scalesH:
    dims: {height: "plane[-2]"}
    draw: {scalesH: "drawn[-2]", scalesW: "drawn[-1]"}
