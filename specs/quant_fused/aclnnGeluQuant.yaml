format: 1
op: aclnnGeluQuant
extends: aclnn
page: ops-nn/activation/gelu_quant/docs/aclnnGeluQuant.md
header: aclnn_gelu_quant.h
products: [950]
params:
  self:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT]
    rank: [1, 8]
    strided: true
    dims: [rows..., columns]
    values: {points: gate_points()}
  inputScaleOptional: {in: tensor, optional: true, like: self, rank: 1}
  inputOffsetOptional:
    in: tensor
    optional: true
    like: inputScaleOptional
    dtype: inputScaleOptional.dtype
    shape: inputScaleOptional.shape
  approximate: {in: string, choices: [none, tanh]}
  quantMode: {in: string, choices: [static, dynamic]}
  roundMode: {in: string, choices: [rint, round, hybrid]}
  dstType: {in: int64, choices: [2, 34, 35, 36]}
  y:
    out: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    rank: [1, 8]
    strided: true
    shape: self.shape
  outScaleOptional:
    out: tensor
    optional: true
    dtypes: [FLOAT]
    rank: [1, 7]
    strided: true
    shape: "self.shape[:-1]"
let:
  is_static: quantMode == 'static'
  has_scale: inputScaleOptional is not null
  modes: "['round', 'hybrid'] if dstType == 34 else ['rint']"
rules:
  not-empty: {holds: self.numel > 0, says: self is not empty}
  static-has-a-scale: {holds: has_scale or not is_static, says: static quantisation has inputScaleOptional}
  offset-with-a-scale:
    holds: has_scale or inputOffsetOptional is null
    says: inputOffsetOptional comes only with inputScaleOptional
    witness: {inputScaleOptional: "null", inputOffsetOptional: "[1]", inputOffsetOptional.dtype: FLOAT}
  scale-fits-self:
    holds: "not has_scale or inputScaleOptional.numel in [1, self.shape[-1]]"
    says: "inputScaleOptional has one element, or one for each column"
  scale-as-precise-as-self:
    holds: "not has_scale or inputScaleOptional.dtype in [self.dtype, FLOAT]"
    says: "inputScaleOptional has the dtype of self, or FLOAT"
  dynamic-has-rows:
    holds: is_static or self.rank > 1
    says: "in the dynamic mode, self has two axes or more"
    witness: {self: "[8]", quantMode: "'dynamic'", outScaleOptional: "[1]"}
  scale-out-if-dynamic:
    holds: (outScaleOptional is null) == is_static
    says: "outScaleOptional is given in the dynamic mode, and only there"
  y-has-dst-type: {holds: dstType == dtype_code(y), says: dstType is the dtype of y}
  mode-suits-dst-type:
    holds: roundMode in modes
    when: roundMode is not null
    says: "roundMode is round or hybrid for HIFLOAT8, and otherwise rint"
  product-has-it: {untestable: every call is open on a product that lacks the operator}
errors:
  161001: [self-null, static-has-a-scale]
  161002: [not-empty, self-dtype, inputScaleOptional-dtype, inputOffsetOptional-dtype, y-dtype,
    outScaleOptional-dtype, "*-choice", mode-suits-dst-type, "*-rank", "*-shape", scale-fits-self,
    dynamic-has-rows]
  361001: [product-has-it]
draw:
  quantMode: "'dynamic' if lead.rank > 1 and chance(0.5) else 'static'"
  inputScaleOptional: "pick([[1], self.shape[-1:], self.shape[-1:]]) if is_static or chance(0.6) else null"
  inputScaleOptional.dtype: pick([self.dtype, FLOAT])
  inputOffsetOptional: inputScaleOptional.shape if has_scale and chance(0.7 if is_static else 0.1) else null
  dstType: dtype_code(dtype_of('y'))
  roundMode: pick(modes)
  outScaleOptional: "null if is_static else self.shape[:-1]"
data: quantised_data.for_gelu(self, inputScaleOptional, inputOffsetOptional, is_static, y.dtype)
independent:
  self: &rows "other_axes(self, -1)"
  y: *rows
  outScaleOptional: "[one + 1 for one in other_axes(self, -1)]"
oracle: >-
  quantised_activation.gelu(self, inputScaleOptional, inputOffsetOptional, approximate == 'tanh', is_static,
  roundMode, y.dtype)
kernel: >-
  quantised_activation_kernel.gelu(self, inputScaleOptional, inputOffsetOptional, approximate == 'tanh',
  is_static, roundMode, y.dtype)
faults:
  gelu-by-tanh: precision
  channels-of-first-tile: buffer-budget
  offset-of-first-channel: specialised-path
  smoothing-in-16-bits: precision
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-not-saturated: special-values
  codes-lack-the-lowest: special-values
  offset-after-rounding: precision
  maximum-without-abs: special-values
  maximum-misses-tail: tail
  maximum-of-last-tile: buffer-budget
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  scale-for-one-more-code: precision
allows:
  "nan-*": {says: "the page gives NaN no code, and does not say whether a maximum passes over it"}
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [1.3, 2.5, 6.7, -4, -1.4, -1.6, -8, -16.9]}
    inputScaleOptional: {shape: [1], dtype: FLOAT, data: [1]}
    inputOffsetOptional: null
    approximate: tanh
    quantMode: static
    roundMode: rint
    dstType: 2
    y: {shape: [4, 2], dtype: INT8}
    outScaleOptional: null
  result: {y: [1, 2, 7, 0, 0, 0, 0, 0]}
errata:
  inputOffsetOptional: >-
    The error table names it among the null pointers of the static mode. Its row calls it optional, and the
    example passes none.
  hybrid: The page does not define this mode, so either neighbour passes.
  saturation: The page is silent on a result that an integer code cannot hold, which is taken to saturate.
earlier:
  "8.5": {page: null}
