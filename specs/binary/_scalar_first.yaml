# A scalar and a tensor, in that order, that are computed in one of `readings`, by either promotion table.
format: 1
extends: aclnn
let:
  readings: promotions(other, self, false)
  common: readings[0]
  # Scalars to draw. A 0 hides the other operand, so it is rare, and no fraction truncates to it.
  numbers: [1, 1, 2, -1, 3, 1.5, -2.5, 1.1, 7, -7, 10, 100, 0]
rules:
  out-castable: {holds: "castable(common, out)", says: the promoted dtype can be cast to the output's}
  out-cast-agreed:
    holds: not cast_disputed(common, out)
    says: the output needs no cast from float to integer or complex to float, on which the documents conflict
  promotable: {holds: len(readings) > 0, says: the scalar and the tensor have a promoted dtype}
  self-fits:
    holds: all(fits(self.value, dtype) for dtype in readings)
    says: the promoted dtype can hold the scalar
    witness: {other.dtype: FLOAT16, self.dtype: FLOAT, self: 1.0e+6}
compared: [out-cast-agreed]
draw:
  self: pick(numbers)
  # Frameworks pass their scalars in the widest dtype.
  self.dtype: pick([null, null, INT64 if is_integer(lead.dtype) else DOUBLE])
  out.dtype: null if chance(0.2) else common
