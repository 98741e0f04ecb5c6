# A group norm of `x` in `group` groups with a swish after it, or its gradient.
format: 1
extends: aclnn
params:
  x: {dims: [batch, channels, columns...], values: {averaged: "x.numel // max(x.shape[0] * group, 1)"}}
let:
  statistic_shape: "[x.shape[0], group]"
rules:
  group-positive: {holds: group > 0, says: there is at least one group}
  group-divides-channels: {holds: "x.shape[1] % group == 0", when: group > 0, says: the groups are equal}
  not-empty: {holds: x.numel > 0, says: the input is not empty}
dims: {groups: group}
draw:
  sizes: shape(lead.rank)
  # Most small sizes are prime, which would leave one group or one channel in each.
  x: "replaced(sizes, 1, sizes[1] * (pick([1, 2, 3, 4]) if max(sizes) < 7 and prod(sizes) > 1 else 1))"
  channels: x.shape[1]
  group: pick([n for n in [*range(1, 50), channels // 2, channels] if n > 0 and channels % n == 0])
faults:
  mean-misses-last-tile: tail
  mean-counts-padding: tail
  beta-before-gamma: dispatch
with:
  eps:
    let:
      affine_dtypes: "[one.dtype for one in [gamma, beta] if one is not null]"
    rules:
      eps-positive: {holds: not eps <= 0, says: eps is above 0}
      affine-pairs-with-input:
        holds: all(dtype in [x.dtype, FLOAT] for dtype in affine_dtypes)
        says: gamma and beta have the dtype of the input, or FLOAT
      affine-agrees: {holds: same(affine_dtypes), says: gamma and beta share a dtype}
    draw:
      affine_dtype: pick([x.dtype, FLOAT])
      gamma.dtype: affine_dtype
      beta.dtype: affine_dtype
      eps: pick([1e-5, 1e-5, 1e-6, 1e-4, 1e-3, 0.1, 1])
    faults:
      variance-about-zero: precision
      variance-unbiased: precision
      squares-miss-last-tile: tail
      epsilon-outside-root: precision
      epsilon-fixed: dispatch
      sigmoid-overflows: special-values
