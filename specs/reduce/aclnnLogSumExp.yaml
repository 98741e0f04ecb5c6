format: 1
op: aclnnLogSumExp
extends: total_over_axes
page: ops-math/math/reduce_log_sum_exp/docs/aclnnLogSumExp.md
header: aclnn_logsumexp.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT32, INT64, INT16, INT8, UINT8, BOOL]
    except: {310b 310p 910: [BF16]}
    unclear: {950 a3 a2 310p 910: [BOOL]}
    rank: [0, 8]
    strided: true
    values: {weighed: "self.numel // max(out.numel, 1)"}
  dim: {in: int_array}
  keepDim: {in: bool}
  out:
    out: tensor
    like: self
    dtypes: [FLOAT, FLOAT16, BF16]
    unclear: {}
    shape: reduced(self.shape, dim, keepDim)
rules:
  dim-dtype: {says: dim holds INT64, untestable: an aclIntArray is always int64}
  self-castable:
    says: self's dtype converts to out's
    untestable: every dtype that self may have converts to every one that out may have
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-rank-max", dim-in-range, dim-distinct, self-castable, out-shape]
compared: [dim-given, self-unclear]
independent:
  self: other_axes(self, dim)
  out: other_axes(out, dim) if keepDim else axes_of(out)
aten: logsumexp(self, dim, keepDim)
oracle: accumulate.log_sum_exp(self, dim, out.dtype)
example:
  args:
    self: {shape: [2, 2, 2], dtype: FLOAT, data: [2, 3, 5, 8, 4, 12, 6, 7]}
    dim: [1, 2]
    keepDim: false
    out: {shape: [2], dtype: FLOAT}
  result: {out: [8.0573286, 12.0095070]}
errata:
  dim: Its range is empty for the 0-d tensor that the table allows. That counts as having one axis.
  self.dtypes: >-
    BOOL is listed, yet out must convert to self's dtype and no float converts to BOOL, so it is open.
earlier:
  "8.5": {products: [a3, a2]}
