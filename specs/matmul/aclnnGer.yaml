format: 1
op: aclnnGer
extends: aclnn
page: ops-math/math/ger/docs/aclnnGer.md
header: aclnn_ger.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, BF16, INT8, INT16, INT32, INT64, UINT8, BOOL, COMPLEX64, COMPLEX128]
    except: {a3 a2 910: [BF16]}
    rank: 1
    strided: true
    dims: [m]
  vec2: {in: tensor, like: self, dims: [n]}
  out: {out: tensor, like: self, rank: 2, shape: self.shape + vec2.shape}
let:
  common: promote(self, vec2)
rules:
  out-castable: {holds: "castable(common, out)", says: the promoted dtype can be cast to the output's}
  out-cast-agreed:
    holds: not cast_disputed(common, out)
    says: the output needs no cast from float to integer or complex to float, on which the documents conflict
errors:
  161001: ["*-null"]
  161002: [self-dtype, vec2-dtype, self-format, vec2-format, out-castable, "*-rank", out-shape]
compared: [out-cast-agreed]
draw:
  vec2: "[size()]"
  out.dtype: null if chance(0.2) else common
independent: [{self: 0, out: 0}, {vec2: 0, out: 1}]
aten: outer(self, vec2)
oracle: vector_products.outer(self, vec2, common, out)
example:
  args:
    self: {shape: [2], dtype: FLOAT, data: [1, 2.1]}
    vec2: {shape: [3], dtype: FLOAT, data: [1, 2, 3]}
    out: {shape: [2, 3], dtype: FLOAT}
  result: {out: [1, 2, 3, 2.1, 4.2, 6.3]}
earlier:
  "8.5": {products: [a3, a2]}
