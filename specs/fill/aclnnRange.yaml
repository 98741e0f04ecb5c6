format: 1
op: aclnnRange
extends: stepped_range
page: ops-math/math/range/docs/aclnnRange.md
header: aclnn_range.h
products: [950, a3, a2, 310b, 310p, 910]
params:
  start:
    in: scalar
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {310b 310p 910: [BF16]}
  end: {in: scalar, like: start}
  step: {in: scalar, like: start}
  out:
    out: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, BF16]
    except: {310b 310p 910: [BF16]}
    rank: 1
    shape: [count]
    dims: [columns]
let:
  count: max(floor(span / step.value) + 1, 0)
  count_in_float: max(floor(steps_in_float) + 1, 0)
rules:
  count-agreed:
    witness:
      {start: 0, end: 1, step: 0.1, start.dtype: FLOAT, end.dtype: FLOAT, step.dtype: FLOAT, out.dtype: FLOAT}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", step-leads-to-end]
compared: [range-not-empty, out-contiguous]
sample: fill.sample_arange(lead.dtype, includes_end=true)
aten: range.step(start, end, step, dtype=out.dtype)
oracle: fill.arange(start.value, step.value, out)
piecewise: fill.arange_in_windows(start.value, step.value, out)
example:
  args:
    start: {value: 1.31, dtype: FLOAT}
    end: {value: 9.97, dtype: FLOAT}
    step: {value: 1.17, dtype: FLOAT}
    out: {shape: [8], dtype: FLOAT}
  result: {out: [1.31, 2.48, 3.65, 4.82, 5.99, 7.16, 8.33, 9.5]}
errata:
  end: The parameter table forbids an end equal to start and the error table does not, so that is open.
earlier:
  "9.0": {params: {out: {lacks: {950: [DOUBLE]}}}}
  "8.5":
    products: [950, a3, a2]
    params: {out: {has: {950: [DOUBLE]}}}
