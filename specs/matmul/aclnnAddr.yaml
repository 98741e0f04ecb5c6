format: 1
op: aclnnAddr
extends: aclnn
page: ops-math/math/addr/docs/aclnnAddr&aclnnInplaceAddr.md
header: aclnn_addr.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    except: {"910": [BF16]}
    rank: [0, 2]
    strided: true
  vec1: {in: tensor, like: self, rank: 1, dims: [m]}
  vec2: {in: tensor, like: self, rank: 1, dims: [n]}
  betaOptional: {in: scalar, optional: true, like: self}
  alphaOptional: {in: scalar, optional: true, like: self}
  out: {out: tensor, like: self, rank: 2, shape: plane}
let:
  plane: vec1.shape + vec2.shape
  common: promote(self, vec1, vec2)
  scalars: "[one for one in [betaOptional, alphaOptional] if one is not null]"
rules:
  self-stretches:
    holds: broadcasts(self.shape, plane) and broadcast(self.shape, plane) == plane
    says: self broadcasts to the shape of the outer product
  bool-scalars-on-bool:
    holds: is_bool(common)
    when: any(is_bool(one) for one in scalars)
    says: a BOOL scalar is used on BOOL tensors only
  real-scalars-on-reals:
    holds: is_float(common)
    when: any(is_float(one) for one in scalars)
    says: a floating scalar is not used on integers and booleans alone
  scalars-fit:
    holds: all(fits(one.value, common) for one in scalars)
    when: is_float(common) or not any(is_float(one) for one in scalars)
    says: the promoted dtype can hold the scalars
    witness:
      {self.dtype: INT8, vec1.dtype: INT8, vec2.dtype: INT8, alphaOptional.dtype: INT32, alphaOptional: 1000}
  one-dtype:
    holds: same([self.dtype, vec1.dtype, vec2.dtype, out.dtype])
    says: the tensors have one dtype, since the page names none in which a mix is computed
errors:
  161001: ["*-null"]
  161002:
    [self-dtype, vec1-dtype, vec2-dtype, self-format, vec1-format, vec2-format, vec1-rank, vec2-rank,
     self-rank-max, self-stretches, bool-scalars-on-bool, real-scalars-on-reals]
draw:
  vec1: "[size()]"
  vec2: "[size()]"
  self: "[pick([one, one, one, 1]) for one in plane[2 - lead.rank:]]"
  vec1.dtype: lead.dtype
  vec2.dtype: lead.dtype
  out.dtype: lead.dtype
  numbers: >-
    [1, 1, 0] if is_bool(common) else [1, 1, 2, 3, 7, 0, 1.5] + ([] if common == UINT8 else [-1, -2.5])
  betaOptional: pick(numbers) if chance(0.85) else null
  alphaOptional: pick(numbers) if chance(0.85) else null
independent: [{self: -2, vec1: 0, out: -2}, {self: -1, vec2: 0, out: -1}]
aten: >-
  addr(self, vec1, vec2, beta=1 if betaOptional is null else betaOptional,
       alpha=1 if alphaOptional is null else alphaOptional)
oracle: vector_products.add_outer(self, vec1, vec2, betaOptional, alphaOptional, out)
errata:
  betaOptional: The page gives no value for a null scalar. It counts as 1, which leaves its term unscaled.
  example: It gives two elements for a self of six.
earlier:
  "8.5": {products: [950, a3, a2]}
