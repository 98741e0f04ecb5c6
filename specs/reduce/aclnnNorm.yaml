format: 1
op: aclnnNorm
extends: total_over_axes
page: ops-nn/norm/lp_norm_v2/docs/aclnnNorm.md
header: aclnn_norm.h
products: [950, a3, a2, 310b, 310p, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 310b, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {summed: terms if 0 <= order < inf else null, often: "[0] if order == 0 else null"}
  pScalar: {in: scalar, dtypes: [FLOAT], unclear: {950 a3 a2 310b 310p 910: [DOUBLE, INT64]}, nonfinite: true}
  dim: {in: int_array}
  keepdim: {in: bool}
  out: {out: tensor, like: self, shape: "reduced(self.shape, dim, keepdim)"}
let:
  keepDim: keepdim
  order: pScalar.value
  terms: prod(self.shape[axis] for axis in reduced_axes(self.rank, dim))
rules:
  p-a-number: {holds: order == order, says: pScalar is not NaN, witness: {pScalar: nan}}
  terms-to-choose:
    holds: terms > 0
    when: not 0 <= order < inf
    says: a norm of negative or infinite order has an element
    witness: {self: "[2, 0]", dim: "[1]", pScalar: inf}
  attributes-typed: {says: dim and keepdim have their types, untestable: the prototype admits no others}
errors:
  161001: ["*-null"]
  161002: [self-format, attributes-typed, dim-in-range, dim-distinct, "*-rank-max", out-shape]
compared: [pScalar-unclear, dim-given]
draw:
  pScalar: pick([2, 2, 2, 2, 2, 1, 1, 0, 3, inf, inf, -inf, 0.5, 2.5, -1, -2])
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepdim else axes_of(out)
aten: norm.ScalarOpt_dim(self, pScalar, dim, keepdim)
allows:
  largest-as-negative: {says: a norm takes no notice of signs}
oracle: vector_norm.of_lines(self, order, dim, out)
piecewise: long_lines.norm(self, order, dim, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    pScalar: {value: 0, dtype: FLOAT}
    dim: [0]
    keepdim: true
    out: {shape: [1, 2], dtype: FLOAT}
  result: {out: [4, 4]}
errata:
  pScalar: >-
    The example has the order 0, for which there is no formula. It counts the elements that are not 0. PyTorch
    passes the order as DOUBLE or INT64, which is open.
earlier:
  "9.0":
    rules:
      p-listed:
        holds: 'order in [0, 1, 2, 3, inf, -inf]'
        says: 'pScalar is 0, 1, 2, 3 or infinite'
        witness: {pScalar: '2.5'}
    compared: [pScalar-unclear, dim-given, p-listed]
    deterministic: false
    deterministic_on_request: true
  "8.5":
    errors: {161002: [self-dtype]}
    products: [a3, a2]
