format: 1
op: aclnnNanMedian
extends: aclnn
page: ops-nn/index/gather_v2/docs/aclnnNanMedian.md
header: aclnn_median.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, INT8, INT16, INT32, INT64, UINT8]
    except: {"910": [BF16]}
    rank: [0, 8]
    strided: true
    dims: [reduced...]
    values: {often: "[nan] if is_float(self) else null"}
  out: {out: tensor, like: self, dtype: self.dtype}
rules:
  out-shape: {holds: "out.shape in [[1], []]", says: "out has the shape [1], or no axes"}
  out-has-axis:
    holds: out.rank > 0
    says: out is not 0-d, since it is given the shape [1], and only one unlike the result's is refused
  self-not-empty: {holds: self.numel > 0, says: self has an element}
  bf16-last-axis:
    holds: self.rank > 0 and self.shape[-1] != 1
    when: self.dtype == BF16
    says: in BF16, self has a last axis whose size is not 1
    witness: {self.dtype: BF16, self: [3, 1]}
left_out:
  timeout:
    when: is_integer(self) and self.numel > (150000000 if self.dtype == INT64 else 725000000)
    says: so many integers that the page warns of a timeout
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape]
compared: [out-has-axis]
draw:
  out: [1]
aten: nanmedian.default(self)
oracle: median.of_all(self, true)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7]}
    out: {shape: [1], dtype: FLOAT}
  result: {out: [3]}
earlier:
  "9.0": {rules: {bf16-last-axis: null}}
  "8.5":
    rules:
      out-has-axis: null
      bf16-last-axis:
        holds: 'self.rank > 0 and self.shape[-1] != 1'
        when: self.dtype == BF16
        says: 'in BF16, self has a last axis whose size is not 1'
        witness: {self.dtype: BF16, self: [3, 1]}
    compared: []
    errata: {out: 'The page calls it 0-d, and its example gives it the shape [1]. Both are valid.'}
    products: [a3, a2]
