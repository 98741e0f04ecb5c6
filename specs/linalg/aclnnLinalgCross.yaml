format: 1
op: aclnnLinalgCross
extends: aclnn
page: ops-math/math/cross/docs/aclnnLinalgCross.md
header: aclnn_linalg_cross.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, COMPLEX64, COMPLEX128]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self, dtype: self.dtype}
  dim: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: both}
let:
  both: broadcast(self.shape, other.shape)
  along: dim if dim < 0 else dim - self.rank
  axis_agreed: dim < 0 or self.rank >= other.rank
rules:
  broadcastable: {holds: "broadcasts(self.shape, other.shape)", says: self and other broadcast}
  dim-in-range: {holds: -self.rank <= dim < self.rank, says: dim is an axis of self}
  three-components:
    holds: both[along] == 3
    when: axis_agreed and -self.rank <= dim < self.rank
    says: the broadcast axis dim has size 3
  self-has-three:
    holds: self.shape[dim] == 3
    says: self has size 3 at dim before it is broadcast
    witness: {self: [2, 1], other: [2, 3], dim: -1}
  axis-agreed:
    holds: axis_agreed
    says: dim is the same axis of self and of the broadcast shape
    witness: {self: [3, 3], other: [3, 3, 3], dim: 0}
errors:
  161001: [self-null, out-null]
  161002:
    ["*-same-dtype", "*-format", self-rank-max, other-rank-max, broadcastable, out-shape, three-components,
     dim-in-range]
dims:
  outer: prod(both[:along])
  inner: prod(both[along:]) // 3
draw:
  place: between(0, max(lead.rank, 1) - 1)
  whole: inserted(shape(max(lead.rank, 1) - 1), place, 3)
  self: whole if chance(0.7) else [3 if at == place else pick([one, 1]) for at, one in enumerate(whole)]
  other: whole if chance(0.6) else broadcastable(whole)
  dim: pick([place, place - len(whole)])
independent: "[one for one in axes_of(out) if one != along]"
aten:  # which broadcasts neither the rank nor the axis
  call: linalg_cross(self, other, dim=dim)
  when: self.rank == other.rank and other.shape[dim] == 3
oracle: vector_products.cross(self, other, along, out)
example:
  args:
    self: {shape: [3, 3], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    other: {shape: [3, 3], dtype: DOUBLE, data: [1, 1, 1, 2, 2, 2, 3, 3, 3]}
    dim: 1
    out: {shape: [3, 3], dtype: DOUBLE}
  result: {out: [-1, 2, -1, -2, 4, -2, -3, 6, -3]}
errata:
  self: The table asks for size 3 after broadcasting, and the error row before it. A size of 1 there is open.
earlier:
  "8.5": {products: [a3, a2]}
