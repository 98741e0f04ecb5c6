format: 1
op: aclnnClamp
extends: aclnn
page: ops-math/conversion/clip_by_value_v2/docs/aclnnClamp.md
header: aclnn_clamp.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, DOUBLE, INT32, INT64, INT16, INT8, UINT8, BOOL, BF16]
    except: {950 a3 a2 310p 910: [BOOL], 310p 910: [BF16]}
    rank: [1, 8]
    strided: true
    values: {points: "[bound.value for bound in bounds]"}
  clipValueMin: {in: scalar, optional: true, like: self, except: {"950": [BOOL], 310p 910: [BF16]}}
  clipValueMax: {in: scalar, optional: true, like: self, except: {"950": [BOOL], 310p 910: [BF16]}}
  out: {out: tensor, like: self, shape: self.shape}
let:
  bounds: "[bound for bound in [clipValueMin, clipValueMax] if bound is not null]"
  common: promote(self, *bounds) if product == '950' else self.dtype
  result: common
rules:
  out-castable:
    holds: castable(result, out)
    products: [950]
    says: the promoted dtype can be cast to the output's
  out-cast-agreed:
    holds: not cast_disputed(result, out)
    products: [950]
    says: the output needs no cast from float to integer or complex to float, on which the documents conflict
  bound-given:
    holds: len(bounds) > 0
    says: clipValueMin and clipValueMax are not both null
    witness: {clipValueMin: "null", clipValueMax: "null"}
  promotable: {holds: common is not null, products: [950], says: self and the bounds have a promoted dtype}
  bounds-castable:
    holds: all(castable(bound, self) and not cast_disputed(bound, self) for bound in bounds)
    products: [a3, a2, 310p, 910]
    says: the bounds can be cast to self's dtype, by a cast on which the documents agree
  bounds-fit:
    holds: all(fits(bound.value, common) for bound in bounds)
    says: the dtype of the computation can hold the bounds
    witness: {self.dtype: INT8, clipValueMax.dtype: INT64, clipValueMax: 300}
  out-as-self:
    holds: out.dtype == self.dtype
    products: [a3, a2, 310p, 910]
    says: out has self's dtype, since the page gives a rule for another only on 950
errors:
  161001: ["*-null", bound-given]
  161002: [self-dtype, out-dtype, self-format, out-format]
compared: [out-cast-agreed, self-rank-min, out-rank-min]
draw:
  clipValueMin: maybe(pick([0, 0, -1, -2.5, 0.1, 1, -50, 3]))
  clipValueMax: maybe(pick([1, 6, 0.5, 0, 2, 50, 100, 20000]))
  out.dtype: null if chance(0.2) else result
independent: elementwise
aten:
  call: clamp(self, clipValueMin, clipValueMax)
  # Where the bounds cross, PyTorch lets the other one win.
  when: len(bounds) < 2 or clipValueMin.value <= clipValueMax.value
oracle: logic.clamp(self, clipValueMin, clipValueMax, common, out)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0, 1, 0, 3, 0, 5, 0, 7]}
    clipValueMin: {value: 2, dtype: FLOAT}
    clipValueMax: {value: 5, dtype: FLOAT}
    out: {shape: [4, 2], dtype: FLOAT}
  result: {out: [2, 2, 2, 3, 2, 5, 2, 5]}
errata:
  formula: By the page's formula the lower bound wins where the bounds cross. In PyTorch the upper one does.
earlier:
  "8.5":
    products: [950, a3, a2]
    params: {out: {strided: false}}
    compared: [out-cast-agreed, self-rank-min, out-rank-min, out-contiguous]
