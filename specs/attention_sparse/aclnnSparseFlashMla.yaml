format: 1
op: aclnnSparseFlashMla
extends: mla
page: ops-transformer/attention/sparse_flash_mla/docs/aclnnSparseFlashMla.md
header: aclnn_sparse_flash_mla.h
products: [950, a3, a2]
params:
  q: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4], strided: true}
  oriKvOptional: {in: tensor, optional: true, like: q, dtype: q.dtype}
  cmpKvOptional: {in: tensor, optional: true, like: q, dtype: q.dtype}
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
      aclnnSparseFlashMlaMetadata(
        cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional, sequsedQOptional, sequsedOriKvOptional,
        sequsedCmpKvOptional, cmpResidualKvOptional, oriTopkLengthOptional, cmpTopkLengthOptional, heads, 1, 512,
        batch, longest_query, longest[0], longest[1], slots[0], slots[1], cmpRatio, oriMaskMode,
        cmpMaskMode, oriWinLeft, oriWinRight, layoutQOptional, layoutKvOptional, true, present[1], made)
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
  attnOutOut: {out: tensor, dtypes: [FLOAT16, BF16], dtype: q.dtype, rank: [3, 4], shape: q.shape}
  softmaxLseOutOptional: {out: tensor, optional: true, dtypes: [FLOAT], rank: [1, 4]}
let:
  key_width: 512
  descales: "[null] * 3"
  packing: 0
  is_950: product == '950'
  limits: >-
    [[[mask, 3, 0, kind] for mask in [4, 4, 3] for kind in range(3)] + [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]],
     [2, 4, 8, 16, 32, 64, 128], [[128, 128, 1, 3, 16], [4, 4, 1, 7]], [512, 1024], null, 'PA_BBND',
     [16, 1, 7, 48, 128, 128, 256], ['used-keys', 'window-beside-indices']]
    if is_950 else
    [[[4, 3, 0, 0], [4, 3, 0, 1], [4, 3, 0, 2], [0, 3, 1, 0]], [1, 2, 4, 8, 16, 32, 64, 128], [[128], [4]],
     [512, 1024], [127, 0], 'PA_BBND', [16, 16, 48, 128, 128, 256], ['used-keys']]
  is_sparse_window: selects[0] and not present[1]
rules:
  head-count-is-a-power:
    holds: heads in [1, 2, 4, 8, 16, 32, 64, 128]
    products: [a3, a2]
    says: N1 is a power of two
  masks-of-scene:
    holds: oriMaskMode == (0 if is_sparse_window else 4) and cmpMaskMode == 3
    products: [a3, a2]
    says: oriMaskMode is 4, or 0 where original keys are selected, and cmpMaskMode is 3
  window-of-scene:
    holds: min(oriWinLeft, oriWinRight) >= 0 if is_sparse_window else [oriWinLeft, oriWinRight] == [127, 0]
    products: [a3, a2]
    says: the window is (127, 0), or where original keys are selected any that is not negative
  ratio-of-scene:
    holds: cmpRatio == (1 if not present[1] else 4 if selects[1] else 128)
    products: [a3, a2]
    says: cmpRatio is 1 in SWA, 4 in CSA and 128 in HCA
  head-count-is-listed:
    holds: heads in [2, 4, 8, 16, 32, 64, 128]
    products: [950]
    says: N1 is a power of two from 2 on, although the error table refuses no other up to 128
  slots-are-listed:
    holds: slots[1] in [0, 512, 1024]
    products: [a3, a2]
    says: K2 is 512 or 1024
  slots-are-usual:
    holds: slots[1] in [0, 512, 1024]
    products: [950]
    says: K2 is 512 or 1024, for which alone the page of the metadata has a split
  block-size-is-aligned:
    holds: all(one % 16 == 0 for one in block_sizes)
    products: [a3, a2]
    says: the block size is a multiple of 16
  selected-keys-stand-alone:
    holds: not present[1] and oriMaskMode == 0 and min(oriWinLeft, oriWinRight) >= 0
    when: selects[0]
    says: selected original keys have no compressed ones beside them, no mask, and a window that is not negative
  no-compressed-counts:
    holds: not has_counts[1]
    says: cmpTopkLengthOptional is null or empty
    witness: {cmpTopkLengthOptional: "token_axes + [1]"}
untestable:
  "sequsedQOptional-*": no valid call has this tensor
  "cmpTopkLengthOptional-*": no valid call has this tensor
errors:
  161001: [q-null, attnOutOut-null]
  161002:
    - q-dtype
    - q-format
    - "[cos][!o]*Optional-dtype"
    - "[cos][!o]*Optional-format"
    - metadataOptional-dtype
    - metadataOptional-format
    - metadataOptional-rank
    - metadataOptional-shape
    - head-count
    - head-count-is-a-power
    - one-key-head
    - head-size
    - "*-choice"
    - masks-of-scene
    - window-of-scene
    - ratio-of-scene
    - ratio-in-range
    - window-in-range
    - layouts-agree
    - compressed-indices-fit
    - slots-are-listed
    - no-compressed-counts
    - sinksOptional-shape
    - ends-given
    - paged-lengths-given
    - lengths-fit
oracle: mla.forward(operands, softmaxLseOutOptional, returnSoftmaxLse)
kernel: mla_kernel.forward(operands, returnSoftmaxLse)
faults:
  scores-in-16-bits: precision
