format: 1
op: aclnnTransMatmulWeight
extends: aclnn
page: ops-math/conversion/trans_data/docs/aclnnTransMatmulWeight.md
header: aclnn_trans_matmul_weight.h
products: [950, a3, a2, 310p]
params:
  mmWeightRef:
    inout: tensor
    dtypes: [FLOAT16, BF16, INT8]
    except: {310p: [BF16]}
    rank: [2, 6]
    strided: true
    dims: [batch..., k, n]
let:
  weight: mmWeightRef
  width: 32 if weight.dtype == INT8 else 16
  is_sound: >-
    2 <= weight.rank <= 6 and weight.numel > 0 and weight.format == ND and weight.dtype in [FLOAT16, BF16, INT8]
left_out:
  padded:
    when: is_sound and (weight.shape[-2] % 16 > 0 or weight.shape[-1] % width > 0)
    says: >-
      matrices that do not fill their tiles, whose result outgrows the descriptor. The products that take such
      a weight judge this call through their own results
  views:
    when: is_sound and not weight.contiguous
    says: views, since the page does not say where in the storage their tiles go
rules:
  not-empty: {holds: weight.numel > 0, says: mmWeightRef is not empty}
errors:
  161001: ["*-null"]
  161002: ["*-rank", "*-format", "*-dtype", not-empty]
draw:
  sizes: shape(lead.rank)
  columns: 32 if lead.dtype == INT8 else 16
  tiles: "[between(1, 3) if lead.rank < 5 and max(sizes) < 41 else 1 for _ in range(2)]"
  mmWeightRef: "sizes[:-2] + [max(ceil_div(size, step), count) * step for size, step, count in zip(sizes[-2:], [16, columns], tiles)]"
independent: range(-6, -2)
kernel: tiles_kernel.in_place(mmWeightRef)
allows:
  "*-element tail-unwritten input-tail-unread row-one-past-256-bytes column-path":
    {says: matrices that do not fill their tiles are left out}
oracle: tiles.in_place(mmWeightRef)
faults:
  tiles-stored-by-rows: non-contiguous
  last-strip-not-moved: tail
  int8-strips-16-wide: dispatch
example:  # with generated data in place of the ones
  args:
    mmWeightRef: {shape: [32, 16], dtype: FLOAT16}
  result: {}
errata:
  mmWeightRef: >-
    The page says ND or a private format, as suits the device. Those of the products that take the result
    say FRACTAL_NZ, and give its tiles.
earlier:
  "8.5":
    params: {mmWeightRef: {unclear: {950 a3 a2: [BF16]}}}  # named in the summary, and not in the table
