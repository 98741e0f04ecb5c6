format: 1
op: aclnnGroupNormBackward
extends: aclnn
page: ops-nn/norm/group_norm_grad/docs/aclnnGroupNormBackward.md
header: aclnn_group_norm_backward.h
products: [950, a3, a2, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 910]
lead: input
params:
  gradOut: {in: tensor, like: input, dtype: input.dtype, shape: input.shape}
  input: {in: tensor, dtypes: [FLOAT, FLOAT16, BF16], except: {910: [BF16]}, strided: true}
  mean: {in: tensor, like: input}
  rstd: {in: tensor, like: input, dtype: mean.dtype, values: {min: 0}}
  gamma: {in: tensor, like: input, dtype: mean.dtype}
  N: {in: int64}
  C: {in: int64}
  HxW: {in: int64}
  group: {in: int64}
  outputMask: {in: bool_array, length: 3}
  gradInput: {out: tensor, optional: true, like: input, dtype: input.dtype, shape: input.shape}
  gradGammaOut: &sum {out: tensor, optional: true, like: input, dtype: mean.dtype, shape: gamma_shape}
  gradBetaOut: *sum
let:
  sizes: "[N, C, HxW, group]"
  gamma_shape: "[C] if gamma is null else gamma.shape"
  wanted: "[one for one, bit in zip([gradInput, gradGammaOut, gradBetaOut], outputMask) if bit]"
rules:
  mean-follows-gradOut:
    holds: mean.dtype == gradOut.dtype or (mean.dtype == FLOAT and product == '950')
    says: mean has the dtype of gradOut, or FLOAT on 950
  wanted-outputs-given:
    {holds: all(one is not null for one in wanted), says: each output that the mask asks for is given}
  wanted-outputs-fit:
    holds: >-
      all(one.shape == model.shape for one, model, bit in
          zip([gradInput, gradGammaOut, gradBetaOut], [input, gamma, gamma], outputMask)
          if bit and model is not null)
    says: each gradient that the mask asks for has the shape of input or of gamma
  group-positive: {holds: group > 0, says: group is above 0}
  group-divides-C: {holds: C % group == 0, when: group > 0, says: group divides C}
  C-within-limit:
    holds: C <= 240000
    says: C is at most 240000
    witness: {input: [1, 240001], group: 240001}
  group-within-limit:
    holds: C <= 8000 * group
    when: group > 0
    says: a group has at most 8000 channels
    witness: {input: [1, 8001], group: 1}
  input-count: {holds: input.numel == N * C * HxW, says: input has N * C * HxW elements}
  mean-count: {holds: mean.numel == N * group, says: mean has N * group elements}
  rstd-count: {holds: rstd.numel == N * group, says: rstd has N * group elements}
  gamma-count: {holds: gamma.numel == C, when: gamma is not null, says: gamma has C elements}
  sizes-are-of-the-axes:
    holds: "input.shape[:2] == [N, C] and prod(input.shape[2:]) == HxW"
    says: N and C are the first two sizes of the input, and HxW the product of the others
    witness: {whole: shape(3), input: "[prod(whole)]", N: "whole[0]", C: "whole[1]", HxW: "whole[2]"}
errors:
  161001: [gradOut-null, input-null, mean-null, rstd-null, wanted-outputs-given]
  161002:
    [gradOut-dtype, input-dtype, mean-dtype, rstd-dtype, gamma-dtype, gradOut-same-dtype, rstd-same-dtype,
     gamma-same-dtype, mean-follows-gradOut, outputMask-length, wanted-outputs-fit, group-positive,
     group-divides-C, C-within-limit, group-within-limit, "*-count"]
