format: 1
op: aclnnLinalgVectorNorm
extends: over_axes_or_all
page: ops-nn/norm/lp_norm_v2/docs/aclnnLinalgVectorNorm.md
header: aclnn_linalg_vector_norm.h
products: [950, a3, a2, 310b, 910]
deterministic: [950]
deterministic_on_request: [a3, a2, 310b, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16]
    rank: [0, 8]
    strided: true
    values: {summed: terms if 0 <= ord.value < inf else null, often: "[0] if ord.value == 0 else null"}
  ord: {in: scalar, dtypes: [FLOAT], unclear: {950 a3 a2 310b 910: [DOUBLE, INT64]}, nonfinite: true}
  dims: {in: int_array}
  keepDims: {in: bool}
  dtype: {in: dtype, like: self}
  out: {out: tensor, like: self, dtype: dtype, shape: "reduced(self.shape, dims, keepDims)"}
let:
  dim: dims
  terms: prod(self.shape[axis] for axis in reduced_axes(self.rank, dims))
rules:
  dtype-holds-self:
    holds: dtype in [self.dtype, FLOAT]
    says: dtype is that of self, or FLOAT
  ord-a-number: {holds: ord.value == ord.value, says: ord is not NaN, witness: {ord: nan}}
  terms-to-choose:
    holds: terms > 0
    when: not 0 <= ord.value < inf
    says: a norm of negative or infinite order has an element
    witness: {self: "[2, 0]", dims: "[1]", ord: inf}
errors:
  161001: ["*-null"]
  161002: [dim-in-range, self-dtype, out-dtype, out-same-dtype, dim-distinct, "*-rank-max", out-shape]
compared: [ord-unclear]
draw:
  ord: pick([2, 2, 2, 2, 2, 1, 1, 0, 3, inf, inf, -inf, 0.5, 2.5, -1, -2])
  dims: "[] if chance(0.2) else axes(self.rank)"
  dtype: pick([self.dtype, self.dtype, FLOAT])
independent:
  self: other_axes(self, dims)
  out: other_axes(out, dims) if keepDims else axes_of(out)
aten: linalg_vector_norm(self, ord, dims or null, keepDims)
allows:
  largest-as-negative: {says: a norm takes no notice of signs}
oracle: vector_norm.of_lines(self, ord.value, dims, out)
piecewise: long_lines.norm(self, ord.value, dims, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    ord: {value: 2, dtype: FLOAT}
    dims: [0]
    keepDims: true
    dtype: FLOAT
    out: {shape: [1, 2], dtype: FLOAT}
  result: {out: [7.644606, 9.340236]}
errata:
  dims: It may be None, but a null pointer is refused. None is read as an empty array, which torch_npu passes.
  ord: >-
    The page sets it no limit, and its formula has no value at 0 and infinity. Those count the elements that
    are not 0, and give the extreme size. PyTorch passes it as DOUBLE or INT64, which is open.
earlier:
  "9.1":
    # A row refuses the orders that are not supported, but no list is left. This is the one of 8.5 and 9.0.
    rules:
      ord-listed:
        holds: ord.value in [0, 1, 2, 3] or (product == '950' and abs(ord.value) == inf)
        says: ord is 0, 1, 2 or 3, or on 950 infinite
        witness: {ord: 2.5}
    compared: [ord-unclear, ord-listed]
  "9.0":
    open: [self-dtype, out-dtype]
    deterministic: false
    deterministic_on_request: true
    params: {self dtype out: {lacks: {310b 910: [BF16]}}}
  "8.5":
    errors: {161002: [self-dtype, out-dtype, ord-listed, dtype-holds-self]}
    products: [a3, a2]
