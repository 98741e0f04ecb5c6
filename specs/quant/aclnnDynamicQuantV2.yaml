format: 1
op: aclnnDynamicQuantV2
extends: quant_dynamic
page: ops-nn/quant/dynamic_quant_v2/docs/aclnnDynamicQuantV2.md
header: aclnn_dynamic_quant_v2.h
products: [950, a3, a2, 310p, 910]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16], except: {310p 910: [BF16]}, rank: [2, 8], strided: true}
  smoothScalesOptional:
    in: tensor
    optional: true
    like: x
    rank: [1, 2]
    dtype: x.dtype
    shape: >-
      [x.shape[smoothed_axis]] if groupIndexOptional is null else [groupIndexOptional.numel, x.shape[-1]]
  groupIndexOptional:
    in: tensor
    optional: true
    dtypes: [INT32, FLOAT16, BF16]
    unclear: {950 a3 a2 310p 910: [FLOAT16, BF16]}
    rank: 1
    strided: true
  dstType: {in: int64}
  yOut:
    out: tensor
    dtypes: [INT4, INT8, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except:
      a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
      310p 910: [INT4, INT32, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    rank: [2, 8]
    shape: replaced(x.shape, -1, x.shape[-1] // 8) if yOut.dtype == INT32 else x.shape
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], shape: scale_shape}
  offsetOut: {out: tensor, optional: true, like: scaleOut, shape: scale_shape}
rules:
  int4-contiguous: null
  only-symmetric:
    holds: offsetOut is null
    products: [310p, 910]
    says: offsetOut is null
    witness: {offsetOut: scale_shape}
errors:
  161001: [x-null, yOut-null]
  161002: [x-dtype, smoothScalesOptional-dtype, yOut-dtype, scaleOut-dtype, offsetOut-dtype, "*-format",
           "*-rank-min", smoothScalesOptional-rank-max, groupIndexOptional-rank-max, int4-in-pairs,
           int32-in-eights]
  561001: [executor-created]
draw:
  asymmetric: smooths and chance(0.5)
independent:
  x: other_axes(x, -1) if groupIndexOptional is null else []
  yOut: other_axes(yOut, -1) if groupIndexOptional is null else []
  "*": axes_of(scaleOut) if groupIndexOptional is null else []
  smoothScalesOptional: "[]"
oracle: quant.dynamic(x, smoothing, yOut.dtype, groups, offsetOut is null)
kernel: quant_kernel.dynamic(x, smoothing, yOut.dtype, groups, offsetOut is null)
example:
  args:  # without the page's data, which has two group ends for four experts
    x: {shape: [4, 32], dtype: FLOAT16}
    smoothScalesOptional: {shape: [4, 32], dtype: FLOAT16}
    groupIndexOptional: {shape: [4], dtype: INT32}
    dstType: 2
    yOut: {shape: [4, 32], dtype: INT8}
    scaleOut: {shape: [4], dtype: FLOAT}
    offsetOut: {shape: [4], dtype: FLOAT}
  result: {}
errata:
  groupIndexOptional.dtypes: The table repeats the floats of the row above. The example passes INT32.
  groupIndexOptional: >-
    The page does not say what it holds. That of aclnnDynamicQuantV3 does, each expert's last row.
  smoothScalesOptional.dtypes: On 310p and 910 it has the dtype of x, which is not BF16.
  smoothScalesOptional.rank: The table says 2, but its note gives one axis where there are no groups.
  offsetOut: The page does not say what chooses symmetry. It is taken to be a null offsetOut, as in V3.
  dstType: The page gives no number for the 8-bit floats, which are taken to have their aclDataType.
  INT32: An INT32 is taken to hold eight INT4, as in V3, the first in its lowest bits.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
earlier:
  "9.0":
    rules:
      formula-has-dtype:
        holds: yOut.dtype == INT8 or (offsetOut is not null and yOut.dtype in [INT4, INT32])
        products: [950, a3, a2]
        says: yOut is INT8, or else asymmetric INT4, since the formulas have numbers for no other
  "8.5":
    products: [950, a2]
    params: {yOut: {lacks: {950: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, INT32], a2: [INT32]}}}
