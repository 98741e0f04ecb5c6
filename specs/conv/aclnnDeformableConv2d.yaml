format: 1
op: aclnnDeformableConv2d
extends: deformable
page: ops-nn/conv/deformable_conv2d/docs/aclnnDeformableConv2d.md
header: aclnn_deformable_conv2d.h
products: [950, a3, a2]
params:
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    formats: [NCHW, ND]
    except: {950: [ND]}
    rank: 4
    strided: true
  weight: {in: tensor, like: x, dtype: x.dtype, format: x.format}
  offset: {in: tensor, like: x, dtype: x.dtype, format: x.format}
  biasOptional:
    {in: tensor, optional: true, dtypes: [FLOAT, FLOAT16, BF16], rank: 1, strided: true, dtype: x.dtype,
     shape: "weight.shape[:1]"}
  kernelSize: {in: int_array, length: 2}
  stride: {in: int_array, length: 4}
  padding: {in: int_array, length: 4}
  dilation: {in: int_array, length: 4}
  groups: {in: int64}
  deformableGroups: {in: int64}
  modulated: {in: bool}
  out: {out: tensor, like: x, dtype: x.dtype, format: x.format, shape: out_shape}
  deformOutOptional:
    {out: tensor, optional: true, like: x, dtype: x.dtype, format: x.format, shape: samples_shape}
let: {image: x}
rules:
  offset-shape: {when: well_formed and modulated}
  out-shape:
    {holds: out.shape == out_shape, when: well_formed, says: out has the shape that the formula gives}
  deformOutOptional-shape:
    holds: deformOutOptional.shape == samples_shape
    when: well_formed and deformOutOptional is not null
    says: deformOutOptional has a patch of the kernel's size for each output position
  plane-limit:
    holds: prod(x.shape[2:]) <= 2147483647
    says: a plane of x has at most INT32_MAX elements
    witness:
      {groups: 1, deformableGroups: 1, drawn: [1, 1, 65536, 32768], x.strides: [0, 0, 0, 1],
       stride: [1, 1, 32768, 32768]}
errors:
  161001: [x-null, weight-null, offset-null, out-null]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape", "*-length", taps-limit, terms-limit]
draw:
  x: drawn
data: deformable_conv.offsets(offset)
independent: {x: 0, offset: 0, out: 0, deformOutOptional: 0}
oracle: >-
  deformable_conv.convolve(x, weight, offset, biasOptional, groups, kernelSize, stride, padding, dilation)
errata:
  offset: >-
    The page gives no formula for the mask, and no order for the channels. The mask scales a sample. X, y
    and mask may alternate once, by deformable group or by tap, or the masks may follow pairs of offsets. The
    report says which order the target took.
  formula: Below 0, int(x) would extrapolate. Interpolation needs the floor, with zeros outside the image.
  x.formats: The table has ND, which the constraints take away from 950.
earlier:
  "8.5": {products: [a3, a2]}
