format: 1
op: aclnnNonzeroV2
extends: aclnn
page: ops-nn/index/non_zero/docs/aclnnNonzeroV2.md
header: aclnn_nonzero_v2.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BOOL]
    except: {310p 910: [BF16]}
    strided: true
    dims: [rows..., columns]
    values:
      often: "[0, -0.0]"
      # Besides the zeros: numbers whose low bits are all 0, and fractions that an integer would lose.
      points: "[0, -0.0, 0.25, 256, 2**16, 2**32, -2**32]"
  out: {out: tensor, dtypes: [INT64], rank: 2, shape: "[self.rank, self.numel]", shape_from_data: true}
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
  161002: ["*-dtype", axes-fit-int32]
oracle: search.nonzero(self, as_columns=true)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [2, 8], dtype: INT64}
  result: {}
errata:
  out.strided: A view cannot take the shape that the launch gives it.
  example: Its out has room for the seven that are found, and the constraint wants room for all eight.
  positions: The page gives no order. PyTorch's is demanded, with the last axis of self running fastest.
earlier:
  "8.5":
    products: [950, a3, a2]
    rules: {axes-fit-int32: {products: [950, a3, a2]}}
