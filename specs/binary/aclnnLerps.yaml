format: 1
op: aclnnLerps
extends: aclnn
page: ops-math/math/lerp/docs/aclnnLerps&aclnnInplaceLerps.md
header: aclnn_lerp_scalar.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  end: {in: tensor, like: self, dtype: self.dtype}
  weight: {in: scalar, dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE]
    shape: broadcast(self.shape, end.shape)
    dims: [rows..., columns]
rules:
  broadcastable: {holds: "broadcasts(self.shape, end.shape)", says: self and end broadcast}
  weight-fits:
    holds: fits(weight.value, self)
    says: the dtype of self can hold weight
    witness: {self.dtype: FLOAT16, weight.dtype: FLOAT, weight: 1.0e+6}
errors:
  161001: ["*-null"]
  161002: [self-dtype, end-dtype, out-dtype, end-same-dtype, broadcastable, out-shape]
draw:
  whole: shape(lead.rank)
  self: broadcastable(whole)
  end: broadcastable(whole)
  # An optimiser's running means take 0.1 and 0.001.
  weight: pick([0.1, 0.1, 0.001, 0.3, 0.5, 0.9, 0, 1, 2, -1.5])
  weight.dtype: pick([null, FLOAT, DOUBLE, DOUBLE])
independent: elementwise
aten: lerp.Scalar(self, end, weight)
oracle: binary.lerp(self, end, weight, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8]}
    end: {shape: [4, 2], dtype: FLOAT, data: [4, 5, 6, 7, 8, 9, 10, 11]}
    weight: {value: 2, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [7, 8, 9, 10, 11, 12, 13, 14]}
errata:
  weight: The page lists no dtypes for it. It is given the real ones, which convert to that of self.
earlier:
  "8.5": {products: [950, a3, a2]}
