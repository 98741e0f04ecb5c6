format: 1
op: aclnnThreeInterpolateBackward
extends: aclnn
page: ops-cv/image/three_interpolate_backward/docs/aclnnThreeInterpolateBackward.md
header: aclnn_three_interpolate_backward.h
products: [950, a3, a2]
deterministic: [950]
params:
  grad_x:
    in: tensor
    dtypes: [FLOAT, FLOAT16]
    formats: [NCHW, ND]
    unclear: {a3 a2: [ND], "950": [NCHW]}
    rank: [3, 4]
    strided: true
    values: {summed: "3 * points // max(m, 1)"}
  idx:
    in: tensor
    dtypes: [INT32, INT64]
    rank: 3
    strided: true
    shape: "[grad_x.shape[0], points, 3]"
    values: {index_below: m, unique_over: [-1]}
  weight:
    in: tensor
    like: idx
    dtypes: [FLOAT, FLOAT16]
    dtype: grad_x.dtype
    shape: idx.shape
    values: {finite: true}
  m: {in: int32}
  grad_y:
    out: tensor
    like: grad_x
    dtype: grad_x.dtype
    format: grad_x.format
    shape: "replaced(grad_x.shape, 2, m)"
let:
  points: grad_x.shape[2]
  trailing: "[] if product == '950' else [1]"
rules:
  shape-of-the-product:
    holds: grad_x.shape[3:] == trailing
    says: grad_x is (b, c, n) on 950, and (b, c, n, 1) elsewhere
  not-empty: {holds: grad_x.numel > 0 and m > 0, says: "grad_x is not empty, and m is above 0"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", "*-shape"]
dims: {batch: "grad_x.shape[0]", channels: "grad_x.shape[1]", points: points, sources: m}
draw:
  grad_x: shape(3) + trailing
  m: resized(points)
independent: [{"*": 0}, {grad_x: 1, grad_y: 1}]
kernel: three_interpolate.kernel(grad_x, idx, weight, m)
faults: {last-tile-of-points-lost: tail, shared-neighbour-overwritten: synchronisation}
oracle: three_interpolate.gradient(grad_x, idx, weight, m)
example:
  args:
    grad_x: {shape: [1, 2, 5, 1], dtype: FLOAT, format: NCHW, data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]}
    idx: {shape: [1, 5, 3], dtype: INT32, data: [0, 3, 2, 3, 5, 1, 0, 3, 0, 0, 3, 5, 0, 4, 1]}
    weight:
      shape: [1, 5, 3]
      dtype: FLOAT
      data: [3.2081969, -0.86573875, -1.0929844, 5.6045847, 5.328887, -2.0821328, 0.98572457, 9.612394,
             2.216394, 1.8722068, 4.2976365, -7.019285, -8.4070425, 1.0159919, -0.78814566]
    m: 6
    grad_y: {shape: [1, 2, 6, 1], dtype: FLOAT, format: NCHW}
  result:
    grad_y: [-0.1245203, -2.870278, -1.092984, 18.64888, 1.015992, -1.690398, -0.1245203, -2.870278,
             -1.092984, 18.64888, 1.015992, -1.690398]
errata:
  formula: It adds to grad_y, which starts from 0.
  shapes: The table gives grad_x and grad_y three axes. In NCHW they have a fourth, as in the example.
earlier:
  "9.1": {products: [a3, a2]}
