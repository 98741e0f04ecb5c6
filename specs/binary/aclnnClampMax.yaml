format: 1
op: aclnnClampMax
extends: promoted_scalar
page: ops-math/conversion/clip_by_value_v2/docs/aclnnClampMax&aclnnInplaceClampMax.md
header: aclnn_clamp.h
products: [950, a3, a2, 310p, 910]
rename: {other: clipValueMax}
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64]
    except: {310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {points: "[clipValueMax.value]"}
  clipValueMax:
    in: scalar
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
  out: {out: tensor, like: self, shape: self.shape}
let:
  table_named: product in ['950', 'a3', 'a2']
rules:
  input-castable: {holds: "castable(self, out)", says: self's dtype can be cast to the output's}
  bound-castable:
    holds: not cast_disputed(clipValueMax, self)
    products: [310p, 910]
    says: the bound can be cast to self's dtype, by a cast on which the documents agree
errors:
  161001: ["*-null"]
  161002: [self-dtype, out-dtype, out-shape, input-castable, out-castable]
compared: [out-cast-agreed, "*-rank-min"]
draw:
  clipValueMax: pick([1, 6, 0.5, 0.1, 0, 0, -1, -2.5, 2, 50, 20000, 2**24 + 1])
independent: elementwise
aten:
  call: clamp_max(self, clipValueMax)
  # In float32 the bound is not rounded to the dtype of self, which a wider out would show.
  when: out.dtype == self.dtype
oracle: clipping.one_side(self, null, clipValueMax, readings, out)
example:
  args:
    self: {shape: [4, 2], dtype: INT8, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    clipValueMax: {value: 4, dtype: INT8}
    out: {shape: [4, 2], dtype: INT8}
  result: {out: [0, 1, 2, 3, 4, 4, 4, 4]}
earlier:
  "8.5":
    open: [input-castable, out-castable]
    let: {table_named: product == '950'}
    rules:
      bound-castable: {products: [a3, a2]}
      out-as-self: {holds: out.dtype == self.dtype, products: [a3, a2], says: out has self's dtype}
    products: [950, a3, a2]
    params: {clipValueMax: {lacks: {950: [BOOL]}}, out: {strided: false}}
    compared: [out-cast-agreed, "*-rank-min", out-contiguous]
