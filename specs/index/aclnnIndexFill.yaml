format: 1
op: aclnnIndexFill
extends: aclnn
page: ops-nn/index/index_fill_d/docs/aclnnIndexFill&aclnnInplaceIndexFill.md
header: aclnn_index_fill.h
products: [950, a3, a2]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, INT32, INT64, BOOL]
    except: {a3 a2: [DOUBLE, INT8, UINT8, INT16]}
    rank: [0, 8]
    strided: true
  dim: {in: int64}
  index: {in: tensor, dtypes: [INT32, INT64], rank: [0, 1]}
  value: {in: scalar, like: self, unclear: {a3 a2: [DOUBLE, INT8, UINT8, INT16]}, nonfinite: true}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  places: self.shape[dim] if self.rank > 0 else 1
  along: wrapped(dim, self.rank)
rules:
  dim-in-range: {holds: "in_range(dim, self.rank)", says: "dim lies in [-rank, rank - 1]"}
  value-converts:
    holds: castable(value, self) and not cast_disputed(value, self)
    says: the dtype of value converts to that of self
  value-fits: {holds: "fits(value.value, self)", says: the dtype of self can hold value}
errors:
  161001: ["*-null"]
  161002: [self-dtype, index-dtype, value-dtype, dim-in-range, self-rank-max, out-shape, out-same-dtype]
compared: [value-unclear, value-converts, index-contiguous, index-rank-max]
dims:
  batch: prod(self.shape[:along])
  rows: places
  columns: prod(self.shape[along + 1:])
  indices: index.numel
draw:
  dim: axis(self.rank)
  # The odd integers are just past what float16, float32 and float64 hold.
  numbers: "[1, 0, -1, 7, 2049, 65504, 16777217, 9007199254740993, 0.1, -2.5, -1e9, -inf, inf, nan]"
  value: pick([n for n in numbers if fits(n, self) and fits(n, dtype_of('value'))])
  index: "[] if chance(0.08) else [resized(places // 2 + 1)]"
data: indexing.places_to_fill(index, places)
independent: {"*": "other_axes(self, dim)", index: []}
oracle: indexing.fill_skipping(self, dim, index, value)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    dim: 1
    index: {shape: [1], dtype: INT64, data: [0]}
    value: {value: 10, dtype: FLOAT}
    out: {shape: [3, 3], dtype: FLOAT}
  result: {out: [10, 1, 2, 10, 4, 5, 10, 7, 8]}
errata:
  index.dtypes: The lists by product name no parameter. They are those of the filled tensor.
  index: >-
    One sentence wants it below the size of dim, and goes on to promise that others are skipped. The promise
    is tested. No rank is given, so more than one axis is open.
  value: The lists by product name no parameter, so the dtypes that they take away are open for it.
earlier:
  "9.1":
    # Value must convert to the dtype of self in one column, and have it in the next.
    params:
      self out: {lacks: {950: [DOUBLE, INT16, INT8, UINT8]}}
      value: {dtype: self.dtype, unclear: {950 a3 a2: [DOUBLE, INT8, UINT8, INT16]}}
    compared: [value-unclear, value-converts, value-same-dtype, index-contiguous, index-rank-max]
  "9.0": {products: [a3, a2]}
