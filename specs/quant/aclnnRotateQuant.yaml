format: 1
op: aclnnRotateQuant
extends: aclnn
page: ops-nn/matmul/rotate_quant/docs/aclnnRotateQuant.md
header: aclnn_rotate_quant.h
products: [950, a3, a2]
params:
  x: {in: tensor, dtypes: [BF16, FLOAT16], rank: [1, 7], strided: true, dims: [rows..., n]}
  rotation: {in: tensor, like: x, rank: [2, 3], dtype: x.dtype}
  alpha: {in: tensor, optional: true, dtypes: [BF16], rank: 1, shape: "[1]"}
  axis: {in: int64}
  roundMode: {in: string, optional: true, choices: [rint, round, floor]}
  scaleAlg: {in: int64, choices: [0, 1, 2]}
  dstTypeMax: {in: double}
  trans: {in: bool}
  yOut:
    out: tensor
    dtypes: [FLOAT4_E2M1, FLOAT8_E4M3FN, FLOAT8_E5M2, INT8, INT32]
    except: {950: [INT8, INT32], a3 a2: [FLOAT4_E2M1, FLOAT8_E4M3FN, FLOAT8_E5M2]}
    rank: [1, 7]
    strided: true
    shape: "replaced(x.shape, -1, n // 8) if yOut.dtype == INT32 else x.shape"
  scaleOut:
    out: tensor
    dtypes: [FLOAT8_E8M0, FLOAT]
    except: {950: [FLOAT], a3 a2: [FLOAT8_E8M0]}
    rank: [1, 8]
    strided: true
    shape: "x.shape[:-1] + ([ceil_div(n, 64), 2] if is_mx else [])"
let:
  is_mx: product == '950'
  n: x.shape[-1]
  k: rotation.shape[-1]
  rounding: roundMode or 'rint'
  algorithms: "[0] if not is_mx else [0, 2] if yOut.dtype == FLOAT4_E2M1 else [0, 1]"
  modes: "['rint'] if is_mx and yOut.dtype != FLOAT4_E2M1 else ['rint', 'round', 'floor']"
  rows_apart: other_axes(x, -1)
rules:
  not-empty: {holds: x.numel > 0, says: x is not empty}
  rotation-fits:
    holds: "rotation.shape == [k, k] or (is_mx and rotation.shape == [n // k, k, k])"
    says: "rotation is a square matrix, or on 950 one for each stretch of a row"
  whole-stretches: {holds: n % k == 0, says: the last axis of x is a multiple of that of rotation}
  side-supported:
    holds: "k in [32, 64, 128] if is_mx else 16 <= k <= 1024"
    says: "the side of rotation is 32, 64 or 128 on 950, and elsewhere from 16 to 1,024"
    witness: {x: "[2, 256]", rotation: "[8, 8]"}
  x-is-a-matrix:
    holds: x.rank == 2
    products: [a3, a2]
    says: x has two axes
    witness: {x: "[2, 2, 128]", rotation: "[16, 16]"}
  row-in-range:
    holds: 128 <= n <= 16000 and n % 8 == 0
    products: [a3, a2]
    says: "the last axis of x is a multiple of 8 from 128 to 16,000"
    witness: {x: "[2, pick([120, 140, 16040])]", rotation: "[20, 20]"}
  no-alpha: {holds: alpha is null, products: [a3, a2], says: alpha is null, witness: {alpha: "[1]"}}
  axis-is-last: {holds: "axis in [-1, x.rank - 1]", says: axis is the last}
  mode-suits-dtype: {holds: rounding in modes, products: [950], says: FLOAT8 is rounded only by rint}
  algorithm-suits-dtype: {holds: scaleAlg in algorithms, says: the page has this scaleAlg for yOut}
  dst-type-max-in-range:
    holds: 6 <= dstTypeMax <= 12 if scaleAlg == 2 else dstTypeMax == 0
    says: "dstTypeMax is from 6 to 12 with scaleAlg 2, and otherwise 0"
  not-transposed: {holds: not trans, says: trans is false}
