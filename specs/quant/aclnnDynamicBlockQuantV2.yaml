format: 1
op: aclnnDynamicBlockQuantV2
extends: quant_block
page: ops-nn/quant/dynamic_block_quant/docs/aclnnDynamicBlockQuantV2.md
header: aclnn_dynamic_block_quant_v2.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], strided: true}
  minScale: {in: double}
  roundModeOptional: {in: string, optional: true, choices: [rint, round]}
  dstType: {in: int64, choices: [2, 34, 35, 36]}
  rowBlockSize: {in: int64, choices: [1, 128, 256, 512]}
  colBlockSize: {in: int64, choices: [64, 128, 192, 256]}
  dstTypeMax: {in: double}
  yOut:
    out: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}
    rank: [2, 3]
    shape: x.shape
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: scale_shape}
let:
  row_sizes: "[1, 1, 128, 128, 256, 512]"
  most: dstTypeMax
rules:
  dst-type-max-listed:
    holds: dstTypeMax == 0 or (yOut.dtype == HIFLOAT8 and dstTypeMax in [15, 56, 224, 32768])
    says: dstTypeMax is 0, or for HIFLOAT8 one of 15, 56, 224 and 32,768
errors:
  161001: [x-null, yOut-null, scaleOut-null]
  161002: ["*-dtype", "*-format", "*-rank", yOut-shape, scaleOut-shape]
draw:
  dstTypeMax: pick([0, 15, 56, 224, 32768]) if dtype_of('yOut') == HIFLOAT8 else 0
independent: other_axes(x, -1 if rowBlockSize == 1 else [-2, -1])
oracle: quant.in_blocks(x, minScale, rounding, block, yOut.dtype, most)
kernel: quant_kernel.in_blocks(x, minScale, rounding, block, yOut.dtype, most)
faults:
  largest-code-ignored: dispatch
allows:
  largest-code-ignored: {says: dstTypeMax is 0, products: [a3, a2]}
example:
  args:
    x:  # the page writes the bits 1 to 8
      shape: [4, 2]
      dtype: FLOAT16
      data: [6.0e-8, 1.2e-7, 1.8e-7, 2.4e-7, 3.0e-7, 3.6e-7, 4.2e-7, 4.8e-7]
    minScale: 0
    roundModeOptional: rint
    dstType: 2
    rowBlockSize: 1
    colBlockSize: 128
    dstTypeMax: 0
    yOut: {shape: [4, 2], dtype: INT8}
    scaleOut: {shape: [4, 1], dtype: FLOAT}
  result: {}
errata:
  minScale: >-
    It is called the least scale, but the formula makes its reciprocal the greatest. The formula counts.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
  colBlockSize: A note gives a2 and a3 the size 1, which the table lacks, so that is open.
earlier:
  "9.1":
    params:
      yOut: {lacks: {950: [INT8]}, strided: true}
      x: {lacks: {950 a3 a2: [FLOAT]}}
      scaleOut: {strided: true}
  "9.0": {page: null}
