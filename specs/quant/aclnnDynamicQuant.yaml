format: 1
op: aclnnDynamicQuant
extends: quant_dynamic
page: ops-nn/quant/dynamic_quant/docs/aclnnDynamicQuant.md
header: aclnn_dynamic_quant.h
products: [950, a3, a2, 310p, 910]
params:
  x:
    in: tensor
    dtypes: [FLOAT16, BF16]
    except: {310p 910: [BF16]}
    rank: [2, 8]
    strided: true
  smoothScalesOptional: {in: tensor, optional: true, like: x, rank: 1, dtype: x.dtype, shape: "x.shape[-1:]"}
  yOut:
    out: tensor
    dtypes: [INT4, INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, INT32]
    except:
      a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
      310p 910: [INT4, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8, INT32]
    rank: [2, 8]
    strided: true
    shape: replaced(x.shape, -1, x.shape[-1] // 8) if yOut.dtype == INT32 else x.shape
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [1, 7], strided: true, shape: "x.shape[:-1]"}
let:
  tensors: "[x, smoothScalesOptional, yOut, scaleOut]"
errors:
  161001: ["*-null"]
  161002: ["*-dtype", "*-format", "*-rank", int4-in-pairs, int32-in-eights]
  561001: [executor-created]
independent: {x: "other_axes(x, -1)", yOut: "other_axes(yOut, -1)", scaleOut: axes_of(scaleOut)}
oracle: quant.by_row_maximum(x, smoothing, yOut.dtype)
kernel: quant_kernel.dynamic(x, smoothing, yOut.dtype)
example:
  args:
    x:
      shape: [4, 32]
      dtype: FLOAT16
      data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
             16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31,
             32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
             48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63,
             64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79,
             80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95,
             96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111,
             112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127]
    smoothScalesOptional:
      shape: [32]
      dtype: FLOAT16
      data: [1, 33, 65, 97, 129, 161, 193, 225, 257, 289, 321, 353, 385, 417, 449, 481,
             513, 545, 577, 609, 641, 673, 705, 737, 769, 801, 833, 865, 897, 929, 961, 993]
    yOut: {shape: [4, 32], dtype: INT8}
    scaleOut: {shape: [4], dtype: FLOAT}
  result: {}  # the page prints none, and it depends on whether the product smooths
errata:
  out: The error table names `out`, which is taken to mean both outputs.
  INT32: >-
    The page does not say what an INT32 holds. That of aclnnDynamicQuantV3 does: eight INT4, so that dtypeMax
    is 7. The first is taken to be in the lowest bits, as in an INT4 tensor.
  round: To an 8-bit float, round is taken to mean the nearest value of that dtype, and no whole number.
earlier:
  "8.5":
    products: [950, a2]
    params:
      yOut: {lacks: {a2: [INT32]}}
      scaleOut: {rank: [0, 7]}
