format: 1
op: aclnnRoundDecimals
extends: aclnn
page: ops-math/math/round/docs/aclnnRoundDecimals&aclnnInplaceRoundDecimals.md
header: aclnn_round.h
products: [950, a3, a2, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT32, INT64]
    except: {910: [BF16]}
    rank: [0, 8]
    strided: true
    values:
      points: >-
        rounding_points() if decimals == 0
        else [0, 0.125, -0.375, 2.5, 15, -25, 149, -151, 1234.5678, 65504, 346999]
  decimals: {in: int64}
  out: {out: tensor, like: self, dtype: self.dtype, shape: self.shape}
let:
  accurate_below: 347000
errors:
  161001: ["*-null"]
  161002: ["*-dtype", out-same-dtype, out-shape, "*-rank-max"]
draw:
  decimals: pick([0, 0, 1, 1, 2, 2, 3, 4, 6, 10, -1, -1, -2])
independent: elementwise
aten: {call: "round.decimals(self, decimals=decimals)", when: is_float(self)}
oracle: unary.round_to_decimals(self, decimals, accurate_below)
example:
  args:
    self: {shape: [4, 2], dtype: DOUBLE, data: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]}
    decimals: 0
    out: {shape: [4, 2], dtype: DOUBLE}
  result: {out: [0, 0, 0, 0, 0, 1, 1, 1]}
errata:
  ties: The page says half up, while aclnnRound of the same header rounds a tie to even. Either passes.
earlier:
  "8.5": {products: [950, a3, a2]}
