format: 1
op: aclnnOneHot
extends: aclnn
page: ops-math/math/one_hot/docs/aclnnOneHot.md
header: aclnn_one_hot.h
products: [950, a3, a2, 310p, 910]
lead: out
params:
  self:
    in: tensor
    dtypes: [UINT8, INT32, INT64]
    except: {a3 a2: [UINT8]}
    rank: [1, 7]
    strided: true
    # The formula gives offValue for any class out of range.
    values:
      index_below: max(numClasses, 1)
      points: "[-1, numClasses, numClasses + 1, numClasses + 65536]"
  numClasses: {in: int32}
  onValue:
    in: tensor
    dtypes: [FLOAT16, FLOAT, INT8, UINT8, INT32, INT64]
    except: {a3 a2: [INT8, UINT8]}
    rank: [1, 8]
    strided: true
    dtype: out.dtype
  offValue: {in: tensor, like: onValue, dtype: out.dtype}
  axis: {in: int64}
  out: {out: tensor, like: onValue, rank: [2, 8], shape: "inserted(self.shape, axis, numClasses)"}
rules:
  classes-for-empty-self: {holds: numClasses > 0, when: self.numel == 0, says: an empty self has a class}
  classes-not-negative: {holds: numClasses >= 0, when: self.numel > 0, says: numClasses is not negative}
  axis-in-range: {holds: -1 <= axis <= self.rank, says: "axis lies in [-1, rank]"}
  out-one-more-axis: {holds: out.rank == self.rank + 1, says: out has one more axis than self}
  self-at-most-eight-axes: {holds: self.rank <= 8, says: self has at most 8 axes}
  values-not-empty:
    holds: onValue.numel > 0 and offValue.numel > 0
    says: onValue and offValue have a first element
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-same-dtype", classes-for-empty-self, classes-not-negative, axis-in-range,
    out-one-more-axis, out-shape, self-at-most-eight-axes, onValue-rank-max, offValue-rank-max, out-rank-max]
compared: ["*-rank-min"]
dims:
  rows: prod(out.shape[:wrapped(axis, out.rank)])
  classes: numClasses
  columns: prod(out.shape[wrapped(axis, out.rank) + 1:])
draw:
  self: shape(lead.rank - 1)
  numClasses: size()
  axis: pick([-1, between(0, self.rank)])
  onValue: pick([[1], [1], [1], [9], [2, 2]])
  offValue: pick([[1], [1], [1], [9], [2, 2]])
independent: {self: axes_of(self), out: "other_axes(out, axis)"}
aten:
  call: one_hot(self, numClasses)
  # PyTorch has only 1 for onValue and 0 for offValue, which are data here, and only the last axis.
  when: false
oracle: index.one_hot(self, numClasses, onValue, offValue, axis)
example:
  args:
    self: {shape: [4], dtype: INT32, data: [0, 1, 3, 2]}
    numClasses: 4
    onValue: {shape: [1], dtype: INT32, data: [1]}
    offValue: {shape: [1], dtype: INT32, data: [0]}
    axis: -1
    out: {shape: [4, 4], dtype: INT32}
  result: {out: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0]}
errata:
  numClasses: The parameter table says INT64, and the prototype int.
  out.rank: The page admits one axis, but out has one more than self, which has at least one.
earlier:
  "9.0":
    params:
      self: {has: {a2: [UINT8]}, rank: [1, 8]}
      onValue offValue out: {has: {a3: [INT8], a2: [INT8, UINT8]}}
  "8.5":
    products: [950, a3, a2]
    params:
      # There are no lists for a2, and only those for 950 have these dtypes.
      self: {unclear: {a2: [UINT8]}}
      onValue offValue out: {lacks: {a3: [INT8]}, unclear: {a2: [INT8, UINT8]}}
      offValue: {values: {min: 0 if off_is_bit else null, max: 1 if off_is_bit else null}}
    let: {off_is_bit: "product in ['a3', 'a2'] and offValue.dtype == INT64"}
    rules:
      # The page gives neither the buffer's size nor a unit. This covers 128 to 256 KiB, in elements or bytes.
      clear-of-buffer-size:
        holds: 3 * self.numel >= 240 * 1024 or 3 * out.numel * item_size(out) <= 2 * 112 * 1024
        when: axis == 0
        products: [a3, a2]
        says: with an axis of 0, the unified buffer's size does not lie between those of self and out
        witness: {self: "[1000]", numClasses: 200, axis: 0}
