format: 1
op: aclnnStridedSlice
extends: aclnn
page: ops-math/conversion/strided_slice/docs/aclnnStridedSlice.md
header: aclnn_strided_slice.h
products: [950]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL, COMPLEX32,
      COMPLEX64, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    rank: [0, 8]
    strided: true
    dims: [batch..., rows, columns]
  begin: {in: int_array}
  end: {in: int_array}
  strides: {in: int_array}
  beginMask: {in: int64}
  endMask: {in: int64}
  ellipsisMask: {in: int64}
  newAxisMask: {in: int64}
  shrinkAxisMask: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: sliced}
let:
  count: len(begin)
  masks: "[beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask]"
  is_ellipsis: mask_bits(ellipsisMask, count)
  is_new: mask_bits(newAxisMask, count)
  is_shrunk: mask_bits(shrinkAxisMask, count)
  starts: "[null if ignored else n for ignored, n in zip(mask_bits(beginMask, count), begin)]"
  stops: "[null if ignored else n for ignored, n in zip(mask_bits(endMask, count), end)]"
  # The entries of the lists that take one axis of self, and the first axis that each entry takes.
  plain: "[i for i in range(count) if not (is_ellipsis[i] or is_new[i])]"
  widths: "[self.rank - len(plain) if is_ellipsis[i] else int(i in plain) for i in range(count)]"
  firsts: "[sum(widths[:i]) for i in range(count + 1)]"
  parts: >-
    [self.shape[firsts[i]:firsts[i + 1]] if is_ellipsis[i] else [1] if is_new[i] else [] if is_shrunk[i]
     else [slice_length(self.shape[firsts[i]], starts[i], stops[i], strides[i])] for i in range(count)]
  sliced: "[n for part in parts for n in part] + self.shape[firsts[count]:]"
  masks_sound: >-
    all(0 <= mask < 2**count for mask in masks)
    and all(sum(kinds) <= 1 for kinds in zip(is_ellipsis, is_new, is_shrunk))
  ends_inside: all(stops[i] == null or stops[i] >= -self.shape[firsts[i]] for i in plain)
rules:
  lengths-agree:
    holds: len(begin) == len(end) == len(strides)
    says: begin, end and strides are equally long
  strides-not-zero: {holds: 0 not in strides, says: no stride is 0}
  one-ellipsis:
    holds: sum(mask_bits(ellipsisMask, 64)) <= 1
    says: ellipsisMask has at most one bit set
    witness: {self: "[3, 4, 2]", ellipsisMask: 3, masked: false}
  shrunk-forwards:
    holds: all(step >= 0 for step, shrunk in zip(strides, is_shrunk) if shrunk)
    says: the stride of an axis that is shrunk is not negative
    witness: {self: "[5]", begin: "[3]", end: "[0]", strides: "[-1]", shrinkAxisMask: 1, masked: false}
  masks-sound:
    holds: masks_sound
    says: the masks have bits only for entries of the lists, and give each entry one meaning
  entries-within-rank: {holds: len(plain) <= self.rank, says: no more entries take an axis than self has}
  every-axis-named:
    holds: firsts[count] == self.rank
    when: len(plain) <= self.rank
    says: the entries take every axis of self
    witness: {self: "[5, 4]", begin: "[1]", end: "[4]", strides: "[2]", masked: false}
  ends-not-before-axis:
    holds: ends_inside
    says: no end counts back past the start of its axis, where the formula would wrap it round again
    witness: {self: "[5]", end: "[-7]", masked: false}
  strides-forwards:
    holds: all(step >= 0 for step in strides)
    says: no stride is negative, for which the formula gives no sound size
    witness: {self: "[5, 6]", begin: "[3, -1]", end: "[0, 1]", strides: "[-1, -2]", masked: false}
  nothing-shrunk:
    holds: shrinkAxisMask == 0
    says: no axis is shrunk, which the page leaves with the size 1 and TensorFlow removes
    witness: {self: "[5, 4]", begin: "[3, 1]", end: "[4, 4]", shrinkAxisMask: 1, masked: false}
  shrunk-inside:
    holds: >-
      all(starts[i] != null and -self.shape[firsts[i]] <= begin[i] < self.shape[firsts[i]]
          for i in plain if is_shrunk[i])
    says: an axis that is shrunk has a begin inside it
    witness: {self: "[5]", begin: "[5]", shrinkAxisMask: 1, masked: false}
  out-as-inferred:
    holds: out.shape == sliced
    when: >-
      masks_sound and firsts[count] == self.rank and ends_inside and shrinkAxisMask == 0
      and all(step > 0 for step in strides)
    says: out has the shape of the slice, in the calls for which the page settles it
  product-listed:
    says: the product is one that the page lists
    untestable: on any other product every call is open
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, self-rank-max, lengths-agree, strides-not-zero, out-as-inferred,
    product-listed, one-ellipsis, shrunk-forwards]
compared: [every-axis-named, strides-forwards, nothing-shrunk]
draw:
  masked: chance(0.7)
sample: slices.sample_masked(self.shape, masked)
oracle: slices.masked(self, begin, end, strides, masks)
example:
  args:
    self: {shape: [4, 3], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    begin: [1, 1]
    end: [3, 3]
    strides: [1, 1]
    beginMask: 0
    endMask: 0
    ellipsisMask: 0
    newAxisMask: 0
    shrinkAxisMask: 0
    out: {shape: [2, 2], dtype: FLOAT}
  result: {out: [5, 6, 8, 9]}
errata:
  strides: >-
    The table admits negative ones, and the formula fits only positive ones. They are open, and judged as
    TensorFlow, whose masks these are, means them.
earlier:
  "8.5": {page: null}
