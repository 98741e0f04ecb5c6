format: 1
op: aclnnQuantSparseFlashMla
extends: mla
page: ops-transformer/attention/quant_sparse_flash_mla/docs/aclnnQuantSparseFlashMla.md
header: aclnn_quant_sparse_flash_mla.h
products: [950]
params:
  q: {in: tensor, dtypes: [HIFLOAT8], rank: [3, 4], strided: true}
  oriKvOptional: {in: tensor, optional: true, like: q}
  cmpKvOptional: {in: tensor, optional: true, like: q}
  qDescaleOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true, shape: "[1]"}
  oriKvDescaleOptional: {in: tensor, optional: true, like: qDescaleOptional, shape: "[1]"}
  cmpKvDescaleOptional: {in: tensor, optional: true, like: qDescaleOptional, shape: "[1]"}
  oriSparseIndicesOptional: {in: tensor, optional: true, dtypes: [INT32], rank: [3, 4], strided: true}
  cmpSparseIndicesOptional: {in: tensor, optional: true, like: oriSparseIndicesOptional}
  oriBlockTableOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 2, strided: true}
  cmpBlockTableOptional: {in: tensor, optional: true, like: oriBlockTableOptional}
  cuSeqlensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true}
  cuSeqlensOriKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  cuSeqlensCmpKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedQOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]"}
  sequsedOriKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedCmpKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  cmpResidualKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, shape: "[batch]"}
  oriTopkLengthOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, rank: [2, 3]}
  cmpTopkLengthOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, rank: [2, 3]}
  sinksOptional: {in: tensor, optional: true, dtypes: [FLOAT], rank: 1, strided: true, shape: "[heads]"}
  metadataOptional:
    in: tensor
    optional: true
    dtypes: [INT32]
    rank: 1
    shape: "[1024]"
    output_of: >-
      aclnnQuantSparseFlashMlaMetadata(
        cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional, sequsedQOptional, sequsedOriKvOptional,
        sequsedCmpKvOptional, cmpResidualKvOptional, oriTopkLengthOptional, cmpTopkLengthOptional, heads, 1, 512,
        quantMode, batch, longest_query, longest[0], longest[1], slots[0], slots[1], cmpRatio, oriMaskMode,
        cmpMaskMode, oriWinLeft, oriWinRight, layoutQOptional, layoutKvOptional, true, present[1], made)
  quantMode: {in: int64, choices: [1]}
  softmaxScale: {in: double}
  cmpRatio: {in: int64}
  oriMaskMode: {in: int64, choices: [0, 3, 4]}
  cmpMaskMode: {in: int64, choices: [0, 3]}
  oriWinLeft: {in: int64}
  oriWinRight: {in: int64}
  layoutQOptional: {in: string, optional: true, choices: [BSND, TND]}
  layoutKvOptional: {in: string, optional: true, choices: [BSND, TND, PA_BBND]}
  topkValueMode: {in: int64, choices: [1]}
  returnSoftmaxLse: {in: bool}
  attnOutOut: {out: tensor, dtypes: [BF16], rank: [3, 4], shape: q.shape}
  softmaxLseOutOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 4]}
let:
  key_width: 512
  descales: "[qDescaleOptional, oriKvDescaleOptional, cmpKvDescaleOptional]"
  packing: 0
  limits: >-
    [[[mask, 3 if kind else 0, 0, kind] for mask in [4, 4, 3] for kind in range(3)] + [[0, 0, 0, kind] for kind in range(3)],
     [1, 2, 3, 5, 8, 17, 32, 64, 100, 128], [[128, 128, 1, 3, 16], [4, 4, 1, 7]], [], null, 'PA_BBND',
     [16, 1, 7, 48, 128, 128, 256], ['used-keys', 'residual-if-compressed']]
