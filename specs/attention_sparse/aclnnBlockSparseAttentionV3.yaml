format: 1
op: aclnnBlockSparseAttentionV3
extends: block_sparse
page: ops-transformer/attention/block_sparse_attention/docs/aclnnBlockSparseAttentionV3.md
header: aclnn_block_sparse_attention_v3.h
products: ["950", a3, a2]
params:
  query:
    in: tensor
    dtypes: [FLOAT16, BF16, FLOAT8_E4M3FN, FLOAT4_E2M1]
    except: {a3 a2: [FLOAT8_E4M3FN, FLOAT4_E2M1]}
    rank: [3, 4]
  key: {in: tensor, like: query, dtype: query.dtype}
  value: {in: tensor, like: query, dtype: query.dtype, shape: key.shape}
  blockSparseMaskOptional: {in: tensor, optional: true, dtypes: [INT8], rank: 4, shape: mask_shape}
  attenMaskOptional: {in: tensor, optional: true, dtypes: [INT8], rank: 2}
  blockShapeOptional: {in: int_array, optional: true}
  actualSeqLengthsOptional: {in: int_array, optional: true}
  actualSeqLengthsKvOptional: {in: int_array, optional: true}
  blockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2}
  qDequantScaleOptional:
    in: tensor
    optional: true
    dtypes: [FLOAT, FLOAT8_E8M0]
    rank: [4, 5]
    shape: query_scale_shape
  kDequantScaleOptional: {in: tensor, optional: true, like: qDequantScaleOptional, shape: key_scale_shape}
  vDequantScaleOptional: {in: tensor, optional: true, like: qDequantScaleOptional, shape: key_scale_shape}
  pQuantScaleOptional: {in: tensor, optional: true, dtypes: [FLOAT]}  # reserved
  qInputLayout: {in: string, choices: [TND, BNSD, BSND]}
  kvInputLayout: {in: string, choices: [TND, BNSD, BSND]}
  numKeyValueHeads: {in: int64}
  maskType: {in: int64}
  scaleValue: {in: double}
  innerPrecise: {in: int64, choices: [0, 1, 4]}
  blockSize: {in: int64}
  preTokens: {in: int64}
  nextTokens: {in: int64}
  softmaxLseFlag: {in: int64, choices: [0, 1]}
  quantMode: {in: int64, choices: [0, 1, 2, 3]}
  dstTypeMax: {in: double}
  attentionOut: {out: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true, shape: query.shape}
  softmaxLseOptional:
    out: tensor
    optional: true
    dtypes: [FLOAT]
    rank: [3, 4]
    strided: true
    shape: replaced(query.shape, -1, 1)
let: {block_step: "128"}
rules:
  output-like-query:
    holds: attentionOut.dtype == query.dtype
    when: query.dtype in [FLOAT16, BF16]
    says: attentionOut has the dtype of query, unless that is quantised
  mode-fits-dtype:
    holds: (quantMode == 1) == is_float8 and quantMode not in [2, 3]
    says: quantMode is 0 for 16-bit inputs, and 1 for FLOAT8
  scales-are-float:
    holds: all(one is null or one.dtype == FLOAT for one in scales)
    products: ["950"]
    says: the scales of FLOAT8 inputs are FLOAT
  float8-block:
    holds: block in [[128, 256], [128, 512]]
    when: is_float8
    products: ["950"]
    says: with FLOAT8 inputs a block is that of the scales, 128 by 256 or 512
  no-weight-scale:
    holds: pQuantScaleOptional is null
    says: pQuantScaleOptional is null
    witness: {pQuantScaleOptional: "[1]"}
  no-range: {holds: dstTypeMax == 0, says: dstTypeMax is 0 outside the MXFP4 modes}
left_out:
  mxfp4:
    when: query.dtype == FLOAT4_E2M1
    products: ["950"]
    says: MXFP4 inputs, for which the page says neither how the weights are rounded nor from which maximum
draw:
  blockShapeOptional: >-
    [128, pick([256, 256, 512])] if lead.dtype == FLOAT8_E4M3FN
    else maybe([pick([1, 3, 16, 50, 64, 128, 128, 200]), pick([128, 128, 256, 384])])
  qDequantScaleOptional.dtype: FLOAT
  kDequantScaleOptional.dtype: FLOAT
  vDequantScaleOptional.dtype: FLOAT
  pQuantScaleOptional: "null"
  quantMode: 1 if lead.dtype == FLOAT8_E4M3FN else 0
  dstTypeMax: "0.0"
untestable: {pQuantScaleOptional-*: no valid call has this tensor to change}
errors:
  161001: [query-null, key-null, value-null]
  161002:
    [query-dtype, key-dtype, value-dtype, qInputLayout-choice, kvInputLayout-choice, block-is-positive,
     innerPrecise-choice]
kernel: block_sparse_kernel.forward(call, gives_lse)
oracle: block_sparse.forward(call, gives_lse)
example:
  args:
    query: {shape: [128, 1, 128], dtype: FLOAT16}
    key: {shape: [128, 1, 128], dtype: FLOAT16}
    value: {shape: [128, 1, 128], dtype: FLOAT16}
    blockSparseMaskOptional: {shape: [1, 1, 1, 1], dtype: INT8, data: [1]}
    attenMaskOptional: null
    blockShapeOptional: [128, 256]
    actualSeqLengthsOptional: [128]
    actualSeqLengthsKvOptional: [128]
    blockTableOptional: null
    qDequantScaleOptional: null
    kDequantScaleOptional: null
    vDequantScaleOptional: null
    pQuantScaleOptional: null
    qInputLayout: TND
    kvInputLayout: TND
    numKeyValueHeads: 1
    maskType: 0
    scaleValue: 0.08838834764831845
    innerPrecise: 4
    blockSize: 0
    preTokens: 2147483647
    nextTokens: 2147483647
    softmaxLseFlag: 0
    quantMode: 0
    dstTypeMax: 0
    attentionOut: {shape: [128, 1, 128], dtype: FLOAT16}
    softmaxLseOptional: null
  result: {}  # the page prints none, and its data is all ones, which tell nothing
errata:
  query.dtypes: The table names no product, and the constraints keep the quantised dtypes to 950.
  blockSparseMaskOptional: The page demands it, and also says that null means attention over all keys.
  numKeyValueHeads: >-
    The page does not say which heads share a key. Neighbours do, as is usual in grouped-query attention.
  innerPrecise: >-
    The constraints allow only 4, which the table allows only on 950. The table counts, or a2 and a3 would have
    no call.
  attentionOut: The table gives it the dtype of query, but lists no quantised one.
  blockShapeOptional: On 950 the table asks for a multiple of 16, and the constraints for one of 128.
earlier:
  "9.1": {page: null}
