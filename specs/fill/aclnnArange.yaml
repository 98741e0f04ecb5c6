format: 1
op: aclnnArange
extends: stepped_range
page: ops-math/math/range/docs/aclnnArange.md
header: aclnn_arange.h
products: [950, a3, a2, 310p, 910]
params:
  start:
    in: scalar
    dtypes: [FLOAT16, FLOAT, DOUBLE, UINT8, INT8, INT16, INT32, INT64, BOOL, BF16]
    except: {310p 910: [BF16]}
  end: {in: scalar, like: start}
  step: {in: scalar, like: start}
  out:
    out: tensor
    dtypes: [FLOAT16, FLOAT, DOUBLE, INT32, INT64, BF16]
    except: {310p 910: [BF16]}
    rank: 1
    shape: [count]
    dims: [columns]
let:
  count: max(ceil(span / step.value), 0)
  count_in_float: max(ceil(steps_in_float), 0)
rules:
  count-agreed:
    witness:
      {start: 0, end: 0.3, step: 0.1, start.dtype: FLOAT, end.dtype: FLOAT, step.dtype: FLOAT,
      out.dtype: FLOAT}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", step-leads-to-end]
sample: fill.sample_arange(lead.dtype)
aten: arange.start_step(start, end, step, dtype=out.dtype)
oracle: fill.arange(start.value, step.value, out)
piecewise: fill.arange_in_windows(start.value, step.value, out)
example:
  args:
    start: {value: 1, dtype: FLOAT}
    end: {value: 5, dtype: FLOAT}
    step: {value: 1, dtype: FLOAT}
    out: {shape: [4], dtype: FLOAT}
  result: {out: [1, 2, 3, 4]}
errata:
  end: The parameter table forbids an end equal to start and the error table does not, so that is open.
earlier:
  "9.0": {params: {out: {lacks: {950: [DOUBLE]}}}}
  "8.5":
    products: [950, a3, a2]
    params: {out: {has: {950: [DOUBLE]}}}
