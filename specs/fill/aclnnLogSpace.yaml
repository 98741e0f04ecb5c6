format: 1
op: aclnnLogSpace
extends: aclnn
page: ops-math/math/logspace/docs/aclnnLogSpace.md
header: aclnn_logspace.h
products: [950, a3, a2]
params:
  start: {in: scalar, dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32,
    UINT64, BOOL, BF16]}
  end: {in: scalar, like: start}
  steps: {in: int64}
  base: {in: double}
  result: {out: tensor, dtypes: [FLOAT, FLOAT16, BF16], rank: 1, strided: true, shape: [steps], dims:
    [columns]}
rules:
  steps-null: {untestable: steps is a number and no pointer}
  steps-not-negative: {holds: steps >= 0, says: steps is not negative, witness: {steps: -1, result: "[1]"}}
  base-positive: {holds: base > 0, says: "base is above 0, since the page is silent on other powers"}
errors:
  161001: ["*-null"]
  161002: [result-dtype, steps-not-negative]
draw:
  steps: size()
  base: pick([10, 10, 2, 2, 2.718281828459045, 0.5, 1.1, 1])
  numbers: "[0, 0, 1, 2, 4, -1, -3, 0.1, -2.5] + ([] if lead.dtype == FLOAT16 else [10, 30, -20])"
  start: pick([n for n in numbers if fits(n, dtype_of('start'))])
  end: pick([n for n in numbers if fits(n, dtype_of('end'))])
aten: logspace(start, end, steps, base, dtype=result.dtype)
oracle: spaced.powers(start.value, end.value, base, result)
piecewise: spaced.powers_in_windows(start.value, end.value, base, result)
example:
  args:
    start: {value: 0, dtype: FLOAT}
    end: {value: 2, dtype: FLOAT}
    steps: 5
    base: 10
    result: {shape: [5], dtype: FLOAT}
  result: {result: [1, 3.1622777, 10, 31.622777, 100]}
errata:
  result.rank: The table says 2 to 8, but the description, the header and the example have one axis.
earlier:
  "9.0":
    products: [a3, a2]
    params:
      start end: {lacks: {a3 a2: [BOOL, DOUBLE, INT16, INT32, INT64, INT8, UINT16, UINT32, UINT64, UINT8]}}
  "8.5": {page: null}