errata:
  metadataOptional.strided: The table allows a view, into which the operator that makes it cannot write.
  cmpSparseIndicesOptional: >-
    The page does not say what fills the line of a query that sees fewer than K2 keys. Here it is -1, as for the
    original keys and on the pages of the quantised operators.
  example: Its query has 17 million elements, and the page prints no result.
earlier:
  "9.1":
    products: [a3, a2]
    signature:
      [q, oriKvOptional, cmpKvOptional, oriSparseIndicesOptional, cmpSparseIndicesOptional, oriBlockTableOptional,
       cmpBlockTableOptional, cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional, sequsedQOptional,
       sequsedOriKvOptional, sequsedCmpKvOptional, cmpResidualKvOptional, oriTopkLengthOptional,
       cmpTopkLengthOptional, sinksOptional, metadataOptional, softmaxScale, cmpRatio, oriMaskMode, cmpMaskMode,
       oriWinLeft, oriWinRight, layoutQOptional, layoutKvOptional, topkValueMode, oriKvStride, cmpKvStride,
       returnSoftmaxLse, attnOutOut, softmaxLseOutOptional]
    params:
      oriKvOptional: {called: oriKv}
      cmpKvOptional: {called: cmpKv}
      oriSparseIndicesOptional: {called: oriSparseIndices}
      cmpSparseIndicesOptional: {called: cmpSparseIndices}
      oriBlockTableOptional: {called: oriBlockTable}
      cmpBlockTableOptional: {called: cmpBlockTable}
      cuSeqlensQOptional: {called: cuSeqLensQ}
      cuSeqlensOriKvOptional: {called: cuSeqLensOriKv}
      cuSeqlensCmpKvOptional: {called: cuSeqLensCmpKv}
      sequsedQOptional: {called: seqUsedQ}
      sequsedOriKvOptional: {called: seqUsedOriKv}
      sequsedCmpKvOptional: {called: seqUsedCmpKv}
      cmpResidualKvOptional: {called: cmpResidualKv}
      oriTopkLengthOptional: {called: oriTopkLength}
      cmpTopkLengthOptional: {called: cmpTopkLength}
      sinksOptional: {called: sinks}
      layoutQOptional: {called: layoutQ}
      attnOutOut: {called: attnOut}
      metadataOptional:
        called: metadata
        output_of: >-
          aclnnSparseFlashMlaMetadata(
            cuSeqlensQOptional, null, null, null, sequsedOriKvOptional, heads, 1, 512, batch, longest_query, 0, 0,
            slots[1], cmpRatio if present[1] else -1, oriMaskMode, cmpMaskMode, oriWinLeft, oriWinRight,
            layoutQOptional, layoutKvOptional, true, present[1], made)
      oriMaskMode: {choices: [4]}
      cmpMaskMode: {choices: [3]}
      layoutKvOptional: {called: layoutKv, choices: [BSND, TND, PA_BNBD]}
      oriKvStride: {in: int64, choices: [0]}
      cmpKvStride: {in: int64, choices: [0]}
      softmaxLseOutOptional: {called: softmaxLse, rank: [3, 4]}
    let:
      limits: >-
        [[[4, 3, 0, kind] for kind in range(3)], [64], [[128], [4]], [512], [127, 0], 'PA_BNBD',
         [16, 16, 48, 128, 128, 256], ['paged-only', 'no-compressed-lengths']]
    rules:
      residual-given: null
      paged-compressed-lengths-given: null
      selected-keys-stand-alone: null
      compressed-length-fits: null
      original-indices-fit: null
      counts-given: null
      counts-fit: null
      batches-agree: null
      lse-fits: {holds: "false", says: the log-sum-exp is not supported yet}
      head-count-is-64: {holds: heads == 64, says: "N1 is 64, as the error table says against the constraints"}
      slots-are-listed: {holds: "slots[1] in [0, 512]", says: K is 512}
      placeholders-are-null:
        holds: "[indices[0], used[1], cmpResidualKvOptional] + counts == [null] * 5"
        says: the inputs that only hold a place are null
        witness: {cmpResidualKvOptional: "[batch]"}
      keys-are-paged: {holds: is_paged, says: "the keys are paged, as the rows of their lengths say against the layout's"}
      runtime-works: {untestable: no argument makes the runtime fail}
    untestable:
      "cuSeqlens*KvOptional-*": no valid call has this tensor
      "oriSparseIndicesOptional-*": no valid call has this tensor
      "oriTopkLengthOptional-*": no valid call has this tensor
      "sequsedCmpKvOptional-*": no valid call has this tensor
      "cmpResidualKvOptional-*": no valid call has this tensor
    errors: {361001: [runtime-works]}
    open:
      ["layout*-choice", topkValueMode-choice, "*Stride-choice", masks-of-scene, window-of-scene, ratio-of-scene,
       ratio-in-range, window-in-range, layouts-agree,
       compressed-indices-fit, slots-are-listed, no-compressed-counts,
       ends-given, paged-lengths-given,
       "metadataOptional-rank-m*", metadataOptional-shape, sinksOptional-shape, lengths-fit]
    draw:
      returnSoftmaxLse: "false"
      softmaxLseOutOptional: token_axes + [heads, 1]
  "9.0": {page: null}
