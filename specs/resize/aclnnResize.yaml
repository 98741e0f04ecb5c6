format: 1
op: aclnnResize
extends: aclnn
page: ops-cv/image/resize_bilinear_v2/docs/aclnnResize.md
header: aclnn_resize.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, NHWC]
    except: {a3 a2 310p 910: [BF16, NHWC]}
    rank: 4
    strided: true
  scales: {in: float_array, length: 4}
  mode: {in: string, choices: [nearest, bilinear]}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format}
let:
  plane: spatial(self, 2)
  new_plane: spatial(out, 2)
  multipliers: scales[1:3] if self.format == NHWC else scales[2:]
  same_layout: self.rank == out.rank == len(scales) == 4 and self.format == out.format in [NCHW, NHWC]
rules:
  not-empty: {holds: self.numel > 0 and out.numel > 0, says: neither tensor is empty}
  same-batch-and-channels:
    holds: with_spatial(out, plane) == self.shape
    when: same_layout
    says: out has the N and C of self
  only-planes-scaled:
    holds: scales[0] == 1 and scales[3 if self.format == NHWC else 1] == 1
    says: the scales of N and C are 1
  scales-near:
    holds: >-
      all(m * 0.999999 <= n * scale < (m + 1) * 1.000001 for n, m, scale in zip(plane, new_plane,
      multipliers))
    when: same_layout and self.numel > 0
    says: the scales give H and W of out, rounding aside
  scales-fit:
    holds: "[scaled(n, scale) for n, scale in zip(plane, multipliers)] == new_plane"
    says: H and W of out are floor(size * scale)
errors:
  161001: ["*-null"]
  161002:
    [mode-choice, "*-dtype", out-same-dtype, out-same-format, "*-rank", same-batch-and-channels, scales-near]
dims:
  batch: self.shape[0]
  channels: self.shape[3 if self.format == NHWC else 1]
  height: plane[0]
  width: plane[1]
  out_height: new_plane[0]
  out_width: new_plane[1]
draw:
  out: with_spatial(self, [resized(n) for n in plane])
  # Any scale from out / in up to (out + 1) / in gives the size. The ratio itself does only if float32 holds
  # it.
  factors: >-
    [m / n if f32(m / n) == m / n and chance(0.7) else f32((m + pick([0.0625, 0.25, 0.875])) / n)
     for n, m in zip(plane, new_plane)]
  scales: "[1] + factors + [1] if self.format == NHWC else [1, 1] + factors"
independent: plane_axes(self, 2)
aten:  # which takes channels first
  - call: upsample_nearest2d.default(self, new_plane)
    when: mode == 'nearest' and self.format != NHWC
  - call: upsample_bilinear2d.default(self, new_plane, false)
    when: self.format != NHWC
oracle: resize.by_any_mapping(self, new_plane, multipliers, mode)
example:
  args:
    self: {shape: [1, 1, 2, 2], dtype: FLOAT, format: NCHW, data: [1, 2, 3, 4]}
    scales: [1, 1, 2, 2]
    mode: nearest
    out: {shape: [1, 1, 4, 4], dtype: FLOAT, format: NCHW}
  result: {out: [1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 4, 4, 3, 3, 4, 4]}
errata:
  formula: >-
    It gives only the sizes. A position may map the start of an element or its centre, and in bilinear mode
    may align the corners.
  sizes: An error row demands size * scale itself. The formula and the row of out round it down.
earlier:
  "8.5": {products: [a3, a2]}
