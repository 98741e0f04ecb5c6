# A deformable convolution of `image`, which the operator names under `let` and draws as `drawn`.
format: 1
extends: aclnn
let:
  taps: prod(kernelSize)
  out_sizes: convolved_sizes(image.shape[2:], kernel_reach(kernelSize, dilation[2:]), stride[2:], padding)
  out_shape: "[image.shape[0], weight.shape[0], *out_sizes]"
  offset_shape: "[image.shape[0], (3 if modulated else 2) * deformableGroups * taps, *out_sizes]"
  samples_shape: image.shape[:2] + [one * side for one, side in zip(out_sizes, kernelSize)]
  # The shapes are defined only for these.
  well_formed: >-
    len(padding) == 4 and min(kernelSize + stride + dilation + out_sizes + [groups, deformableGroups]) > 0
    and image.shape[1] % groups == 0
rules:
  weight-shape:
    holds: weight.shape[1:] == [image.shape[1] // groups, *kernelSize]
    when: well_formed
    says: weight has the channels of one group, and the size of the kernel
  offset-shape:
    {holds: offset.shape == offset_shape, when: well_formed, says: "offset has x, y and a mask for each tap"}
  sizes-positive:
    {holds: min(kernelSize + stride + dilation) > 0, says: "kernelSize, stride and dilation are above 0"}
  steps-in-plane:
    {holds: "stride[:2] + dilation[:2] == [1, 1, 1, 1]", says: the stride and dilation of N and C are 1}
  padding-not-negative: {holds: min(padding) >= 0, says: no padding is negative}
  kernel-fits: {holds: min(out_sizes) > 0, says: the padded input is no smaller than the dilated kernel}
  not-empty: {holds: image.numel > 0 and weight.numel > 0, says: no tensor is empty}
  taps-limit:
    holds: taps <= 2048
    says: the kernel has at most 2048 taps
    witness:
      {groups: 1, deformableGroups: 1, drawn: [1, 1, 3, 683], kernelSize: [3, 683], dilation: [1, 1, 1, 1]}
  terms-limit:
    holds: taps * image.shape[1] // groups <= 65535
    when: groups > 0
    says: a filter has at most 65,535 elements
    witness:
      groups: 1
      deformableGroups: 1
      drawn: [1, 16384, 2, 2]
      kernelSize: [2, 2]
      dilation: [1, 1, 1, 1]
      padding: [0, 0, 0, 0]
  groups-divide:
    holds: groups > 0 and image.shape[1] % groups == 0 and weight.shape[0] % groups == 0
    says: groups is above 0, and divides the channels of the input and of the output
  deformable-groups-divide:
    holds: deformableGroups > 0 and image.shape[1] % deformableGroups == 0
    says: deformableGroups is above 0, and divides the channels of the input
  has-mask: {holds: modulated, says: modulated is true}
dims:
  batch: image.shape[0]
  channels: image.shape[1]
  out_channels: weight.shape[0]
  height: image.shape[2]
  width: image.shape[3]
draw:
  groups: pick([1, 1, 1, 2, 3])
  deformableGroups: pick([1, 1, 2, groups, 4])
  together: deformableGroups if deformableGroups % groups == 0 else groups * deformableGroups
  drawn: "[size(), together * size(), size(), size()]"
  # The samples are as many as the elements of the input, times the taps.
  is_large: prod(drawn) > 3000
  stride: "[1, 1, pick([1, 1, 2, 3]), pick([1, 1, 2, 3])]"
  dilation: "[1, 1, pick([1, 1, 2]), pick([1, 1, 2, 3])]"
  padding: "[between(0, 1 if is_large else 2) for _ in range(4)]"
  kernelSize: >-
    [max(min(pick([3, 3, 1, 2] + ([] if is_large else [5])), (one + sum(sides) - 1) // gap + 1), 1)
     for one, sides, gap in zip(drawn[2:], padding_sides(padding, 2), dilation[2:])]
  weight: "[groups * size(), drawn[1] // groups, *kernelSize]"
  offset: offset_shape
  modulated: true
