# Scales to an 8-bit float, and finds the largest size of the input.
format: 1
extends: aclnn
params:
  x: {dims: [rows, columns...]}
let:
  modes: "['round', 'hybrid'] if dstType == 34 else ['rint']"
rules:
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  mode-suits-dst-type:
    holds: roundMode in modes
    when: roundMode is not null
    says: "roundMode is round or hybrid for HIFLOAT8, and otherwise rint"
draw:
  dstType: dtype_code(dtype_of('y'))
  roundMode: pick(modes)
faults:
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-through-float16: precision
  codes-tie-the-other-way: precision
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  maximum-after-scaling: dispatch
allows:
  "nan-*": {says: "the page gives NaN no code, and does not say whether a maximum passes over it"}
