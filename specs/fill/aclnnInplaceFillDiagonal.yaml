format: 1
op: aclnnInplaceFillDiagonal
extends: aclnn
page: ops-math/conversion/fill_diagonal_v2/docs/aclnnInplaceFillDiagonal.md
header: aclnn_fill_diagonal.h
products: [950, a3, a2, 310p]
params:
  selfRef:
    inout: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, COMPLEX64, BF16]
    rank: 2
    strided: true
    dims: [rows, columns]
  fillValue: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL], nonfinite:
    true}
  wrap: {in: bool}
let:
  number: fillValue.value.real
rules:
  sides-equal:
    holds: same(selfRef.shape)
    when: selfRef.rank > 2
    says: with more than two axes, all have one size
    witness: {selfRef: "[2, 2, 3]"}
  selfRef-rank-max: {witness: {selfRef: "[3, 3, 3]"}}
  fillValue-castable:
    holds: castable(fillValue, FLOAT)
    says: fillValue converts to FLOAT
    witness: {fillValue.dtype: FLOAT8_E5M2, fillValue: 1}
  no-overflow:
    holds: >-
      fits(number, selfRef) if is_floating(selfRef)
      else fits(int(abs(number) if selfRef.dtype == UINT8 else number), selfRef)
    when: isfinite(number) and not is_bool(selfRef)
    says: fillValue does not overflow the dtype of selfRef
    witness: {selfRef.dtype: "pick([INT8, UINT8, INT16, FLOAT16])", fillValue.dtype: INT64, fillValue: 100000}
  fillValue-fits:
    holds: fits(fillValue.value, selfRef)
    says: selfRef holds fillValue without dropping a fraction or a sign, on which the page is silent
    witness: {selfRef.dtype: INT32, fillValue.dtype: FLOAT, fillValue: 2.5}
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype, selfRef-rank-min, sides-equal, fillValue-castable, no-overflow]
compared: [selfRef-rank-max]
left_out:
  over-2-gib: {when: selfRef.numel * item_size(selfRef) > 2**31, says: "more than 2 GiB, which times out"}
draw:
  columns: size()
  selfRef: "[resized(columns), columns]"
  # The odd integers are just past what float16, float32 and float64 hold.
  numbers: >-
    [1, 0, -1, 7, 127, -128, 255, 2049, 65504, 16777217, -2147483648, 9007199254740993,
    0.1, -2.5, -1e9, 3e38, 1e300, -inf, inf, nan]
  fillValue: pick([n for n in numbers if fits(n, selfRef) and fits(n, dtype_of('fillValue'))])
  fillValue.dtype: pick([null, DOUBLE if is_floating(lead.dtype) else INT64])
aten: fill_diagonal_(selfRef, fillValue, wrap)
oracle: fill.fill_diagonal(selfRef, fillValue, wrap)
example:
  args:
    selfRef: {shape: [3, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    fillValue: {value: 11.1, dtype: FLOAT}
    wrap: false
  result: {selfRef: [11.1, 1, 2, 3, 11.1, 5, 6, 7, 11.1]}
errata:
  selfRef.rank: >-
    The table allows 1 or 2 axes. The error table refuses 1, and more than 2 only if their sizes differ, so
    equal sizes are open.
  fillValue.dtypes: The table has INT64 alone, but its note, the header and the example have the real dtypes.
  formula: >-
    The range of the repeats divides by r, which may be 0. They go on while there are rows, as the note on
    wrap says.
earlier:
  "9.1": {products: [a3, a2, 310p]}
  "8.5":
    products: [a3, a2]
    params: {selfRef: {lacks: {a3: [COMPLEX64]}, unclear: {a2: [COMPLEX64]}}}
