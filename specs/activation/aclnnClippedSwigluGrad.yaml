format: 1
op: aclnnClippedSwigluGrad
extends: two_halves
page: ops-nn/activation/clipped_swiglu_grad/docs/aclnnClippedSwigluGrad.md
header: aclnn_clipped_swiglu_grad.h
products: [950, a3, a2]
signature: [gradY, x, groupIndexOptional, dim, alpha, limit, bias, interleaved, gradXOut]
lead: x
params:
  gradY: {in: tensor, like: x, dtype: x.dtype, shape: halved, values: {finite: true}}
  x:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [1, 8]
    values:
      {finite: true, points: "[*gate_points(), limit, -limit]", often: "[limit, -limit, limit + 1, 0.5]"}
  groupIndexOptional: {in: tensor, optional: true, dtypes: [INT64], rank: 1, dims: [groups]}
  dim: {in: int64}
  alpha: {in: double}
  limit: {in: double}
  bias: {in: double}
  interleaved: {in: bool}
  gradXOut: {out: tensor, like: x, dtype: x.dtype, shape: x.shape}
rules:
  x-not-empty: {holds: x.numel > 0, says: x is not empty}
  has-groups:
    holds: groupIndexOptional is null or groupIndexOptional.numel > 0
    says: groupIndexOptional is not empty
  limit-positive: {holds: limit > 0, says: limit is above 0}
errors:
  161001: ["*-null"]
  161002: ["*-dtype"]
  561002: [gradY-shape, even-axis, dim-in-range, limit-positive]
draw:
  groups: size(1, 8192)
  groupIndexOptional: "[groups] if groups > 9 or chance(0.4) else null"
  alpha: pick([1.702, 1.702, 1, real(0.1, 2)])
  limit: pick([7, 7, 1, real(0.5, 7), 3])
  bias: pick([1, 1, 0, real(-2, 2)])
data: gated.sizes_of_groups(groupIndexOptional, prod(x.shape[:dim]))
allows:
  single-element: {says: x and gradXOut have an axis of even size}
independent: "range(-x.rank, wrapped(dim, x.rank) - x.rank) if groupIndexOptional is null else []"
kernel: >-
  gated_kernel.clipped_swiglu_gradient(gradY, x, groupIndexOptional, dim, alpha, limit, bias, interleaved)
faults:
  gradients-swapped: dispatch
  never-interleaved: dispatch
  alpha-fixed: dispatch
  slope-without-second-term: precision
  limit-on-the-other-side: special-values
  linear-not-limited-below: special-values
  rows-past-groups-computed: tail
  later-groups-dropped: buffer-budget
  groups-read-as-ends: specialised-path
oracle: gated_backward.clipped_swiglu(gradY, x, groupIndexOptional, dim, alpha, limit, bias, interleaved)
example:
  args:
    gradY:
      shape: [2, 16]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    x:
      shape: [2, 32]
      dtype: FLOAT
      data: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
    groupIndexOptional: null
    dim: -1
    alpha: 1.702
    limit: 7
    bias: 1
    interleaved: true
    gradXOut: {shape: [2, 32], dtype: FLOAT}
  result:
    gradXOut: [2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559,
      0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559,
      0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559,
      0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559,
      0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559,
      0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958, 2.135559,
      0.8457958, 2.135559, 0.8457958, 2.135559, 0.8457958]
earlier:
  "9.1": {page: null}
