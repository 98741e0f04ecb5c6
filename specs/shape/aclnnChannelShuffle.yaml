format: 1
op: aclnnChannelShuffle
extends: aclnn
page: ops-math/conversion/transpose/docs/aclnnChannelShuffle.md
header: aclnn_channel_shuffle.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL, COMPLEX64, COMPLEX128]
    unclear: {950 a3 a2 910: [BF16]}
    rank: [3, 7]
    strided: true
    dims: [batch, channels, pixels...]
  groups: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
rules:
  groups-positive: {holds: groups > 0, says: groups is above 0}
  groups-divide:
    holds: self.shape[1] % groups == 0 or self.shape[-3] % groups == 0
    when: groups > 0
    says: groups divides the number of channels
  groups-divide-either-way:
    holds: self.shape[1] % groups == self.shape[-3] % groups == 0
    when: groups > 0
    says: groups divides both the second axis and the third from the end, either of which may be the channels
errors:
  161001: ["*-null"]
  161002: [out-same-dtype, out-shape, "*-rank", groups-positive, groups-divide]
compared: ["*-unclear"]
dims: {groups: groups}
draw:
  groups: size() if lead.rank == 4 else pick([1, 2, 2, 3, 4])
  self: "[n * groups if place in [1, lead.rank - 3] else n for place, n in enumerate(shape(lead.rank))]"
independent: "[place for place in range(self.rank) if place not in [1, self.rank - 3]]"
aten: channel_shuffle(self, groups)
oracle: shape.shuffle_channels(self, groups)
example:
  args:
    self: {shape: [1, 4, 2, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]}
    groups: 2
    out: {shape: [1, 4, 2, 2], dtype: FLOAT}
  result: {out: [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15]}
errata:
  formula: >-
    The page speaks of a random order, and promises a deterministic one. PyTorch's is demanded. Its (*, C, H,
    W) puts the channels where PyTorch does only with four axes, so elsewhere either axis passes.
  self.dtypes: BF16 is listed for out and in the header, but not for self. It is open.
  errors: The row on differing dtypes appears twice, and none names an unsupported dtype.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {self out: {unclear: {}, has: {950 a3 a2: [BF16]}}}
    errors: {161002: ["*-dtype"]}
