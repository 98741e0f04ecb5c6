format: 1
op: aclnnUpsampleLinear1d
extends: resizing
page: ops-cv/image/upsample_linear1d/docs/aclnnUpsampleLinear1d.md
header: aclnn_upsample_linear_1d.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {"910": [BF16]}
    formats: [ND, NCL]
    rank: 3
    strided: true
  outputSize: {in: int_array, length: 1, dims: [out_width]}
  alignCorners: {in: bool}
  scale: {in: double}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: self.shape[:-1] + outputSize
let:
  axes: 1
  multipliers: [scale]
  unscaled: scale < 0
  # Every format is read as NCL.
  plane: self.shape[-1:]
  channels: self.shape[1]
rules:
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  scales-near:
    holds: >-
      all(m * 0.999999 <= n * scale < (m + 1) * 1.000001
          for n, m, scale in zip(plane, outputSize, multipliers))
    when: all(0 < scale < inf for scale in multipliers)
    says: positive scales give outputSize, rounding aside
  scale-not-zero: {holds: scale != 0, says: "the scale is not 0, which gives no outputSize"}
  scale-as-in-example:
    holds: scale == -1
    when: scale < 0
    says: a negative scale is -1, as in the example
  format-is-plain:
    holds: self.format in [ND, NCL, NC, NCHW, NHWC, HWCN, NCDHW, NDHWC]
    says: self is in no blocked format
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, out-same-dtype, "*-rank", outputSize-length, outputSize-not-*, out-has-outputSize,
     scales-near, scale-not-zero]
compared: ["*-format", scale-as-in-example]
draw:
  no_scale: -1
  scale: drawn[0]
independent: plane_axes(self, axes)
aten:
  call: upsample_linear1d.default(self, outputSize, alignCorners, scale)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: alignCorners or unscaled or plane != outputSize or scale == 1
oracle: interpolate.linear(self, outputSize, alignCorners, multipliers)
piecewise: interpolate.linear(self, outputSize, alignCorners, multipliers)
example:
  args:
    self: {shape: [1, 1, 2], dtype: FLOAT, data: [1, 1]}
    outputSize: [3]
    alignCorners: false
    scale: -1
    out: {shape: [1, 1, 3], dtype: FLOAT}
  result: {out: [1, 1, 1]}
errata:
  formula: >-
    It reads past the last element, which stands in there, and divides by 0 for one aligned output, which is
    the first element.
  example: >-
    It passes a scale of -1, against the page's own constraint. The formula then takes the ratio of the sizes.
    Other negative scales are open.
  formats: The table lists ND and NCL, while the constraints say that any other format is read as NCL.
  scale: The page spells it scales.
earlier:
  "8.5":
    products: [a3, a2]
    let: {unscaled: scale <= 0}
    rules: {scales-near: null, scale-not-zero: null, scale-as-in-example: null}
    draw: {no_scale: "pick([0, -1, -2.5])"}
