# Rounds to a limited integer code and back.
format: 1
extends: aclnn
params:
  scale: {values: {min: 0.0001, finite: true}}
  zeroPoint: {values: {min: quantMin, max: quantMax}}
rules:
  limits-in-order: {holds: quantMin <= quantMax, says: quantMin is at most quantMax}
compared: [out-same-dtype]
draw:
  limits: >-
    pick([[-128, 127], [-128, 127], [0, 255], [0, 255], [-8, 7], [0, 15], [-127, 127], [1, 3], [0, 1], [5, 5],
    [-32768, 32767], [-2147483648, 2147483647]])
  quantMin: limits[0]
  quantMax: limits[1]
faults:
  codes-through-float16: precision
  codes-tie-upwards: precision
  zero-point-before-rounding: precision
  mask-lacks-the-ends: special-values
allows:
  "nan-*": {says: the page gives NaN no code}
