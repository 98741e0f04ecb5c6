format: 1
op: aclnnScatterValue
extends: indexed_axis
page: ops-nn/index/scatter_elements_v2/docs/aclnnScatterValue&aclnnInplaceScatterValue.md
header: aclnn_scatter.h
products: [950, a3, a2]
deterministic: [a3, a2]
deterministic_on_request: [950]
deterministic_on_request_unless: reduce == 2
params:
  self:
    in: tensor
    dtypes: [UINT8, INT8, INT16, INT32, INT64, BOOL, FLOAT16, FLOAT, DOUBLE, COMPLEX64, COMPLEX128, BF16]
    rank: [1, 8]
    strided: true
    values: {summed: 4 if reduce == 1 else 16 if reduce == 2 and is_integer(self) else null}
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 8], strided: true, values: {unique_over: "[dim]"}}
  value: {in: scalar, like: self, nonfinite: true}
  reduce: {in: int64, choices: [0, 1, 2]}
  out: {out: tensor, like: self, rank: [0, 8], dtype: self.dtype, format: self.format, shape: self.shape}
let:
  arrivals: index.shape[dim] // max(places, 1)  # at one element, on average
rules:
  index-same-rank: {holds: index.rank == self.rank, says: index has as many axes as self}
  index-within-self:
    holds: all(n <= most for n, most in zip(removed(index.shape, dim), removed(self.shape, dim)))
    when: index.rank == self.rank
    says: index is no larger than self on the axes other than dim
  complex-only-into-complex:
    holds: is_complex(self)
    when: is_complex(value)
    says: a complex value goes into a complex self
  value-fits: {holds: "fits(value.value, self)", says: the dtype of self can hold value}
  value-dtype:
    holds: not is_opaque(value) and value.dtype not in [UINT16, UINT32, UINT64, COMPLEX32]
    says: value has a dtype that self may have, though the page lists none for it
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, out-dtype, out-same-dtype, index-same-rank, out-shape, index-within-self,
    dim-in-range, self-rank-max, complex-only-into-complex]
draw:
  reduce: pick([0, 0, 1, 2])
  covered: self.shape if chance(0.6) else [between(min(n, 1), n) for n in self.shape]
  index: replaced(covered, dim, resized(places // 2 + 1))
  # The odd integers are just past what float16, float32 and float64 hold. Arithmetic must stay in range.
  numbers: >-
    [1, 0, -1, 7, 2049, 65504, 16777217, 9007199254740993, 0.1, -2.5, -1e9, 1.5 - 2j, -inf, inf, nan]
    if reduce == 0 else [1, -1, 0, 2, 2, 3, 1.2, -0.75, 0.5 - 1j] if arrivals < 2 else [1, -1, 0]
  value: pick([n for n in numbers if fits(n, self) and fits(n, dtype_of('value'))])
independent: "[axis for axis in other_axes(self, dim) if index.shape[axis] == self.shape[axis]]"
aten:
  - {call: "scatter.value(self, dim, index, value)", when: reduce == 0}
  - {call: "scatter.value_reduce(self, dim, index, value, reduce='add')", when: reduce == 1}
  - {call: "scatter.value_reduce(self, dim, index, value, reduce='multiply')", when: reduce == 2}
oracle: scatter.scatter_value(self, dim, index, value, reduce)
example:
  args:
    self: {shape: [3, 4], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    dim: 1
    index: {shape: [2, 3], dtype: INT64, data: [0, 0, 2, 1, 0, 2]}
    value: {value: 1.2, dtype: FLOAT}
    reduce: 1
    out: {shape: [3, 4], dtype: FLOAT}
  result: {out: [2.4, 1, 3.2, 3, 5.2, 6.2, 7.2, 7, 8, 9, 10, 11]}
errata:
  self.rank: The page admits a 0-d self, but its range for dim is then empty. Such a call is open.
  value: An error row names its dtype, which the table says is not limited. The rarer ones are open.
earlier:
  "9.0":
    deterministic: true
    deterministic_on_request: false
  "8.5": {products: [a3, a2]}
