format: 1
op: aclnnSplitWithSize
extends: aclnn
page: ops-math/conversion/split_v/docs/aclnnSplitWithSize.md
header: aclnn_split_with_size.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes:
      [FLOAT, FLOAT16, DOUBLE, INT32, UINT32, INT64, UINT64, INT16, UINT16, INT8, UINT8, BOOL, COMPLEX128,
       COMPLEX64, BF16]
    except: {"910": [BF16]}
    rank: [1, 8]
    strided: true
  splitSize: {in: int_array}
  dim: {in: int64}
  out:
    out: tensor_list
    like: self
    dtype: self.dtype
    shape: "[replaced(self.shape, dim, n) for n in splitSize]"
rules:
  dim-in-range: {holds: "-self.rank <= dim < self.rank", says: "dim lies in [-rank, rank - 1]"}
  sizes-add-up: {holds: "sum(splitSize) == self.shape[dim]", says: the sizes add up to the length of dim}
  sizes-given: {holds: len(splitSize) > 0, says: splitSize is not empty}
  sizes-not-negative: {holds: all(n >= 0 for n in splitSize), says: no size is negative}
  dtype-of-many-outputs:
    holds: self.dtype not in ['DOUBLE', 'COMPLEX64', 'COMPLEX128']
    when: len(out) > 32
    products: [a3, a2, 910]
    says: more than 32 outputs are not DOUBLE or complex
    witness: {self: "[33]", self.dtype: "'DOUBLE'", splitSize: "[1 for _ in range(33)]"}
errors:
  161001: ["*-null"]
  161002: ["*-dtype", dtype-of-many-outputs, "*-rank-max", dim-in-range, sizes-add-up]
dims:
  members: len(splitSize)
  rows: prod(self.shape[:dim])
  columns: prod(self.shape[dim:])
draw:
  dim: axis(self.rank)
  # Kernels take the outputs in batches, so their number crosses 32 and 64.
  count: >-
    size(1, 65) if chance(0.4)
    else pick([1, 2, 2, 2, 3, 3, 4, 5, 8] + ([17, 32, 33, 65] if self.shape[dim] > 16 else []))
  cuts: >-
    [self.shape[dim] * i // count for i in range(1, count)] if chance(0.4)
    else sorted(between(0, self.shape[dim]) for _ in range(count - 1))
  splitSize: "[end - start for start, end in zip([0] + cuts, cuts + [self.shape[dim]])]"
independent: other_axes(self, dim)
aten: split_with_sizes_copy(self, splitSize, dim)  # split_with_sizes only makes views
oracle: shape.split(self, splitSize, dim)
errata:
  self: The error table limits the "length" of self and out without a number. It is read as 8 axes.
earlier:
  "8.5":
    products: [950, a3, a2]
    # There is no list for a2, so what the list for a3 rules out is open there.
    params: {self out: {lacks: {a3: [UINT16, UINT32, UINT64]}, unclear: {a2: [UINT16, UINT32, UINT64]}}}
    rules:
      dtype-of-many-outputs: {products: [a3]}
      many-outputs-in-doubt:
        holds: self.dtype not in ['DOUBLE', 'COMPLEX64', 'COMPLEX128']
        when: len(out) > 32
        products: [a2]
        says: more than 32 outputs are not DOUBLE or complex, which the page settles for a3 alone
        witness: {self: "[33]", self.dtype: "'DOUBLE'", splitSize: "[1 for _ in range(33)]"}
