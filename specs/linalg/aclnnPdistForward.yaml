format: 1
op: aclnnPdistForward
extends: row_distances
page: ops-math/math/pdist/docs/aclnnPdistForward.md
header: aclnn_pdist_forward.h
products: [a3, a2, 910]
params:
  self: {in: tensor, dtypes: [FLOAT, FLOAT16], rank: 2, strided: true}
  pScalar: {in: scalar, dtypes: [FLOAT, DOUBLE, INT64], nonfinite: true}
  out: {out: tensor, like: self, rank: 1, dtype: self.dtype, shape: "[pairs]"}
rules:
  p-not-negative: {holds: not pScalar.value < 0, says: pScalar is not negative}
  p-is-number:
    holds: pScalar.value == pScalar.value
    says: pScalar is not NaN
    witness: {pScalar.dtype: FLOAT, pScalar: nan}
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, out-same-dtype, "*-rank", out-shape, p-not-negative]
draw:
  pScalar: pick(orders) if is_float(dtype_of('pScalar')) else between(0, 3)
aten: _pdist_forward(self, float(pScalar.value))
oracle: distances.within(self, float(pScalar.value))
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [0, 0, 0, 1, 1, 1, 1, 2, 3]}
    pScalar: {value: 2, dtype: FLOAT}
    out: {shape: [3], dtype: FLOAT}
  result: {out: [1.7320508, 3.7416574, 2.236068]}
errata:
  formula: Its first form adds the sizes of the differences whatever p is. The second is the p-norm.
  pScalar: The page gives it no dtypes. These are the example's and those of a Python number.
earlier:
  "8.5": {products: [a3, a2]}
