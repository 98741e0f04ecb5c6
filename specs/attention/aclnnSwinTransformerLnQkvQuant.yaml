format: 1
op: aclnnSwinTransformerLnQkvQuant
extends: aclnn
page: ops-transformer/ffn/swin_transformer_ln_qkv_quant/docs/aclnnSwinTransformerLnQkvQuant.md
header: aclnn_swin_transformer_ln_qkv_quant.h
products: [310p]
params:
  x: {in: tensor, dtypes: [FLOAT16], rank: 3, dims: [batch, tokens, _]}
  gamma: {in: tensor, dtypes: [FLOAT16], rank: 1, shape: "[hidden]"}
  beta: {in: tensor, like: gamma, shape: "[hidden]"}
  weight: {in: tensor, dtypes: [INT8], rank: 2, shape: "[3 * hidden, hidden]"}
  bias: {in: tensor, dtypes: [INT32], rank: 1, shape: "[3 * hidden]"}
  quantScale: {in: tensor, like: gamma, shape: "[hidden]"}
  quantOffset: {in: tensor, like: gamma, shape: "[hidden]"}
  dequantScale: {in: tensor, dtypes: [UINT64], rank: 1, shape: "[3 * hidden]"}
  headNum: {in: int64}
  seqLength: {in: int64, choices: [32, 64]}
  epsilon: {in: double}
  oriHeight: {in: int64}
  oriWeight: {in: int64}
  hWinSize: {in: int64}
  wWinSize: {in: int64}
  weightTranspose: {in: bool}
  queryOutputOut: {out: tensor, dtypes: [FLOAT16], shape: windows_shape}
  keyOutputOut: {out: tensor, like: queryOutputOut, shape: windows_shape}
  valueOutputOut: {out: tensor, like: queryOutputOut, shape: windows_shape}
let:
  hidden: x.shape[2]
  windows_shape: "[x.shape[0] * x.shape[1] // (hWinSize * wWinSize), headNum, hWinSize * wWinSize, seqLength]"
  call: >-
    [x, gamma, beta, epsilon, quantScale, quantOffset, weight, bias, dequantScale, headNum, [oriHeight, oriWeight],
    [hWinSize, wWinSize]]
rules:
  batch-in-range: {holds: "1 <= x.shape[0] <= 32", says: B lies between 1 and 32, witness: {images: 33, headNum: 1}}
  heads-fill-hidden: {holds: headNum * seqLength == hidden, says: H is headNum times seqLength}
  heads-in-range: {holds: 1 <= headNum <= 32, says: headNum lies between 1 and 32}
  hidden-at-most-1024: {holds: hidden <= 1024, says: H is at most 1024, witness: {headNum: 17, seqLength: 64, affordable: 1}}
  image-fills-tokens:
    holds: oriHeight > 0 < oriWeight and oriHeight * oriWeight == x.shape[1]
    says: S is oriHeight times oriWeight
  window-in-range:
    holds: 7 <= hWinSize <= 32 and 7 <= wWinSize <= 32
    says: each side of a window lies between 7 and 32
    witness: {hWinSize: "pick([6, 33])"}
  whole-windows: {holds: oriHeight % hWinSize == 0 and oriWeight % wWinSize == 0, says: the windows tile the image}
  transposed: {holds: weightTranspose, says: weight is transposed}
  epsilon-positive: {holds: not f32(epsilon) <= 0, says: "epsilon is positive, as a guard against dividing by 0 is"}
errors:
  161001:
    [x-null, gamma-null, beta-null, weight-null, bias-null, quantScale-null, quantOffset-null, dequantScale-null]
  161002: ["*-dtype", "*-format"]
dims:
  heads: headNum
draw:
  images: size(1, 32)
  headNum: between(1, 3) if chance(0.9) else between(1, 1024 // seqLength)
  width: headNum * seqLength
  hWinSize: pick([7, 7, 8, between(7, 32)])
  wWinSize: pick([7, 8, hWinSize, between(7, 32)])
  oriHeight: hWinSize * (ceil_div(size(1), hWinSize) + between(0, 1))
  oriWeight: wWinSize * (ceil_div(size(1), wWinSize) + between(0, 2))
  # A large weight must not bring a large x with it.
  affordable: pick([1] if width <= 64 or images * oriHeight * oriWeight * width <= 2 ** 18 else [])
  x: "[images * affordable, oriHeight * oriWeight, width]"
  weight: "[size(3 * hidden, 3 * hidden), size(hidden, hidden)]"
  epsilon: pick([1e-4, 1e-5, 1e-6])
  weightTranspose: "true"
data: swin_kernel.projection_data(call)
kernel: swin_kernel.projection(call)
faults:
  windows-of-consecutive-tokens: specialised-path
  scale-of-first-column: specialised-path
  bias-added-after-scale: dispatch
  offset-left-out: dispatch
  codes-truncated: precision
  codes-not-saturated: special-values
oracle: swin.projection(call)
example:
  args:
    x: {shape: [1, 49, 32], dtype: FLOAT16}
    gamma: {shape: [32], dtype: FLOAT16}
    beta: {shape: [32], dtype: FLOAT16}
    weight: {shape: [96, 32], dtype: INT8}
    bias: {shape: [96], dtype: INT32}
    quantScale: {shape: [32], dtype: FLOAT16}
    quantOffset: {shape: [32], dtype: FLOAT16}
    dequantScale: {shape: [96], dtype: UINT64}
    headNum: 1
    seqLength: 32
    epsilon: 0.0001
    oriHeight: 7
    oriWeight: 7
    hWinSize: 7
    wWinSize: 7
    weightTranspose: true
    queryOutputOut: {shape: [1, 1, 49, 32], dtype: FLOAT16}
    keyOutputOut: {shape: [1, 1, 49, 32], dtype: FLOAT16}
    valueOutputOut: {shape: [1, 1, 49, 32], dtype: FLOAT16}
  result: {}  # the page prints none, and its scales are subnormal
errata:
  weight: The table has (H, 3 * H). It must be transposed, and the example passes (3 * H, H).
  queryOutputOut: >-
    The page gives the outputs no shape, and does not spell out its transposes. They are those of a Swin transformer,
    which fit the example and SwinAttentionScoreQuant: windows in row-major order, heads, tokens, channels. The example
    has one window and one head, so an image may also have its heads before its windows.
  quantScale: >-
    The page has no formula for quantisation. The scale may multiply or divide, before the offset is added. As in the
    quantised products, the INT32 bias is added to the sum before a packed scale multiplies it.
earlier:
  "9.0": {params: {hWinSize: {called: WinSize}}}
  "8.5": {page: null}
