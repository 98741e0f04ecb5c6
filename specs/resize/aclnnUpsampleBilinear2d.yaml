format: 1
op: aclnnUpsampleBilinear2d
extends: resizing
page: ops-cv/image/upsample_bilinear2d/docs/aclnnUpsampleBilinear2d.md
header: aclnn_upsample_bilinear_2d.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, BF16, FLOAT16, DOUBLE]
    except: {310p 910: [BF16]}
    formats: [NCHW, NHWC]
    rank: 4
    strided: true
    # Past the range of float32, which a DOUBLE kernel must not go through.
    values: {points: "[1e100, -1e100] if self.dtype == DOUBLE else []"}
  outputSize: {in: int_array, length: 2, dims: [out_height, out_width]}
  alignCorners: {in: bool}
  scalesH: {in: double}
  scalesW: {in: double}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    format: self.format
    shape: with_spatial(self, outputSize)
let:
  axes: 2
  multipliers: [scalesH, scalesW]
  unscaled: all(scale <= 0 for scale in multipliers)  # the formula then takes the ratio of the sizes
rules:
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == outputSize"
    when: not unscaled
    says: outputSize is floor(size * scale) on every axis, unless no scale is given
  scales-not-negative: {holds: not any(scale < 0 for scale in multipliers), says: no scale is negative}
  scales-near:
    holds: >-
      all(m * 0.999999 <= n * scale < (m + 1) * 1.000001
          for n, m, scale in zip(plane, outputSize, multipliers))
    when: all(0 < scale < inf for scale in multipliers)
    says: positive scales give outputSize, rounding aside
  double-is-nhwc: {holds: self.format == NHWC, when: self.dtype == DOUBLE, says: a DOUBLE tensor is NHWC}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-keeps-batch-and-channels, "*-format", scales-not-negative]
dims: {height: "plane[0]"}
draw:
  self.format: NHWC if lead.dtype == DOUBLE else lead.format
  scalesH: drawn[0]
  scalesW: drawn[1]
independent: plane_axes(self, axes)
aten:
  call: upsample_bilinear2d.default(self, outputSize, alignCorners, scalesH, scalesW)
  # PyTorch copies an axis that keeps its size, whatever its scale.
  when: >-
    self.format != NHWC and
    (alignCorners or unscaled or all(n != m or s == 1 for n, m, s in zip(plane, outputSize, multipliers)))
oracle: interpolate.linear(self, outputSize, alignCorners, multipliers)
piecewise: interpolate.linear(self, outputSize, alignCorners, multipliers)
example:
  args:
    self: {shape: [1, 1, 4, 2], dtype: FLOAT, format: NCHW, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    outputSize: [8, 4]
    alignCorners: true
    scalesH: 2
    scalesW: 2
    out: {shape: [1, 1, 8, 4], dtype: FLOAT, format: NCHW}
  result:
    # 6 * row / 7 + column / 3
    out: [0, 0.33333333, 0.66666667, 1, 0.85714286, 1.1904762, 1.5238095, 1.8571429,
          1.7142857, 2.047619, 2.3809524, 2.7142857, 2.5714286, 2.9047619, 3.2380952, 3.5714286,
          3.4285714, 3.7619048, 4.0952381, 4.4285714, 4.2857143, 4.6190476, 4.952381, 5.2857143,
          5.1428571, 5.4761905, 5.8095238, 6.1428571, 6, 6.3333333, 6.6666667, 7]
errata:
  formula: >-
    It reads past the last element, which stands in there, and divides by 0 for one aligned output, which is
    the first element.
  scales: The constraint admits no scale of 0, but the formula does. Both 0 means "derive from the sizes".
  null-row: >-
    The row of 161001 describes an internal error. The name of the status says that it is for null pointers.
earlier:
  "8.5": {products: [a3, a2]}
