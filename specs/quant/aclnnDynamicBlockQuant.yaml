format: 1
op: aclnnDynamicBlockQuant
extends: quant_block
page: ops-nn/quant/dynamic_block_quant/docs/aclnnDynamicBlockQuant.md
header: aclnn_dynamic_block_quant.h
products: [950, a3, a2]
deterministic: true
params:
  x: {in: tensor, dtypes: [FLOAT16, BF16, FLOAT], rank: [2, 3], strided: true}
  minScale: {in: double}
  roundModeOptional: {in: string, optional: true, choices: [rint, round]}
  dstType: {in: int64, choices: [2, 34, 35, 36]}
  rowBlockSize: {in: int64, choices: [1, 64, 128, 256, 512]}
  colBlockSize: {in: int64, choices: [64, 128, 192, 256]}
  yOut:
    out: tensor
    dtypes: [INT8, FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT8_E5M2, HIFLOAT8]}
    rank: [2, 3]
    shape: x.shape
  scaleOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: scale_shape}
let:
  row_sizes: "[1, 1, 64, 128, 128, 256, 512]"
errors:
  161001: [x-null, yOut-null, scaleOut-null]
  161002: ["*-dtype", "*-format"]
independent: other_axes(x, -1 if rowBlockSize == 1 else [-2, -1])
oracle: quant.in_blocks(x, minScale, rounding, block, yOut.dtype, most)
kernel: quant_kernel.in_blocks(x, minScale, rounding, block, yOut.dtype, most)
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
    yOut: {shape: [4, 2], dtype: INT8}
    scaleOut: {shape: [4, 1], dtype: FLOAT}
  result: {}
errata:
  minScale: >-
    It is called the least scale, but the formula makes its reciprocal the greatest. The formula counts.
  saturation: The page is silent on a quotient past the largest code, which is taken to saturate.
earlier:
  "9.1":
    params:
      rowBlockSize: {choices: [1, 128, 256, 512]}
      yOut: {lacks: {950: [INT8]}, strided: true}
      x: {lacks: {950 a3 a2: [FLOAT]}}
      scaleOut: {strided: true}
    let: {row_sizes: '[1, 1, 128, 128, 256, 512]'}
  "9.0":
    rules:
      only-matrices: {holds: x.rank == 2, products: [950], says: x has 2 axes}
  "8.5":
    errors: {161002: ["*-rank", yOut-shape, scaleOut-shape, only-matrices]}
