format: 1
op: aclnnFmodTensor
extends: promoted_tensors
page: ops-math/math/mod/docs/aclnnFmodTensor&aclnnInplaceFmodTensor.md
header: aclnn_fmod_tensor.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT8, UINT8, BF16]
    unclear: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other:
    in: tensor
    like: self
    # The page does not say what an integer division by zero does, so none is launched.
    values: {nonzero: is_integer(common), points: [0, 1, -1, 2, 3]}
  out: {out: tensor, like: self, shape: broadcast(*shapes)}
rules:
  self-whole:
    holds: self.shape == broadcast(*shapes)
    says: self does not grow by broadcasting, since the parameter table gives out its shape
    witness: {self: "[1, 3]", other: "[2, 3]"}
  promoted-listed:
    holds: common != INT16
    says: INT8 does not meet UINT8, since the page does not list the INT16 that they promote to
    witness: {self.dtype: INT8, other.dtype: UINT8, out.dtype: INT32}
errors:
  161001: ["*-null"]
  161002: [self-dtype, other-dtype, self-format, other-format, self-rank, other-rank, promotable,
    out-castable, broadcastable, out-shape]
compared: [out-cast-agreed, self-whole, promoted-listed, "*-unclear"]
draw:
  self: whole
independent: elementwise
aten: fmod.Tensor(self, other)
oracle: division.fmod(self, other, [common], out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: FLOAT, data: [1, 1, 1, 2, 1, 2, 3, 3]}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [0, 0, 0, 1, 0, 1, 0, 1]}
errata:
  formula: The header rounds the quotient down. The page truncates it, as the name says.
  dtypes: The page denies BFLOAT16 to 310p and 910 for the in-place form alone.
earlier:
  "9.0": {errata: {formula: The page rounds the quotient down. That of 9.1 corrects it to truncation.}}
  "8.5":
    products: [a3, a2]
    rules: {self-whole: null}
    draw: {self: broadcastable(whole)}
