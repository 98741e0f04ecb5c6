format: 1
op: aclnnCast
extends: aclnn
page: ops-math/math/cast/docs/aclnnCast.md
header: aclnn_cast.h
products: [950, a3, a2, 310p, 910]
params:
  self:
    in: tensor
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL,
      COMPLEX32, COMPLEX64, COMPLEX128, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    except:
      310p 910: [BF16, INT4]
      a3 a2: [COMPLEX32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2, INT4]
    unclear:
      310p 910: [COMPLEX32, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2]
    rank: [0, 8]
    strided: true
    values:
      # What INT4 cannot hold has no defined result.
      min: -8 if dtype == INT4 else null
      max: 7 if dtype == INT4 else null
      # Ties of each floating dtype, towards an even and an odd neighbour, and the ends of each range.
      points: >-
        [1 + n * 2**-bits for bits in [3, 4, 8, 11, 24] for n in [1, 3]]
        + [0, 0.5, -0.5, 1, -1, 2.5, 127, -128, 255, 257, 259, 448, 2049, 2051, 32767, 65504, 65520,
        2**24 + 1, 2**24 + 3, 2**31, -2**31, 2**32, 2**53 + 1]
  dtype:
    in: dtype
    like: self
    dtypes: [FLOAT, FLOAT16, BF16, DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL,
      COMPLEX32, COMPLEX64, COMPLEX128, HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN, FLOAT4_E2M1, FLOAT4_E1M2, INT4]
  out: {out: tensor, like: dtype, dtype: dtype, format: self.format, shape: self.shape}
let:
  ordinary: [FLOAT, FLOAT16, BF16]
  eight_bit: [HIFLOAT8, FLOAT8_E5M2, FLOAT8_E4M3FN]
  four_bit: [FLOAT4_E2M1, FLOAT4_E1M2]
  restricted: "[COMPLEX32, COMPLEX64, INT4] + eight_bit + four_bit"
  two_way_paths: >-
    [[[COMPLEX32], [COMPLEX64, FLOAT16]], [[COMPLEX64], [FLOAT, BF16]], [ordinary, eight_bit + four_bit],
    [eight_bit, four_bit]]
  paths_on_950: >-
    [to for a, b in two_way_paths for to in (b if self.dtype in a else a if self.dtype in b else [])]
    + ([INT4] if self.dtype == INT32 else [])
rules:
  listed-path:
    holds: dtype in paths_on_950
    when: self.dtype in restricted or dtype in restricted
    products: [950]
    says: a cast from or to COMPLEX32, COMPLEX64 or a dtype of 4 or 8 bits is in the page's table
  packed-input-contiguous:
    holds: self.contiguous
    when: is_bool(self) or is_complex(self) or self.dtype in four_bit
    says: a BOOL, complex or FLOAT4 input is contiguous
    witness: {self: [2, 4], self.strides: [8, 2], self.dtype: "pick([BOOL, COMPLEX64, COMPLEX128])"}
  int4-input-contiguous:
    holds: self.contiguous
    when: out.dtype == INT4
    products: [950]
    says: the input of a cast to INT4 is contiguous
    witness: {self: [2, 4], self.strides: [8, 2], self.dtype: INT32, dtype: INT4}
  int4-output-contiguous:
    holds: out.contiguous
    when: out.dtype == INT4
    products: [950]
    says: an INT4 output is contiguous
    witness: {self: [2, 4], self.dtype: INT32, dtype: INT4, out.strides: [8, 1]}
  int4-last-axis-even:
    holds: self.shape[-1] % 2 == 0
    when: out.dtype == INT4 and self.rank > 0
    products: [950]
    says: the last axis of a cast to INT4 is even
    witness: {self: [2, 3], self.dtype: INT32, dtype: INT4}
  int4-has-axis:
    holds: self.rank > 0
    when: out.dtype == INT4
    products: [950]
    says: a cast to INT4 has a last axis
    witness: {self: [], self.dtype: INT32, dtype: INT4}
errors:
  161001: ["*-null"]
  161002: [self-dtype, self-format, out-same-format, out-shape, dtype-dtype, int4-input-contiguous]
  561002: [int4-last-axis-even]
draw:
  others: >-
    [DOUBLE, INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, BOOL, COMPLEX64, COMPLEX128]
    + (paths_on_950 if product == '950' else [])
  # Models mostly cast between the ordinary three, so they come up as often as all the others.
  dtype.dtype: >-
    pick(paths_on_950 if product == '950' and self.dtype in restricted else pick([others, ordinary]))
independent: elementwise
aten: _to_copy(self, dtype=dtype)
oracle: cast.cast(self, out, product)
example:
  args:
    self: {shape: [4, 2], dtype: FLOAT, data: [0.1, 1.1, 2.1, 3.1, 4.1, 5.1, 6.1, 7.1]}
    dtype: DOUBLE
    out: {shape: [4, 2], dtype: DOUBLE}
  result:
    out: [0.10000000149011612, 1.100000023841858, 2.0999999046325684, 3.0999999046325684,
      4.099999904632568, 5.099999904632568, 6.099999904632568, 7.099999904632568]
errata:
  self.dtypes: The note for 310p and 910 leaves them the narrow dtypes that the later A2 and A3 lack.
earlier:
  "9.0":
    # COMPLEX64 casts as other dtypes do, and COMPLEX32 casts to it but not from it.
    let:
      restricted: "[COMPLEX32, INT4] + eight_bit + four_bit"
      two_way_paths: "[[[COMPLEX32], [FLOAT16]], [ordinary, eight_bit + four_bit], [eight_bit, four_bit]]"
      paths_on_950: >-
        [to for a, b in two_way_paths for to in (b if self.dtype in a else a if self.dtype in b else [])]
        + ([INT4] if self.dtype == INT32 else [COMPLEX64] if self.dtype == COMPLEX32 else [])
    rules:
      listed-path: {says: a cast from or to COMPLEX32 or a dtype of 4 or 8 bits is in the page's table}
  "8.5": {products: [a3, a2]}
