format: 1
op: aclnnClampMin
extends: promoted_scalar
page: ops-math/conversion/clip_by_value_v2/docs/aclnnClampMin.md
header: aclnn_clamp.h
products: [950, a3, a2, 310p, 910]
rename: {other: clipValueMin}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {points: "[clipValueMin.value]"}
  clipValueMin:
    in: scalar
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
  out: {out: tensor, like: self, shape: self.shape}
rules:
  bound-castable:
    holds: not cast_disputed(clipValueMin, self)
    says: the bound can be cast to self's dtype, by a cast on which the documents agree
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, "*-format"]
compared: [out-cast-agreed, "*-rank-min"]
draw:
  # The small ones keep a divisor from 0.
  clipValueMin: pick([0, 0, 1e-12, 1e-6, 0.1, 1, -1, -2.5, 3, -50, 2**24 + 1])
independent: elementwise
aten:
  call: clamp_min(self, clipValueMin)
  # In float32 the bound is not rounded to the dtype of self, which a wider out would show.
  when: out.dtype == self.dtype
oracle: clipping.one_side(self, clipValueMin, null, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 0, 3, 0, 5, 0, 7]}
    clipValueMin: {value: 2, dtype: DOUBLE}
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [2, 2, 2, 3, 2, 5, 2, 7]}
errata:
  promotion: The page speaks only of conversions, so either table may give the dtype of the comparison.
earlier:
  "9.0": {rules: {bound-castable: null}}
  "8.5":
    rules:
      bound-castable:
        holds: not cast_disputed(clipValueMin, self)
        products: [a3, a2]
        says: the bound can be cast to self's dtype, by a cast on which the documents agree
      out-as-self: {holds: out.dtype == self.dtype, products: [a3, a2], says: out has self's dtype}
    products: [950, a3, a2]
    params: {clipValueMin: {lacks: {950: [BOOL]}}, out: {strided: false}}
    compared: [out-cast-agreed, "*-rank-min", out-contiguous]
