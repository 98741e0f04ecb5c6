format: 1
op: aclnnMatmulCompressDequant
extends: aclnn
page: ops-nn/matmul/matmul_v2_compress_dequant/docs/aclnnMatmulCompressDequant.md
header: aclnn_matmul_compress_dequant.h
products: [310p]
params:
  x1: {in: tensor, dtypes: [INT8], rank: 2, dims: [m, k]}
  x2: {in: tensor, dtypes: [INT8], rank: 1}
  compressIndex: {in: tensor, dtypes: [INT8], rank: 1}
  bias: {in: tensor, dtypes: [INT32], unclear: {310p: [INT8]}, rank: [1, 2]}
  deqScale: {in: tensor, dtypes: [UINT64], rank: [1, 2]}
  offsetW: {in: tensor, optional: true, dtypes: [INT8]}
  offsetX: {in: int32, choices: [0]}
  compressInfo: {in: int_array, length: 5}
  out: {out: tensor, dtypes: [FLOAT16], rank: 2, dims: [_, n]}
let:
  width: out.shape[1]
rules:
  rows-fit: {holds: "1 <= x1.shape[0] <= 256", says: m is 1 to 256}
  depth-fits: {holds: "x1.shape[1] > 256 and x1.shape[1] % 64 == 0", says: k is a multiple of 64 above 256}
  columns-fit: {holds: width >= 128 and width % 64 == 0, says: n is a multiple of 64 from 128 on}
  out-shape: {holds: "out.shape[0] == x1.shape[0]", says: out has the rows of x1}
  bias-shape: {holds: "bias.shape in [[width], [1, width]]", says: bias has an element for each column}
  deqScale-shape:
    {holds: "deqScale.shape in [[width], [1, width], [1, 1]]", says: "deqScale has one element, or one for each column"}
  not-empty: {holds: x2.numel > 0 and compressIndex.numel > 0, says: neither x2 nor its index is empty}
  describes-the-weight:
    holds: "compressInfo == [8, 8, x1.shape[1], width, 1]"
    says: compressInfo has blocks of 8 by 8, then k and n, and the direction of the example
  no-offset: {holds: offsetW == null, says: offsetW is null, witness: {offsetW: "[1]"}}
errors:
  161001: [x1-null, x2-null, out-null]
  161002: [x1-dtype, x2-dtype, x1-format, x2-format]
untestable:
  offsetW-*: no valid call has an offsetW to change
draw:
  m: size(1, 256)
  k: 64 * ceil_div(size(320), 64)
  n: 64 * ceil_div(size(128), 64)
  x1: "[m, k]"
  x2: "[k * n // 2]"
  compressIndex: "[8 * ceil_div(k, 256) * ceil_div(n, 128)]"
  bias: pick([[n], [1, n]])
  deqScale: pick([[n], [1, n], [1, 1]])
  offsetW: "null"
  compressInfo: "[8, 8, k, n, 1]"
  out: "[m, n]"
undefined: x2 is in the private compression of the vendor's msModelSlim tool
unlaunched: bytes that the tool did not make may send the decompressor outside x2
example:  # the page takes the sizes from its command line
  args:
    x1: {shape: [16, 512], dtype: INT8}
    x2: {shape: [32768], dtype: INT8}
    compressIndex: {shape: [16], dtype: INT8}
    bias: {shape: [128], dtype: INT32}
    deqScale: {shape: [128], dtype: UINT64}
    offsetW: null
    offsetX: 0
    compressInfo: [8, 8, 512, 128, 1]
    out: {shape: [16, 128], dtype: FLOAT16}
  result: {}
errata:
  bias.dtypes: The table says INT8, and the example passes INT32.
  bias.rank: The table says 2, and lists the shape (n) too.
  deqScale.rank: The table says 2, and the example passes (n).
  compressInfo: Its row has n before k, and the example k before n.
earlier:
  "9.0":  # it states no limits on the sizes; those of later pages are kept, as open rules
    page: ops-math/conversion/matmul_v2_compress_dequant/docs/aclnnMatmulCompressDequant.md
    params: {bias: {optional: true}}
    rules: {bias-shape: {when: bias != null}}
