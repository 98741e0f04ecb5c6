format: 1
op: aclnnReplicationPad3d
extends: repeated_edges
page: ops-math/conversion/pad_v3/docs/aclnnReplicationPad3d.md
header: aclnn_replication_pad3d.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes:
      [BOOL, INT8, UINT8, INT16, UINT16, FLOAT16, BF16, INT32, UINT32, FLOAT, INT64, UINT64, DOUBLE,
       COMPLEX64, COMPLEX128, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0]
    except:
      a3 a2 310p 910: [BOOL, UINT16, UINT32, UINT64, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0]
    rank: [4, 5]
    strided: true
    dims: [batch, channels, depth, height, width]
  padding: {in: int_array, length: 6}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "padded(self.shape, padding)"}
let: {padded_axes: 3}
rules:
  padded-axes-not-empty: {holds: "0 not in self.shape[-padded_axes:]", says: no padded axis of self is 0}
  out-padded-axes:
    holds: out.shape[-padded_axes:] == padded(self.shape, padding)[-padded_axes:]
    says: the padded axes of out are those of self plus the padding
  out-same-rank: {holds: out.rank == self.rank, says: out has as many axes as self}
  leading-axes-not-empty: {holds: "0 not in self.shape[:-3]", says: N and C are not 0}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", "*-format", out-same-dtype, "*-rank", out-same-rank, padding-length, padded-axes-not-empty,
     padding-below-size, out-padded-axes]
independent: range(-self.rank, -padded_axes)
aten: replication_pad3d(self, padding)
oracle: pad.replicate(self, padding)
piecewise: long_moves.replicate(self, padding)
example:
  args:
    self: {shape: [1, 1, 2, 2, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    padding: [1, 1, 1, 1, 1, 1]
    out: {shape: [1, 1, 4, 4, 4], dtype: FLOAT}
  result:
    out: [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3, 0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3,
          4, 4, 5, 5, 4, 4, 5, 5, 6, 6, 7, 7, 6, 6, 7, 7, 4, 4, 5, 5, 4, 4, 5, 5, 6, 6, 7, 7, 6, 6, 7, 7]
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      channels-not-empty: {holds: "self.shape[-padded_axes - 1] > 0", says: C is not 0}
    errors: {161002: [channels-not-empty]}