rules:
  window-only-in-band:
    holds: oriMaskMode == 4 or max(oriWinLeft, oriWinRight) < 0
    says: only mode 4 has a window
  original-indices-fit: null
  descales-given:
    holds: "[one is not null for one in descales] == [true, true, present[1]]"
    says: the query and each kind of keys that is given have a scale, and no other
  lone-keys-have-no-second-mask: {holds: "present[1] or cmpMaskMode == 0", says: without compressed keys cmpMaskMode is 0}
left_out:
  selected-original-keys:
    when: selects[0]
    says: indices of original keys, for which aclnnQuantSparseFlashMlaMetadata makes no split
untestable:
  "sequsedQOptional-*": no valid call has this tensor
  "oriSparseIndicesOptional-*": any such tensor puts a call in a mode that is left out
  "oriTopkLengthOptional-*": no valid call has this tensor
errors:
  161001: [q-null, attnOutOut-null]
  # The row speaks of inputs alone. Empty tensors are refused, with a status that the page does not name.
  161002:
    - "[qm]*-dtype"
    - "[qm]*-format"
    - "[cos][!o]*Optional-dtype"
    - "[cos][!o]*Optional-format"
    - "*-choice"
    - ratio-in-range
    - window-in-range
draw:
  qDescaleOptional: "[1]"
  oriKvDescaleOptional: "[1]"
  cmpKvDescaleOptional: "[1] if present[1] else null"
oracle: mla.forward(operands, softmaxLseOutOptional, returnSoftmaxLse, zeroes_lse=true)
kernel: mla_kernel.forward(operands, returnSoftmaxLse)
faults:
  mla-one-descale-for-both: specialised-path
example:
  args:
    q: {shape: [1, 64, 512], dtype: HIFLOAT8}
    oriKvOptional: {shape: [8, 128, 1, 512], dtype: HIFLOAT8}
    cmpKvOptional: {shape: [2, 128, 1, 512], dtype: HIFLOAT8}
    qDescaleOptional: {shape: [1], dtype: FLOAT}
    oriKvDescaleOptional: {shape: [1], dtype: FLOAT}
    cmpKvDescaleOptional: {shape: [1], dtype: FLOAT}
    oriSparseIndicesOptional: null
    cmpSparseIndicesOptional: {shape: [1, 1, 512], dtype: INT32}
    oriBlockTableOptional: {shape: [1, 8], dtype: INT32}
    cmpBlockTableOptional: {shape: [1, 2], dtype: INT32}
    cuSeqlensQOptional: {shape: [2], dtype: INT32}
    cuSeqlensOriKvOptional: null
    cuSeqlensCmpKvOptional: null
    sequsedQOptional: null
    sequsedOriKvOptional: {shape: [1], dtype: INT32}
    sequsedCmpKvOptional: {shape: [1], dtype: INT32}
    cmpResidualKvOptional: {shape: [1], dtype: INT32}
    oriTopkLengthOptional: null
    cmpTopkLengthOptional: null
    sinksOptional: {shape: [64], dtype: FLOAT}
    metadataOptional: {shape: [1024], dtype: INT32}
    quantMode: 1
    softmaxScale: 0.044194173824159216
    cmpRatio: 4
    oriMaskMode: 4
    cmpMaskMode: 3
    oriWinLeft: 127
    oriWinRight: 0
    layoutQOptional: TND
    layoutKvOptional: PA_BBND
    topkValueMode: 1
    returnSoftmaxLse: false
    attnOutOut: {shape: [1, 64, 512], dtype: BF16}
    softmaxLseOutOptional: {shape: [1, 64, 1], dtype: FLOAT}
  result: {}  # the page prints none
errata:
  metadataOptional.strided: The table allows a view, into which the operator that makes it cannot write.
  quantMode: Its row says per token, but the scales have one element and their rows say per tensor.
  metadataOptional: The example makes it with aclnnMixedQuantSparseFlashMlaMetadata, against the text.
  oriBlockTableOptional: The constraints ask for positive numbers, and the example starts at 0.
  precision: >-
    The page does not say in which dtype the weights reach the second product. They may be in HIFLOAT8, as its other
    operand is.
earlier:
  "9.1": {page: null}
