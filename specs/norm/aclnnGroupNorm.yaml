format: 1
op: aclnnGroupNorm
extends: aclnn
page: ops-nn/norm/group_norm/docs/aclnnGroupNorm.md
header: aclnn_group_norm.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [2, 8]
    strided: true
    dims: [batch, channels, columns...]
    values: {averaged: "self.numel // max(meanOut.numel, 1)"}
  gamma: &affine {in: tensor, like: self, rank: 1, dtypes: [], dtype: self.dtype, shape: [C]}
  beta: *affine
  N: {in: int64}
  C: {in: int64}
  HxW: {in: int64}
  group: {in: int64}
  eps: {in: double}
  out: {out: tensor, like: self, dtypes: [], dtype: self.dtype, format: self.format, shape: self.shape}
  meanOut: &statistic {out: tensor, like: self, rank: 2, dtypes: [], dtype: self.dtype, shape: [N, group]}
  rstdOut: *statistic
rules:
  self-rank-min: {holds: self.rank >= 2, says: self has at least 2 axes, witness: {self: shape(1), C: 1}}
  group-positive: {holds: group > 0, says: group is above 0}
  group-divides-C: {holds: C % group == 0, when: group > 0, says: group divides C}
  eps-positive: {holds: not eps <= 0, says: eps is above 0}
  eps-keeps-accuracy: {holds: not 0 < eps < 1e-5, says: eps is at least 1e-5, witness: {eps: 1e-6}}
  N-matches: {holds: "N == self.shape[0]", says: N is the size of the first axis}
  C-matches: {holds: "C == self.shape[1]", says: C is the size of the second axis}
  HxW-matches: {holds: "HxW == prod(self.shape[2:])", says: HxW is the product of the other sizes}
  count-matches: {holds: self.numel == N * C * HxW, says: self has N * C * HxW elements}
  gamma-fits:
    holds: gamma.rank == 1 or gamma.numel == C
    when: gamma is not null
    says: gamma has one axis or C elements
    witness: {gamma: "[2, C + 1]"}
  beta-fits:
    holds: beta.rank == 1 or beta.numel == C
    when: beta is not null
    says: beta has one axis or C elements
    witness: {beta: "[2, C + 1]"}
errors:
  161001: [self-null, out-null, meanOut-null, rstdOut-null]
  161002:
    ["*-dtype", "*-same-dtype", self-rank, "group-*", eps-positive, out-shape, meanOut-shape, rstdOut-shape,
     "*-matches", count-matches, "*-fits", out-same-format]
compared: [gamma-null, beta-null]
dims: {groups: group}
draw:
  sizes: shape(lead.rank)
  # Most small sizes are prime, which would leave one group or one channel in each.
  self: "replaced(sizes, 1, sizes[1] * (pick([1, 2, 3, 4]) if max(sizes) < 7 and prod(sizes) > 1 else 1))"
  N: self.shape[0]
  C: self.shape[1]
  HxW: prod(self.shape[2:])
  group: pick([count for count in [*range(1, 50), C // 2, C] if count > 0 and C % count == 0])
  eps: pick([1e-5, 1e-5, 1e-4, 1e-3, 0.1, 2])
independent: {self: 0, N: 0, out: 0, meanOut: 0, rstdOut: 0}
aten: native_group_norm(self, gamma, beta, N, C, HxW, group, eps)
oracle: norm.group(self, group, gamma, beta, eps)
example:
  args:
    self:
      shape: [2, 3, 4]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    gamma: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    beta: {shape: [3], dtype: FLOAT, data: [2, 2, 2]}
    N: 2
    C: 3
    HxW: 4
    group: 1
    eps: 1.0e-5
    out: {shape: [2, 3, 4], dtype: FLOAT}
    meanOut: {shape: [2, 1], dtype: FLOAT}
    rstdOut: {shape: [2, 1], dtype: FLOAT}
  result:
    # Twelve consecutive numbers have the variance 143 / 12.
    out: [-1.1865087, -0.60714347, -0.027778257, 0.55158696, 1.1309522, 1.7103174,
          2.2896826, 2.8690478, 3.448413, 4.0277783, 4.6071435, 5.1865087,
          -1.1865087, -0.60714347, -0.027778257, 0.55158696, 1.1309522, 1.7103174,
          2.2896826, 2.8690478, 3.448413, 4.0277783, 4.6071435, 5.1865087]
    meanOut: [6.5, 18.5]
    rstdOut: [0.28968261, 0.28968261]
errata:
  gamma: >-
    The error rows on gamma and beta name a wrong rank and a wrong count together, so either alone is open.
    The page does not say whether they are required, so null is open.
earlier:
  "9.0":
    oracle: norm.group_by_either_variance(self, group, gamma, beta, eps)
    errata:
      formula: The variance divides by n - 1, which later pages change to n without remark. Either passes.
  "8.5":
    products: [a3, a2]
    errata: {formula: As in 9.0.}
