format: 1
op: aclnnGcd
extends: bitwise_tensors
page: ops-math/math/gcd/docs/aclnnGcd.md
header: aclnn_gcd.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [INT32, INT64, INT16, INT8, UINT8]
    except: {a3: [INT8, UINT8]}
    unclear: {a2 310p 910: [INT8, UINT8]}
    rank: [1, 8]
    strided: true
    values: {often: multiples, points: slow}
  other: {in: tensor, like: self, values: {often: multiples, points: slow}}
  out:
    out: tensor
    like: self
    dtypes: [INT32, INT64, INT16, INT8, UINT8, UINT16, UINT32, UINT64]
    shape: broadcast(*shapes)
let:
  multiples: [0, 12, -18, 60, -105, 120, 27720, -16384, 735134400, -1073741824, 897612484786617600]
  # Neighbouring Fibonacci numbers take Euclid's algorithm the most steps.
  slow: >-
    [0, 1, 55, 89] + ([] if item_size(self) == 1 else [17711, 28657] if self.dtype == INT16
    else [1134903170, 1836311903] if self.dtype == INT32 else [4660046610375530309, 7540113804746346429])
rules:
  promoted-supported:
    holds: common in [INT16, INT32, INT64] or (common in [INT8, UINT8] and product != 'a3')
    when: common is not null
    says: the promoted dtype is one that the inputs may have
    witness: {self.dtype: FLOAT, other.dtype: FLOAT, out.dtype: INT32}
  int16-undisputed:
    holds: common != INT16 and out.dtype != INT16
    products: [310p, 910]
    says: neither the promoted dtype nor out is INT16, which the header marks as that of Ascend910B
    witness: {self.dtype: INT16, other.dtype: INT16, out.dtype: INT16}
errors:
  161001: ["*-null"]
  161002: [promoted-supported, out-dtype, promotable, out-castable, broadcastable, out-shape]
compared: ["*-rank-min", "*-unclear", int16-undisputed]
independent: elementwise
# PyTorch may give a negative divisor of the lowest integer.
aten: {call: "gcd(self, other)", up_to: 2**(8 * item_size(common) - 1) * (1 - 2**-52)}
oracle: integers.gcd(self, other, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: INT32, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: INT32, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [4, 2], dtype: INT32}
  result: {out: [0, 1, 2, 3, 4, 5, 6, 7]}
errata:
  dtypes: The page denies INT8 and UINT8 to a3 alone, but the header has neither for any product.
earlier:
  "8.5":
    products: [a3, a2]
    params: {out: {has: {a3: [INT8, UINT8]}, unclear: {}}}
