# A tensor of integers and a scalar that promote. No cast of their result is in dispute. `table_named` is true
# where the page names the promotion table for scalars.
format: 1
extends: aclnn
let:
  table_named: false
  readings: promotions(self, other, table_named)
  common: readings[0]
rules:
  out-castable: {holds: "castable(common, out)", says: the promoted dtype can be cast to the output's}
  promotable: {holds: len(readings) > 0, says: the tensor and the scalar have a promoted dtype}
  promotion-agreed:
    holds: table_named or (promote(self, other) is null) == (promote(self, other.dtype) is null)
    says: the two promotion tables agree on whether there is a promoted dtype
  other-fits:
    holds: all(fits(other.value, dtype) for dtype in readings)
    says: the promoted dtype can hold the scalar
    witness: {self.dtype: INT8, other.dtype: INT64, other: 300}
  other-finite: {witness: {other.dtype: FLOAT, other: inf}}
compared: [promotion-agreed]
draw:
  # Masks of a few bits, of most, and of those that float32 and float64 lose.
  masks: [1, 1, 6, 15, 85, 127, 170, 255, -1, -2, -86, 0, 21845, 16777217, -2147483648, 6148914691236517205]
  other: pick([n for n in masks if fits(n, dtype_of('other')) and fits(n, lead.dtype)])
  # Frameworks pass their scalars in the widest dtype.
  other.dtype: pick([null, null, INT64 if lead.dtype in [INT32, INT64, INT16, INT8, UINT8] else null])
  out.dtype: null if chance(0.2) else common
