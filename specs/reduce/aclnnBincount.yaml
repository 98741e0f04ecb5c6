format: 1
op: aclnnBincount
extends: aclnn
page: ops-math/math/bincount/docs/aclnnBincount.md
header: aclnn_bincount.h
products: [950, a3, a2, 310p, 910]
deterministic: [a3, a2, 310p, 910]
deterministic_on_request: [950]
params:
  self:
    in: tensor
    dtypes: [INT8, INT16, INT32, INT64, UINT8]
    rank: 1
    strided: true
    dims: [elements]
    values: {index_below: "min(out.numel, reach)"}
  weights:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, BOOL]
    rank: 1
    strided: true
    shape: self.shape
    values: {summed: self.numel}
  minlength: {in: int64}
  out: {out: tensor, dtypes: [INT32, INT64, FLOAT, DOUBLE], rank: 1, strided: true, dims: [bins]}
let:
  reach: 256 if self.dtype == UINT8 else 2**(8 * item_size(self) - 1)  # how many values self can hold
rules:
  minlength-not-negative: {holds: minlength >= 0, says: minlength is not negative}
  out-length:
    holds: out.numel == minlength or (minlength < out.numel <= reach and self.numel > 0)
    says: out has minlength elements, or more that an element of self can ask for
  out-not-empty: {holds: out.numel > 0, when: self.numel > 0, says: there is a bin for the elements}
  self-not-empty:
    holds: self.numel > 0
    says: self has a greatest element
    witness: {self: [0], out: [5], minlength: 5}
  weights-fit-out:
    holds: not (is_float(weights) and is_integer(out))
    when: weights is not null
    says: real weights have no integer output, for which the page names no rounding
    witness: {weights: self.shape, weights.dtype: FLOAT, out.dtype: INT32}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", weights-shape]
compared: [self-not-empty]
draw:
  out: "[pick([between(1, 8), size(1), size(1)])]"
  minlength: out.numel if out.numel > reach else pick([0, 0, out.numel // 2, out.numel - 1, out.numel])
  weights: maybe(self.shape)
  out.dtype: pick([FLOAT, DOUBLE] + ([] if weights and is_float(weights) else [INT32, INT64, INT64]))
data: histogram.reaching_last_bin(self, minlength, out)
aten: bincount(self, weights, minlength)
oracle: histogram.bincount(self, weights, minlength, out)
example:
  args:
    self: {shape: [8], dtype: INT32, data: [8, 1, 2, 3, 4, 5, 6, 7]}
    weights: {shape: [8], dtype: FLOAT, data: [1, 1, 1.1, 2, 2, 2, 3, 3]}
    minlength: 0
    out: {shape: [9], dtype: FLOAT}
  result: {out: [0, 1, 1.1, 2, 2, 2, 3, 3, 1]}
errata:
  position: The text stores a count at self[i] + 1, counting from 1. The formula has it at self[i].
earlier:
  "8.5":
    products: [950, a3, a2]
    deterministic: true
    deterministic_on_request: false
