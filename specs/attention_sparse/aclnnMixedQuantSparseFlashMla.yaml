format: 1
op: aclnnMixedQuantSparseFlashMla
extends: mla
page: ops-transformer/attention/mixed_quant_sparse_flash_mla/docs/aclnnMixedQuantSparseFlashMla.md
header: aclnn_mixed_quant_sparse_flash_mla.h
products: [950]
params:
  q: {in: tensor, dtypes: [BF16], rank: [3, 4], strided: true}
  oriKvOptional: {in: tensor, optional: true, like: q, dtypes: [FLOAT8_E4M3FN]}
  cmpKvOptional: {in: tensor, optional: true, like: q, dtypes: [FLOAT8_E4M3FN]}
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
      aclnnMixedQuantSparseFlashMlaMetadata(
        cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional, sequsedQOptional, sequsedOriKvOptional,
        sequsedCmpKvOptional, cmpResidualKvOptional, oriTopkLengthOptional, cmpTopkLengthOptional, heads, 1, 512,
        quantMode, batch, longest_query, longest[0], longest[1], slots[0], slots[1], ropeHeadDim, cmpRatio, oriMaskMode,
        cmpMaskMode, oriWinLeft, oriWinRight, layoutQOptional, layoutKvOptional, true, present[1], made)
  quantMode: {in: int64, choices: [1, 2]}
  ropeHeadDim: {in: int64, choices: [64]}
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
  key_width: 608 if quantMode == 1 else 584
  descales: "[null] * 3"
  packing: quantMode
  limits: >-
    [[[mask, 3, 0, kind] for mask in [4, 4, 3] for kind in range(3)] + [[0, 0, 0, 1], [0, 0, 0, 2], [0, 0, 1, 0], [0, 0, 1, 2]],
     [2, 4, 8, 16, 32, 64, 128], [[128, 128, 1, 3, 16], [4, 4, 1, 7]], [], null, 'PA_BBND',
     [16, 1, 7, 48, 128, 128, 256], ['used-keys'] + (['paged-only'] if quantMode == 2 else [])]
rules:
  window-only-in-band:
    holds: oriMaskMode == 4 or max(oriWinLeft, oriWinRight) < 0
    says: only mode 4 has a window
  selected-keys-have-no-mask:
    holds: masks == [0, 0] and selects[1] == present[1]
    when: selects[0]
    says: beside selected original keys both masks are 0, and any compressed keys are selected too
  head-count-is-listed:
    holds: heads in [2, 4, 8, 16, 32, 64, 128]
    says: N1 is a power of two from 2 on, as two places say against a third
  compressed-length-fits:
    witness: {quantMode: 1, cmpRatio: 127, sequsedCmpKvOptional: "null", cmpResidualKvOptional: "[batch]"}
  second-mode-is-paged: {holds: quantMode != 2 or is_paged, says: quantMode 2 has paged keys}
  masks-agree: {holds: oriMaskMode == 0 or cmpMaskMode == 3, says: beside an oriMaskMode of 3 or 4 cmpMaskMode is 3}
  lone-keys-have-a-mask:
    holds: oriMaskMode != 0 or present[1] or selects[0]
    says: original keys alone have a mask, as one row says against another
untestable:
  "sequsedQOptional-*": no valid call has this tensor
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
  quantMode: pick([1, 2])
oracle: mla.forward(operands, softmaxLseOutOptional, returnSoftmaxLse, zeroes_lse=true)
kernel: mla_kernel.forward(operands, returnSoftmaxLse)
faults:
  scores-in-16-bits: precision
  mla-rope-first: specialised-path
  mla-groups-of-128: specialised-path
example:
  args:
    q: {shape: [1, 64, 512], dtype: BF16}
    oriKvOptional: {shape: [8, 128, 1, 608], dtype: FLOAT8_E4M3FN}
    cmpKvOptional: {shape: [2, 128, 1, 608], dtype: FLOAT8_E4M3FN}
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
    ropeHeadDim: 64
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
  quantMode: >-
    For mode 2 the page lists the parts of a key as one row. On the page of the metadata, a block has the codes and
    the rope of all its keys first, and then all their scales. Either passes, on bytes that are ordinary in both.
  q: The page does not order a query's parts. As on the page of aclnnSparseFlashMla, the rope is last.
  oriBlockTableOptional: The constraints ask for positive numbers, and the example starts at 0.
earlier:
  "9.1": {page: null}