compared: [gamma-null, sizes-are-of-the-axes]
dims: {batch: N, channels: C, columns: HxW, groups: group}
draw:
  whole: shape(max(lead.rank, 2))
  # Most small sizes are prime, which would leave one group or one channel in each.
  input: "replaced(whole, 1, whole[1] * (pick([1, 2, 3, 4]) if max(whole) < 7 and prod(whole) > 1 else 1))"
  N: input.shape[0]
  C: input.shape[1]
  HxW: prod(input.shape[2:])
  group: pick([n for n in [*range(1, 50), C // 2, C] if n > 0 and C % n == 0 and C <= 8000 * n])
  mean: pick([[N, group], [N, group], [N * group], [N, group, 1, 1]])
  mean.dtype: pick([input.dtype, FLOAT]) if product == '950' else input.dtype
  rstd: mean.shape
  gamma: pick([[C], [C], [C], [1, C, 1]])
  asked: pick([7, 7, 7, 7, 3, 3, 1, 1, 2, 4, 5, 6]) if chance(0.98) else 0
  outputMask: "[asked // bit % 2 == 1 for bit in [1, 2, 4]]"
  gradInput: input.shape if outputMask[0] or chance(0.3) else null
  gradGammaOut: gamma_shape if outputMask[1] or chance(0.3) else null
  gradBetaOut: gamma_shape if outputMask[2] or chance(0.3) else null
data: channel_norm_backward.thinned('gradOut', gradOut)
aten:
  call: native_group_norm_backward(gradOut, input, mean, rstd, gamma, N, C, HxW, group, outputMask)
  when: all(outputMask) and input.numel > 0 and len(gamma_shape) == 1
kernel: channel_norm_kernel.group_gradients(gradOut, input, mean, rstd, gamma, sizes)
faults:
  mean-term-left-out: precision
  variance-term-left-out: precision
  means-without-weight: dispatch
  means-by-channel: dispatch
  last-rows-missed: tail
  last-row-of-many-missed: tail
  partial-sums-in-16-bits: precision
oracle: channel_norm_backward.group(gradOut, input, mean, rstd, gamma, sizes, outputMask)
example:
  args:
    gradOut:
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    input:
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    mean: {shape: [2, 1], dtype: FLOAT, data: [6.5, 18.5]}
    rstd: {shape: [2, 1], dtype: FLOAT, data: [0.2896827, 0.2896827]}
    gamma: {shape: [3], dtype: FLOAT, data: [1, 1, 1]}
    N: 2
    C: 3
    HxW: 4
    group: 1
    outputMask: [true, true, true]
    gradInput: {shape: [2, 3, 4], dtype: FLOAT}
    gradGammaOut: {shape: [3], dtype: FLOAT}
    gradBetaOut: {shape: [3], dtype: FLOAT}
  result:
    gradInput: [-4.776449e-07, -3.908004e-07, -3.039558e-07, -2.171113e-07, -1.302668e-07, -4.342226e-08,
      4.342226e-08, 1.302668e-07, 2.171113e-07, 3.039558e-07, 3.908004e-07, 4.776449e-07, -4.776449e-07,
      -3.908004e-07, -3.039558e-07, -2.171113e-07, -1.302668e-07, -4.342226e-08, 4.342226e-08, 1.302668e-07,
      2.171113e-07, 3.039558e-07, 3.908004e-07, 4.776449e-07]
    gradGammaOut: [-75.89686, 2.896827, 155.8493]
    gradBetaOut: [68, 100, 132]
errata:
  formula: >-
    That of gradInput is a batch norm's, with sums by channel. The result is the derivative of aclnnGroupNorm,
    whose means run over a group and include gamma.
  gamma: No row refuses a null one, but the table does not call it optional. It is open, and then counts as 1.
earlier:
  "9.1":
    deterministic: false
    deterministic_on_request: true
  "9.0":
    rules: {C-within-limit: null, group-within-limit: null}
    errata: {gradBetaOut.rank: "The table gives it two axes, but also the shape of gamma, which counts here."}
  "8.5":
    errata: {gradBetaOut.rank: As in 9.0.}
    products: [950, a2]
