format: 1
op: aclnnThreshold
extends: aclnn
page: ops-nn/activation/threshold/docs/aclnnThreshold&aclnnInplaceThreshold.md
header: aclnn_threshold.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, UINT8, INT16, INT32, INT64]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    values: {points: "[threshold.value]", often: "[threshold.value]"}
  threshold: {in: scalar, like: self}
  value: {in: scalar, like: self}
  out: {out: tensor, like: self, shape: self.shape}
let:
  # By the table for scalars, and by that for tensors. The page does not say which.
  by_tables: "[promote(self, threshold, value), promote(self, threshold.dtype, value.dtype)]"
  readings: "[dtype for dtype in by_tables if dtype]"
  exact_up_to: 2**24 if self.dtype == INT32 else null
rules:
  promotable: {holds: len(readings) > 0, says: self and the scalars have a promoted dtype}
  promotion-agreed:
    holds: len(readings) != 1
    says: the two promotion tables agree on whether there is a promoted dtype
  out-castable: {holds: "castable(readings[0], out)", says: the promoted dtype can be cast to the output's}
  out-cast-agreed:
    holds: not cast_disputed(readings[0], out)
    says: the output needs no cast from float to integer, on which the documents conflict
  scalars-fit:
    holds: all(fits(one.value, dtype) for one in [threshold, value] for dtype in readings)
    says: the promoted dtype can hold the scalars
    witness: {self.dtype: INT8, threshold.dtype: INT8, value.dtype: INT64, value: 300}
  # PyTorch passes a real scalar as DOUBLE, which the page does not list.
  threshold-dtype: {holds: "not is_complex(threshold) and not is_opaque(threshold)", says: threshold is real}
  value-dtype: {holds: "not is_complex(value) and not is_opaque(value)", says: value is real}
  scalars-listed:
    holds: >-
      all(one.dtype in [FLOAT, FLOAT16, INT8, UINT8, INT16, INT32, INT64]
          or (one.dtype == BF16 and product != '910') for one in [threshold, value])
    says: the scalars have dtypes that self may have
    witness: {self.dtype: FLOAT, threshold.dtype: DOUBLE, value.dtype: DOUBLE}
errors:
  161001: ["*-null"]
  161002: [self-dtype, promotable, out-castable, "*-rank-max", out-shape]
compared: [out-cast-agreed, scalars-listed]
draw:
  threshold: pick([0, 0, 0, 1, -1, 0.5, 0.1, 4.1, 20])
  value: pick([0, 0, 1, -1, 10, 0.1, -2.5, 100])
  out.dtype: null if chance(0.2) else readings[0]
independent: elementwise
aten: threshold(self, threshold, value)
oracle: clipping.threshold(self, threshold, value, readings, out, exact_up_to)
example:
  args:
    self: {shape: [8], dtype: FLOAT, data: [0, 1, 2, 3, 4.1, 5, 6, 7]}
    threshold: {value: 4.1, dtype: FLOAT}
    value: {value: 10, dtype: FLOAT}
    out: {shape: [8], dtype: FLOAT}
  result: {out: [10, 10, 10, 10, 10, 5, 6, 7]}
errata:
  formula: By the formula a NaN becomes value, and in PyTorch it stays. Either passes.
allows:
  int32-through-float: {says: the page warns of errors past 2^24}
earlier:
  "9.0": {products: [a3, a2, 910]}
  "8.5":
    let: {exact_up_to: 'null'}
    allows: {int32-through-float: null}
    products: [a3, a2]
