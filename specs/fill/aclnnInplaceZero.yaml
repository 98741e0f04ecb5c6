format: 1
op: aclnnInplaceZero
extends: aclnn
page: ops-math/math/zero_op/docs/aclnnInplaceZero.md
header: aclnn_zero.h
products: [950, a3, a2, 310p, 910]
params:
  selfRef:
    inout: tensor
    dtypes:
      [INT8, INT32, INT64, UINT8, FLOAT16, FLOAT, BOOL, DOUBLE, INT16, UINT16, COMPLEX128, COMPLEX64, BF16,
       FLOAT8_E5M2, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E1M2, FLOAT4_E2M1]
    except:
      a3 a2 310p 910: [FLOAT8_E5M2, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E1M2, FLOAT4_E2M1]
      310p 910: [BF16]
    unclear: {"950": [UINT32, UINT64, FLOAT4_E1M2, FLOAT4_E2M1], a3 a2 310p 910: [UINT32, UINT64]}
    strided: true
errors:
  161001: ["*-null"]
  161002: [selfRef-dtype]
independent: elementwise
aten: zero_(selfRef)
allows:
  "*-unread index-wraps-* all-negative-* largest-as-* nan-* infinity-as-one tag-as-* cache-keeps-data":
    {says: what selfRef held is not read}
oracle: fill.zero(selfRef)
example:
  args:
    selfRef: {shape: [2, 2], dtype: FLOAT, data: [1, 2, 3, 4]}
  result: {selfRef: [0, 0, 0, 0]}
errata:
  selfRef: >-
    The header adds UINT32 and UINT64, and the page does not say how two FLOAT4 elements share a byte. Those
    dtypes are open.
earlier:
  "8.5":
    products: [950, a3, a2]
    params:  # The page has a list for a3 alone, and names no float of 8 bits.
      selfRef:
        unclear:
          "950": [FLOAT8_E5M2, FLOAT8_E4M3FN, HIFLOAT8, FLOAT4_E1M2, FLOAT4_E2M1]
          950 a3 a2: [UINT32, UINT64]
