format: 1
op: aclnnLinspace
extends: aclnn
page: ops-math/math/lin_space/docs/aclnnLinspace.md
header: aclnn_linspace.h
products: [950, a3, a2, 310p, 910]
params:
  start:
    in: scalar
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {310p 910: [INT16, INT64, BF16]}
  end: {in: scalar, like: start}
  steps: {in: int64}
  out:
    out: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT16, INT8, UINT8, BF16]
    except: {310p 910: [INT16, BF16]}
    rank: 1
    dims: [columns]
rules:
  steps-null: {untestable: steps is a number and no pointer}
  steps-not-negative: {holds: steps >= 0, says: steps is not negative, witness: {steps: -1, out: "[1]"}}
  out-count: {holds: out.numel == steps, says: out has steps elements}
  out-not-empty: {holds: out.numel > 0, says: out is not empty}
  out-rank-min: {witness: {steps: 1, out: "[]"}}
  out-rank-max: {witness: {steps: 6, out: "[2, 3]"}}
  ends-fit:
    holds: fits(start.value, out) and fits(end.value, out)
    says: the dtype of out can hold start and end
    witness: {out.dtype: INT32, start.dtype: FLOAT, start: 0.5}
errors:
  161001: ["*-null"]
  161002: [out-dtype, steps-not-negative, out-count]
compared: [out-rank, out-contiguous, out-not-empty]
draw:
  steps: size()
  out: "[steps]"
  numbers: >-
    [n for n in [0, 0, 1, 1, -1, 10, -7, 100, 255, 1000, 16777217, 0.1, -2.5, 0.0001, 3.14159]
    if fits(n, lead.dtype)]
  start: pick([n for n in numbers if fits(n, dtype_of('start'))])
  # Whole steps, as in a row of positions, leave nothing to round.
  end: >-
    start.value + steps - 1 if chance(0.2) and fits(start.value + steps - 1, lead.dtype)
    else pick([n for n in numbers if fits(n, dtype_of('end'))])
aten: linspace(start, end, steps, dtype=out.dtype)
oracle: spaced.linear(start.value, end.value, out)
piecewise: spaced.linear_in_windows(start.value, end.value, out)
example:
  args:
    start: {value: 0, dtype: FLOAT}
    end: {value: 1, dtype: FLOAT}
    steps: 8
    out: {shape: [8], dtype: FLOAT}
  result: {out: [0, 0.14285714, 0.28571429, 0.42857143, 0.57142857, 0.71428571, 0.85714286, 1]}
errata:
  out.rank: The table allows 0 to 8 axes, but the result is said to be a vector. Other ranks are open.
earlier:
  "9.0": {params: {start end: {has: {310p 910: [BF16, INT16, INT64]}}, out: {has: {310p 910: [BF16, INT16]}}}}
  "8.5":
    products: [950, a3, a2]
    params: {start end: {lacks: {950 a3 a2: [INT64]}}}
