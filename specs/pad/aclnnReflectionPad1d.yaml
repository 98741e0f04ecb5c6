format: 1
op: aclnnReflectionPad1d
extends: mirrored_edges
page: ops-math/conversion/mirror_pad/docs/aclnnReflectionPad1d.md
header: aclnn_reflection_pad1d.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes:
      [BOOL, INT8, UINT8, INT16, UINT16, FLOAT16, BF16, INT32, UINT32, FLOAT, INT64, UINT64, DOUBLE,
       COMPLEX64, COMPLEX128, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0]
    except:
      a3 a2 310p 910: [UINT16, UINT32, UINT64, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0]
      310p 910: [BF16, COMPLEX64, COMPLEX128]
    rank: [2, 3]
    strided: true
    dims: [batch, channels, width]
  padding: {in: int_array, length: 2}
  out: {out: tensor, like: self, dtype: self.dtype, shape: "padded(self.shape, padding)"}
let: {padded_axes: 1}
rules:
  only-batch-empty: {holds: "0 not in self.shape[-padded_axes - 1:]", says: no axis of self but N is 0}
errors:
  161001: [self-null, out-null]  # the row names only tensors
  161002: ["*-dtype", "*-format", "*-rank", padding-length, only-batch-empty, padding-below-size, out-shape]
independent: range(-self.rank, -padded_axes)
aten: reflection_pad1d(self, padding)
oracle: pad.reflect(self, padding)
piecewise: long_moves.reflect(self, padding)
example:
  args:
    self: {shape: [1, 3], dtype: FLOAT, data: [1, 2, 3]}
    padding: [2, 2]
    out: {shape: [1, 7], dtype: FLOAT}
  result: {out: [3, 2, 1, 2, 3, 2, 1]}
earlier:
  "9.0":
    rules:
      only-batch-empty: {holds: "0 not in self.shape[1:]", says: no axis of self but the first is 0}
      channels-not-empty: {holds: "self.shape[-padded_axes - 1] > 0", says: C is not 0}
  "8.5": {products: [a3, a2]}
