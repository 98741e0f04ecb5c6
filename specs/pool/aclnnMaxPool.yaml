format: 1
op: aclnnMaxPool
extends: aclnn
page: ops-nn/pooling/max_pool_v3/docs/aclnnMaxPool.md
header: aclnn_max_pool.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, UINT16, INT32, INT64]
    except: {a3 a2 910: [BF16, INT8, UINT8, INT16, UINT16, INT32, INT64], "910": [FLOAT]}
    rank: [3, 4]
    strided: true
    dims: [batch, channels, height, width]
  kernelShape: {in: int_array, length: [1, 2]}
  strides: {in: int_array, length: [0, 2]}
  autoPad: {in: int64, choices: [0]}
  pads: {in: int_array}
  dilations: {in: int_array}
  ceilMode: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, format: self.format, shape: "self.shape[:-2] + counts"}
let:
  kernel: per_window_axis(kernelShape, 2)
  # Only an empty strides stands for 1. With a null one, no shape follows.
  steps: per_window_axis(strides if len(strides) > 0 else [1], 2)
  before: pads[:2] if len(pads) == 4 else per_window_axis(pads or [0], 2)
  after: pads[2:] if len(pads) == 4 else before
  rooms: "[n + low + high - width for n, low, high, width in zip(self.shape[-2:], before, after, kernel)]"
  moves: "[ceil_div(room, step) if ceilMode else room // step for room, step in zip(rooms, steps)]"
  # A last window that starts past the input is dropped.
  counts: "[k + (k * step < n + low) for k, step, n, low in zip(moves, steps, self.shape[-2:], before)]"
  counts_agreed: ceilMode != 0 or counts == [k + 1 for k in moves]
rules:
  kernel-positive: {holds: all(n > 0 for n in kernelShape), says: every element of kernelShape is above 0}
  stride-positive: {holds: all(n > 0 for n in strides), says: every stride is above 0}
  pads-count: {holds: "len(pads) in [0, 1, 2, 4]", says: "pads has 0, 1, 2 or 4 elements"}
  pads-not-negative: {holds: all(n >= 0 for n in pads), says: no padding is negative}
  pads-within-window:
    holds: all(low + high <= width for low, high, width in zip(before, after, kernel))
    says: the two paddings of an axis together are no wider than the window
  dilations-count: {holds: "len(dilations) in [0, 1, 2, 4]", says: "dilations has 0, 1, 2 or 4 elements"}
  no-dilation: {holds: all(n == 1 for n in dilations), says: every dilation is 1}
  window-fits: {holds: all(n > 0 for n in counts), says: there is a window along each axis}
  out-shape:
    holds: out.shape == self.shape[:-2] + counts
    when: counts_agreed
    says: out has an element for each window
  last-window-in-input:
    holds: counts_agreed
    says: without ceilMode no window starts past the input, since the page drops one only under that mode
    witness: {self: "[1, 4, 4]", kernelShape: "[2]", strides: "[2]", pads: "[0, 0, 2, 2]", ceilMode: 0}
  not-empty: {holds: self.numel > 0, says: self is not empty}
errors:
  161001: [self-null, out-null]
  161002: [self-dtype, self-format, self-rank, out-shape, "*-length", kernel-positive, stride-positive,
    pads-within-window,
    dilations-count, no-dilation]
compared: [not-empty]
dims: {window: prod(kernel), windows: prod(counts)}
draw:
  dilations: "[1 for _ in range(pick([2, 2, 0, 1, 4]))]"
  ceilMode: pick([0, 0, 0, 1, 1, 1, 2**32, -1])
sample: sliding_pool.sample_padded_maximum(lead.rank)
independent: plane_axes(self, 2)
aten:
  call: max_pool2d(self, kernel, steps, before, [1, 1], ceilMode != 0)
  when: before == after
oracle: sliding_pool.padded_maximum(self, kernel, steps, before, counts)
example:
  args:
    self:
      shape: [2, 2, 3, 3]
      dtype: FLOAT
      data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
    kernelShape: [2, 2]
    strides: [2, 2]
    autoPad: 0
    pads: [0, 0, 0, 0]
    dilations: [1, 1]
    ceilMode: 1
    out: {shape: [2, 2, 2, 2], dtype: FLOAT}
  result: {out: [5, 6, 8, 9, 14, 15, 17, 18, 23, 24, 26, 27, 32, 33, 35, 36]}
errata:
  pads: The row on their sum states what must hold, where the others state what is refused.
earlier:
  "8.5":
    params: {out: {strided: false}}
    compared: [not-empty, out-contiguous]
    errors: {161002: [pads-count]}
    products: [950, a3, a2]
