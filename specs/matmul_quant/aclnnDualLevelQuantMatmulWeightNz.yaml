format: 1
op: aclnnDualLevelQuantMatmulWeightNz
extends: aclnn
page: ops-nn/matmul/dual_level_quant_batch_matmul/docs/aclnnDualLevelQuantMatmulWeightNz.md
header: aclnn_dual_level_quant_matmul_nz.h
products: [950]
params:
  x1: {in: tensor, dtypes: [FLOAT4_E2M1], rank: 2, dims: [m, k]}
  x2:
    in: tensor
    dtypes: [FLOAT4_E2M1]
    formats: [FRACTAL_NZ]
    unclear: {"950": [INT8]}
    rank: 2
    dims: [n, _]
    storage: tiled_shape(x2)
    made_by:
      - calls:
          - aclnnNpuFormatCastCalculateSizeAndFormat(source, format, dtype, &storage, &format)
          - aclnnNpuFormatCast(source, made)
  x1Level0Scale: {in: tensor, dtypes: [FLOAT], rank: 2}
  x2Level0Scale: {in: tensor, like: x1Level0Scale}
  x1Level1Scale: {in: tensor, dtypes: [FLOAT8_E8M0], rank: 3}
  x2Level1Scale: {in: tensor, like: x1Level1Scale}
  optionalBias: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, shape: "x2.shape[:1]"}
  transposeX1: {in: bool}
  transposeX2: {in: bool}
  level0GroupSize: {in: int64, choices: [512]}
  level1GroupSize: {in: int64, choices: [32]}
  out: {out: tensor, dtypes: [FLOAT16, BF16], rank: 2, strided: true}
let:
  coarse: "[x1Level0Scale, x2Level0Scale]"
  fine: "[x1Level1Scale, x2Level1Scale]"
  depth: x1.shape[1]
  is_plain: transposeX2 and not transposeX1
rules:
  only-x2-transposed: {holds: is_plain, says: "transposeX1 is false, and transposeX2 is true"}
  not-empty: {holds: "all(t.numel > 0 for t in [x1, x2] + coarse + fine)", says: no operand or scale is empty}
  same-depth: {holds: "x2.shape[1] == depth", when: is_plain, says: x1 and x2 agree on k}
  whole-groups: {holds: depth % 512 == 0, says: "k is a multiple of 512, as in the example", witness: {k: 576}}
  scale-shapes:
    holds: >-
      member_shapes(coarse + fine) == [[x1.shape[0], depth // 512], [depth // 512, x2.shape[0]],
                                       [x1.shape[0], depth // 64, 2], [x2.shape[0], depth // 64, 2]]
    when: is_plain and depth % 512 == 0
    says: each line has a scale for every 512 along k, and a pair for every 64
  out-shape: {holds: "out.shape == [x1.shape[0], x2.shape[0]]", when: is_plain, says: "out is (m, n)"}
  tiles-no-single-line: {holds: "x2.shape[0] != 1", says: "n is not 1, as the other products of FRACTAL_NZ weights ask"}
errors:
  161002: ["x*-dtype", "x*-format", "x*-rank", out-dtype, out-format, out-rank, not-empty, same-depth, scale-shapes, out-shape,
           "level*-choice"]
draw:
  m: size()
  k: 512 * ceil_div(size(512), 512) * pick([1, 1, 2])
  n: size(2)
  x1: "[m, k]"
  x2: "[n, k]"
  x1Level0Scale: "[m, k // 512]"
  x2Level0Scale: "[k // 512, n]"
  x1Level1Scale: "[m, k // 64, 2]"
  x2Level1Scale: "[n, k // 64, 2]"
  optionalBias: maybe([n])
  out: "[m, n]"
  transposeX1: false
  transposeX2: true
data: quant_matmul_fused.two_level_data(x1, x2, coarse, fine)
independent:
  - {x1: 0, x1Level0Scale: 0, x1Level1Scale: 0, out: 0}
  - {x2: 0, x2Level0Scale: 1, x2Level1Scale: 0, optionalBias: 0, out: 1}
kernel: quant_matmul_fused_kernel.in_two_levels(x1, x2, coarse, fine, optionalBias)
oracle: quant_matmul_fused.in_two_levels(x1, x2, coarse, fine, optionalBias)
faults:
  row-scales-restart: tail
  column-scales-restart: tail
  last-row-scale-from-neighbour: tail
  last-column-scale-from-neighbour: tail
  group-scales-swapped: specialised-path
  group-scales-restart: buffer-budget
  coarse-scales-of-first-group: tail
example:  # with fewer rows and columns, and generated data
  args:
    x1: {shape: [4, 1024], dtype: FLOAT4_E2M1}
    x2: {shape: [16, 1024], dtype: FLOAT4_E2M1, format: FRACTAL_NZ}
    x1Level0Scale: {shape: [4, 2], dtype: FLOAT}
    x2Level0Scale: {shape: [2, 16], dtype: FLOAT}
    x1Level1Scale: {shape: [4, 16, 2], dtype: FLOAT8_E8M0}
    x2Level1Scale: {shape: [16, 16, 2], dtype: FLOAT8_E8M0}
    optionalBias: {shape: [16], dtype: FLOAT}
    transposeX1: false
    transposeX2: true
    level0GroupSize: 512
    level1GroupSize: 32
    out: {shape: [4, 16], dtype: FLOAT16}
  result: {}
errata:
  x2.rank: The four axes that the table gives are those of the storage.
  x2.strided: The page does not say which views of tiles it means.
  x2.dtypes: The example passes INT8.
  shapes: Only the example gives them.
earlier:
  "8.5": {page: null}
