format: 1
op: aclnnEqual
extends: aclnn
page: ops-math/math/tensor_equal/docs/aclnnEqual.md
header: aclnn_equal.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, UINT16, UINT32, UINT64, BF16]
    except: {310p 910: [BF16]}
    rank: [0, 8]
    strided: true
  other: {in: tensor, like: self}
  out: {out: tensor, dtypes: [BOOL], shape: [1]}
let:
  common: promote(self, other)
rules:
  promotable: {holds: common is not null, says: the inputs have a promoted dtype}
  promoted-supported:
    holds: not (is_complex(common) or is_opaque(common) or (common == BF16 and product in ['310p', '910']))
    when: common is not null
    says: the promoted dtype is one that the inputs may have
    witness: {self.dtype: COMPLEX64, other.dtype: COMPLEX64}
errors:
  161001: [self-null, other-null]
  161002: [promoted-supported, "*-rank", out-shape]
draw:
  # Other shapes, with the same elements where they can have them.
  other: >-
    self.shape if chance(0.85)
    else pick([shuffled(self.shape), [self.numel], self.shape[1:], [1] + self.shape[1:], shape(lead.rank)])
data: likeness.nearly_equal(self, other)
kernel: binary_kernel.equal(self, other, common)
faults: {last-element-not-compared: tail, shapes-by-count: degenerate-shape}
oracle: likeness.equal(self, other, common)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    other: {shape: [4, 2], dtype: DOUBLE, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [1], dtype: BOOL}
  result: {out: [1]}
errata:
  header: It wants one dtype for both inputs. The page promotes them.
  constraints: >-
    A very large call with fewer than 16 elements in its last two axes may time out. No size is given.
earlier:
  "8.5": {products: [950, a3, a2]}
