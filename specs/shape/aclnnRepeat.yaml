format: 1
op: aclnnRepeat
extends: aclnn
page: ops-math/math/tile/docs/aclnnRepeat.md
header: aclnn_repeat.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes:
      [FLOAT, DOUBLE, FLOAT16, COMPLEX64, COMPLEX128, UINT8, INT8, INT16, INT32, INT64, UINT16, UINT32,
       UINT64, BOOL, BF16, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
    except:
      a3 a2 310p 910: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
      310p 910: [BF16]
    rank: [0, 8]
    strided: true
    dims: [rows..., columns]
  repeats: {in: int_array, length: [0, 8]}
  out:
    out: tensor
    like: self
    dtype: self.dtype
    shape: "[n * (self.shape[i] if -i <= self.rank else 1) for i, n in zip(range(-len(repeats), 0), repeats)]"
let:
  repeated: sum(n != 1 for n in repeats)
rules:
  repeat-for-each-axis:
    holds: len(repeats) >= self.rank
    says: repeats has an element for every axis of self
  repeats-not-negative: {holds: all(n >= 0 for n in repeats), says: no repeat is negative}
  at-most-four-axes:
    holds: repeated <= 4
    says: at most four repeats differ from 1
    witness: {self: "[2, 1, 2, 1, 3]", repeats: "[2, 2, 2, 2, 2]"}
  at-most-three-later-axes:
    holds: repeated != 4 or repeats[0] != 1
    says: if the first repeat is 1, at most three others differ from 1
    witness: {self: "[2, 1, 2, 1, 3]", repeats: "[1, 2, 2, 2, 2]"}
  expansion-within-eight-axes:
    holds: repeated != 4 or repeats[0] != 1
    says: the broadcast that does the repeating has at most 8 axes
    witness: {self: "[2, 1, 2, 1, 3]", repeats: "[1, 2, 2, 2, 2]"}
errors:
  161001: [self-null, out-null]
  161002:
    ["*-dtype", "*-format", out-same-dtype, repeat-for-each-axis, repeats-not-negative, self-rank-max,
     repeats-length, at-most-three-later-axes]
  561103: [at-most-four-axes, expansion-within-eight-axes]
dims: {copies: prod(repeats)}
draw:
  count: min(self.rank + pick([0, 0, 0, 1, 2]), 8)
  chosen: shuffled(range(count))[:between(1, 4) if self.numel <= 300 else 1]
  repeats: >-
    [(size() if i == chosen[0] else pick([2, 2, 3])) if i in chosen else 1 for i in range(count)]
independent: "[axis for axis in axes_of(self) if repeats[axis] == 1]"
aten: repeat(self, repeats)
oracle: shape.repeat(self, repeats)
piecewise: long_moves.repeat(self)
example:
  args:
    self: {shape: [3, 2], dtype: FLOAT, data: [1, 2, 3, 4, 5, 6]}
    repeats: [2, 2]
    out: {shape: [6, 4], dtype: FLOAT}
  result: {out: [1, 2, 1, 2, 3, 4, 3, 4, 5, 6, 5, 6, 1, 2, 1, 2, 3, 4, 3, 4, 5, 6, 5, 6]}
errata:
  errors: >-
    The constraints say that four repeated axes after an unrepeated first one are refused, but not with which
    status. Either 161002 or 561103 is right.
earlier:
  "8.5":
    products: [a3, a2]
    rules:
      repeats-not-zero:
        holds: 0 not in repeats
        says: no repeat is 0, which the description allows and the error table refuses
    compared: [repeats-not-zero]