errors:
  161002: ["*-dtype", rotation-same-dtype, "*-rank", "*-shape", "*-choice", not-empty, rotation-fits,
    whole-stretches, side-supported, x-is-a-matrix, row-in-range, no-alpha, axis-is-last, mode-suits-dtype,
    algorithm-suits-dtype, dst-type-max-in-range, not-transposed]
dims:
  k: k
draw:
  side: >-
    pick([32, 64, 128]) if is_mx else pick([16, 16, 32, 64, 64, 128, 128, 24, 20, 17, 256, 1024 if chance(0.2)
    else 48])
  step: side * (1 if side % 8 == 0 else 2 if side % 4 == 0 else 8)
  sizes: shape(lead.rank) if is_mx else [size(1), size(128, 16000)]
  columns: (ceil_div(sizes[-1], step) + pick([0, 1, 2]) * (sizes[-1] < 40)) * step
  x: replaced(sizes, -1, columns - step * (columns > 16000 and not is_mx))
  rotation: "[n // side, side, side] if is_mx and n <= 4096 and chance(0.4) else [side, side]"
  alpha: "[1] if is_mx and chance(0.5) else null"
  axis: pick([-1, x.rank - 1])
  roundMode: maybe(pick(modes))
  scaleAlg: pick(algorithms)
  dstTypeMax: pick([6, 7, 7.25, 12]) if scaleAlg == 2 else 0
  trans: "false"
  yOut: replaced(x.shape, -1, n // 8) if dtype_of('yOut') == INT32 else x.shape
data: rotate_quant.data(x, rotation, alpha)
independent: {x: rows_apart, yOut: rows_apart, scaleOut: "[one + (-1 if is_mx else 1) for one in rows_apart]"}
oracle: rotate_quant.quantised(x, rotation, alpha, rounding, scaleAlg, f32(dstTypeMax), yOut.dtype)
kernel: quant_kernel.rotated(x, rotation, alpha, rounding, scaleAlg, f32(dstTypeMax), yOut.dtype)
faults:
  rotation-transposed: dispatch
  codes-truncated: precision
  codes-truncated-in-tail: tail
  codes-ignore-round-mode: dispatch
  codes-nibbles-swapped: dispatch
  maximum-without-abs: special-values
  last-block-takes-previous-scale: stale-state
  scales-stored-a-place-late: tail
  maximum-of-last-tile: buffer-budget
  scale-for-one-more-code: precision
  rotation-of-first-stretch: stale-state
  any-alpha-limits: dispatch
  limit-of-whole-row: dispatch
  largest-code-ignored: dispatch
  mx-exponent-one-high: precision
  mx-algorithm-ignored: dispatch
allows:
  "nan-* infinity-as-one": {says: the page has no scale for what is not finite}
  "maximum-of-last-tile scale-for-one-more-code": {says: it has only MX, products: [950]}
  "mx-* rotation-of-first-stretch any-alpha-limits limit-of-whole-row largest-code-ignored":
    says: "it has no MX, no alpha and one matrix"
    products: [a3, a2]
example:
  args:  # without the page's data, which is random
    x: {shape: [1024, 256], dtype: BF16}
    rotation: {shape: [64, 64], dtype: BF16}
    alpha: null
    axis: -1
    roundMode: rint
    scaleAlg: 0
    dstTypeMax: 0
    trans: false
    yOut: {shape: [1024, 256], dtype: INT8}
    scaleOut: {shape: [1024], dtype: FLOAT}
  result: {}
errata:
  yOut.dtypes: The row has those of all products, and the constraints share them out.
  scaleOut.dtypes: The row has those of all products, and the constraints share them out.
  rotation: The formula has one matrix. With three axes, each stretch of a row is taken to have its own.
  yOut: The formula of a2 and a3 ends in a quotient, which is taken to be rounded by roundMode.
  INT32: An INT32 is taken to hold eight INT4, the first in its lowest bits.
  scaleOut: The page gives its padding no value, so that has no content.
earlier:
  "9.0": {page: null}
