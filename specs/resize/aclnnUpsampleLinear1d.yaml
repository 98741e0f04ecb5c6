format: 1
op: aclnnUpsampleLinear1d
extends: resize_interpolating
page: ops-cv/image/upsample_linear1d/docs/aclnnUpsampleLinear1d.md
header: aclnn_upsample_linear_1d.h
products: [950, a3, a2, 910]
params:
  self: {dtypes: [FLOAT, FLOAT16, BF16], except: {"910": [BF16]}, formats: [ND, NCL], rank: 3}
  outputSize: {length: 1}
  scale: {in: double}
  out: {shape: "self.shape[:-1] + outputSize"}
let:
  axes: 1
  multipliers: [scale]
  plane: self.shape[-1:]
  channels: self.shape[1]
  unscaled: scale < 0
rules:
  scales-not-negative: null
  scale-not-zero: {holds: scale != 0, says: "the scale is not 0, which gives no outputSize"}
  scale-as-in-example: {holds: scale == -1, when: scale < 0, says: "a negative scale is -1, as in the example"}
  format-is-plain:
    holds: self.format in [ND, NCL, NC, NCHW, NHWC, HWCN, NCDHW, NDHWC]
    says: self is in no blocked format
errors:
  161002:
    [self-dtype, out-same-dtype, "*-rank", outputSize-length, outputSize-not-*, out-has-outputSize, scales-near,
     scale-not-zero]
compared: ["*-format", scale-as-in-example]
draw:
  no_scale: -1
  scale: drawn[0]
oracle: interpolate.linear(self, outputSize, alignCorners, multipliers)
example:
  args:
    self: {shape: [1, 1, 2], dtype: FLOAT, data: [1, 1]}
    outputSize: [3]
    alignCorners: false
    scale: -1
    out: {shape: [1, 1, 3], dtype: FLOAT}
  result: {out: [1, 1, 1]}
errata:
  formula: It reads past the last element, which stands in there, and divides by 0 for one aligned output, which is the first element.
  example: It passes a scale of -1, against the page's own constraint. The formula then takes the ratio of the sizes. Other negative scales are open.
  formats: The table lists ND and NCL, while the constraints say that any other format is read as NCL.
  scale: The page spells it scales.
