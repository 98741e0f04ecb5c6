format: 1
op: aclnnConstantPadNd
extends: aclnn
page: ops-math/conversion/pad_v3/docs/aclnnConstantPadNd.md
header: aclnn_constant_pad_nd.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes:
      [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL,
       COMPLEX64, COMPLEX128, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0]
    except:
      a3 a2 310p 910: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0]
      310p 910: [BF16]
    unclear: {"950": [FLOAT4_E2M1, FLOAT4_E1M2]}
    rank: [0, 8]
    strided: true
    dims: [rows..., columns]
  pad: {in: int_array}
  value:
    in: scalar
    like: self
    unclear: {"950": [FLOAT4_E2M1, FLOAT4_E1M2], 950 a3 a2 310p 910: [FLOAT6_E3M2, FLOAT6_E2M3]}
    nonfinite: true
  out: {out: tensor, like: self, dtype: self.dtype, shape: "padded(self.shape, pad)"}
let:
  tiny_floats:
    [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT8_E8M0, FLOAT4_E2M1, FLOAT4_E1M2, FLOAT6_E3M2, FLOAT6_E2M3]
  is_tiny: self.dtype in tiny_floats or value.dtype in tiny_floats
  promotions: "[promote(self, value), promote(self, value.dtype)]"
rules:
  pad-in-pairs: {holds: len(pad) % 2 == 0, says: the length of pad is even}
  pad-fits-rank: {holds: len(pad) <= 2 * self.rank, says: pad has at most two elements for each axis}
  value-promotes:
    holds: any(promotions)
    when: not is_tiny
    says: self and value have a common dtype
  value-promotes-clearly:
    holds: value.dtype == self.dtype or all(promotions)
    says: value has the dtype of self, or the promotion tables for scalars and for tensors both join them
  value-fits:
    holds: fits(value.value, self)
    when: value.dtype != self.dtype and not is_tiny
    says: the dtype of self can hold value
    witness: {value.dtype: FLOAT, value: "100000.5"}
  crop-within-size:
    holds: all(size >= 0 for size in padded(self.shape, pad))
    says: no axis loses more than it has
  each-crop-within-size:
    holds: all(self.shape[-1 - i // 2] + amount >= 0 for i, amount in enumerate(pad))
    says: neither side alone crops more than its axis has
    witness: {self: "[3, 4]", pad: "[-5, 3]"}
  grown-not-empty:
    holds: "0 not in padded(self.shape, pad)"
    when: any(amount > 0 for amount in pad)
    says: the result is not empty if any padding is positive
    witness: {self: "[3, 4]", pad: "pick([[1, 1, -1, -2], [-4, 0, 0, 1]])"}
  tiny-floats-not-cropped:
    holds: all(amount >= 0 for amount in pad)
    when: self.dtype in tiny_floats
    products: [950]
    says: no padding of an 8-bit or 4-bit float is negative
    witness: {self: "[3, 4]", pad: "shuffled([-1, 0, 1, 1])"}
  other-format-kept:
    holds: out.format == self.format
    when: self.format != ND
    says: out has the format of self, if that is not ND
  inner-failure: {untestable: the page names no call on which execution or initialisation fails}
errors:
  161001: ["*-null"]
  161002:
    ["*-dtype", out-same-dtype, value-promotes, out-shape, pad-in-pairs, pad-fits-rank, "*-rank",
     crop-within-size, grown-not-empty, tiny-floats-not-cropped, other-format-kept]
  561103: [inner-failure]
dims: {padding: "max([0] + pad)"}
sample: pad.sample_constant(self.shape, lead.dtype, lead.dtype in tiny_floats)
independent: "[axis for axis in axes_of(self) if not any(pad[-2 * axis - 2:][:2])]"
aten: constant_pad_nd(self, pad, value)
oracle: pad.constant(self, pad, value)
piecewise: long_moves.constant(self, pad, value)
example:
  args:
    self: {shape: [3, 3], dtype: FLOAT, data: [0, 1, 2, 3, 4, 5, 6, 7, 8]}
    pad: [1, 1, 1, 1]
    value: {value: 0, dtype: FLOAT}
    out: {shape: [5, 5], dtype: FLOAT}
  result: {out: [0, 0, 0, 0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 5, 0, 0, 6, 7, 8, 0, 0, 0, 0, 0, 0]}
errata:
  packed-floats: >-
    The page lists 4-bit and 6-bit floats but not how they are packed, so calls with them are open.
  value: The row that demands a value of 0 for 8-bit floats is for release 9.0.0 alone.
earlier:
  "9.0":
    params:
      # value must be 0 and have no bit set, but FLOAT8_E8M0 has no 0.
      self out: {unclear: {"950": [FLOAT8_E8M0]}}
    rules:
      tiny-floats-filled-with-zero:
        holds: value.value == 0
        when: self.dtype in [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
        products: [950]
        says: the value for an 8-bit float is 0
      value-converts:
        holds: value.dtype == self.dtype or castable(value, self) and not cast_disputed(value, self)
        when: any(promotions)
        says: value can be converted to the dtype of self
    errors: {161002: [tiny-floats-filled-with-zero], 561103: null}
    compared: [value-converts]
  "8.5":
    products: [a3, a2]
    rules: {value-converts: null}
