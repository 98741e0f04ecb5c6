format: 1
op: aclnnNonzero
extends: aclnn
page: ops-nn/index/non_zero/docs/aclnnNonzero.md
header: aclnn_nonzero.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16, UINT16, UINT32, UINT64]
    except: {310p 910: [BF16, UINT16, UINT32, UINT64], a3 a2: [UINT16, UINT32, UINT64]}
    rank: [0, 8]
    strided: true
    dims: [rows..., columns]
    values:
      often: "[0, -0.0]"
      # Besides the zeros: numbers whose low bits are all 0, and fractions that an integer would lose.
      points: "[0, -0.0, 0.25, 256, 2**16, 2**32, -2**32]"
  out: {out: tensor, dtypes: [INT64], rank: 2, shape: "[self.numel, self.rank]", shape_from_data: true}
rules:
  axes-fit-int32:
    holds: all(size < 2**31 for size in self.shape)
    products: [a3, a2, 310p, 910]
    says: every axis of self is below 2^31
  out-within-2g:
    holds: out.numel * 8 <= 2**31
    says: out takes at most 2 GiB, the lesser reading of the page's limit of 2G
errors:
  161001: ["*-null"]
  161002: [self-dtype, axes-fit-int32]
aten: nonzero(self)
oracle: search.nonzero(self)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [8, 2], dtype: INT64}
  result: {}
errata:
  positions: >-
    The page calls each column of out a position, where its shape of N by D makes each row one. It gives
    no order, and PyTorch's is demanded: that of self's elements, with the last axis running fastest.
earlier:
  "9.0":
    errata:
      out.strided: >-
        A view cannot take the shape that the launch gives it. Later pages take the tick back.
  "8.5":
    errata: {out.strided: As in 9.0.}
    products: [950, a3, a2]
    rules: {axes-fit-int32: {products: [950, a3, a2]}}
