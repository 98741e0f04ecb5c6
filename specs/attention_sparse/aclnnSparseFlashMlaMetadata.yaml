format: 1
op: aclnnSparseFlashMlaMetadata
extends: mla_split
page: ops-transformer/attention/sparse_flash_mla_metadata/docs/aclnnSparseFlashMlaMetadata.md
header: aclnn_sparse_flash_mla_metadata.h
products: [950, a3, a2]
params:
  cuSeqlensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1, strided: true}
  cuSeqlensOriKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  cuSeqlensCmpKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedQOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedOriKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  sequsedCmpKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  cmpResidualKvOptional: {in: tensor, optional: true, like: cuSeqlensQOptional}
  oriTopkLengthOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, rank: [2, 3]}
  cmpTopkLengthOptional: {in: tensor, optional: true, like: cuSeqlensQOptional, rank: [2, 3]}
  numHeadsQ: {in: int64}
  numHeadsKv: {in: int64, choices: [1]}
  headDim: {in: int64, choices: [512]}
  batchSize: {in: int64}
  maxSeqlenQ: {in: int64}
  maxSeqlenOriKv: {in: int64}
  maxSeqlenCmpKv: {in: int64}
  oriTopk: {in: int64}
  cmpTopk: {in: int64}
  cmpRatio: {in: int64}
  oriMaskMode: {in: int64, choices: [0, 3, 4]}
  cmpMaskMode: {in: int64, choices: [0, 3]}
  oriWinLeft: {in: int64}
  oriWinRight: {in: int64}
  layoutQOptional: {in: string, optional: true, choices: [BSND, TND]}
  layoutKvOptional: {in: string, optional: true, choices: [BSND, TND, PA_BBND]}
  hasOriKv: {in: bool}
  hasCmpKv: {in: bool}
  metaData: {out: tensor, dtypes: [INT32], rank: 1, shape: "[1024]"}
let:
  is_950: product == '950'
  limits: >-
    [[[mask, 3, 0, kind] for mask in [4, 4, 3] for kind in range(3)] + [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]] + [[0, 0, 0, 2]],
     [2, 4, 8, 16, 32, 64, 128], [[128, 128, 1, 3, 16], [4, 4, 1, 7]], [512, 1024], null, 'PA_BBND',
     [16, 1, 7, 48, 128, 128, 256], ['used-keys', 'window-beside-indices', 'used-queries']]
    if is_950 else
    [[[4, 3, 0, 0], [4, 3, 0, 1], [4, 3, 0, 2], [0, 3, 1, 0]], [1, 2, 4, 8, 16, 32, 64, 128], [[128], [4]],
     [512, 1024], [127, 0], 'PA_BBND', [16, 16, 48, 128, 128, 256], ['used-keys']]
  is_sparse_window: oriTopk > 0 and not hasCmpKv
rules:
  head-count-is-a-power:
    holds: numHeadsQ in [1, 2, 4, 8, 16, 32, 64, 128]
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
    holds: cmpRatio == (1 if not hasCmpKv else 4 if cmpTopk != 0 else 128)
    products: [a3, a2]
    says: cmpRatio is 1 in SWA, 4 in CSA and 128 in HCA
  topk-is-listed:
    holds: cmpTopk in [0, 512, 1024]
    products: [a3, a2]
    says: cmpTopk is 0, 512 or 1024
  topk-is-usual:
    holds: cmpTopk <= 0 or cmpTopk in [512, 1024]
    products: [950]
    says: cmpTopk is 0, 512 or 1024, although the error table refuses only a negative one
  original-counts-fit:
    holds: has_counts[0] and counts[0].dtype == INT32 and counts[0].shape[-1] == 1 and counts[0].rank == (2 if is_packed else 3)
    when: counted[0] and not hasCmpKv
    products: [a3, a2]
    says: selected original keys have an INT32 count for each query
  no-compressed-counts:
    holds: not has_counts[1]
    products: [a3, a2]
    says: cmpTopkLengthOptional is null or empty
    witness: {cmpTopkLengthOptional: "[3, 1] if is_packed else [batch, maxSeqlenQ, 1]"}
  no-used-queries:
    holds: not has_used[0]
    products: [a3, a2]
    says: sequsedQOptional is not supported
    witness: {sequsedQOptional: "[1]"}
  selected-keys-stand-alone:
    holds: oriTopk <= 0 or not hasCmpKv
    products: [a3, a2]
    says: there are no compressed keys beside selected original ones
  paged-lengths-given:
    holds: >-
      all(has_used[side] or counted[side - 1] for side in [1, 2] if present[side]) if is_950 else has_used[1] or counted[0]
    when: is_paged
    says: paged keys have their lengths, unless each query has a count of them; on a2 and a3, the original ones
  counted-keys-have-lengths:
    holds: has_used[1]
    when: is_paged and counted[0]
    products: [a3, a2]
    says: paged keys have their lengths beside their counts, as one of two constraints says
errors:
  161001: null
  161002:
    - query-sizes-not-negative
    - head-count
    - head-count-is-a-power
    - "*-choice"
    - ratio-in-range
    - window-in-range
    - masks-of-scene
    - window-of-scene
    - ratio-of-scene
    - compressed-topk-not-negative
    - topk-is-listed
    - original-counts-fit
    - no-compressed-counts
    - layouts-agree
    - ends-given
    - paged-lengths-given
    - lengths-fit
    - "cuSeqlens*-dtype"
    - "cuSeqlens*-rank-m*"
    - "seqused*-dtype"
    - "seqused*-rank-m*"
    - metaData-null
    - metaData-dtype
    - metaData-rank
    - metaData-shape
  561101: [executor-is-made]
  561103: [task-is-added]
undefined: the split follows a cost model that the page does not give
example:
  args:
    cuSeqlensQOptional: null
    cuSeqlensOriKvOptional: null
    cuSeqlensCmpKvOptional: null
    sequsedQOptional: null
    sequsedOriKvOptional: null
    sequsedCmpKvOptional: null
    cmpResidualKvOptional: {shape: [4], dtype: INT32, data: [0, 0, 0, 0]}
    oriTopkLengthOptional: null
    cmpTopkLengthOptional: null
    numHeadsQ: 64
    numHeadsKv: 1
    headDim: 512
    batchSize: 4
    maxSeqlenQ: 1024
    maxSeqlenOriKv: 1024
    maxSeqlenCmpKv: 1024
    oriTopk: 0
    cmpTopk: 0
    cmpRatio: 128
    oriMaskMode: 4
    cmpMaskMode: 3
    oriWinLeft: 127
    oriWinRight: 0
    layoutQOptional: BSND
    layoutKvOptional: BSND
    hasOriKv: true
    hasCmpKv: true
    metaData: {shape: [1024], dtype: INT32}
  result: {}  # the page prints none
errata:
  cmpRatio: The page suggests 0, which is outside the range that it supports.
earlier:
  "9.1":
    products: [a3, a2]
    signature:
      [cuSeqlensQOptional, cuSeqlensOriKvOptional, cuSeqlensCmpKvOptional, sequsedQOptional, sequsedOriKvOptional,
       numHeadsQ, numHeadsKv, headDim, batchSize, maxSeqlenQ, maxSeqlenOriKv, oriTopk, cmpTopk, cmpRatio, oriMaskMode,
       cmpMaskMode, oriWinLeft, oriWinRight, layoutQOptional, layoutKvOptional, hasOriKv, hasCmpKv, metaData]
    params:
      sequsedCmpKvOptional: null
      cmpResidualKvOptional: null
      oriTopkLengthOptional: null
      cmpTopkLengthOptional: null
      maxSeqlenCmpKv: null
      cuSeqlensQOptional: {called: cuSeqLensQOptional}
      cuSeqlensOriKvOptional: {called: cuSeqLensOriKvOptional}
      cuSeqlensCmpKvOptional: {called: cuSeqLensCmpKvOptional}
      oriTopk: {called: oriTopK}
      cmpTopk: {called: cmpTopK}
      maxSeqlenOriKv: {called: maxSeqlenKv}
      oriMaskMode: {choices: [4]}
      cmpMaskMode: {choices: [3]}
      layoutKvOptional: {choices: [BSND, TND, PA_BNBD]}
      metaData: {called: metadata}
    let:
      sequsedCmpKvOptional: "null"
      cmpResidualKvOptional: "null"
      oriTopkLengthOptional: "null"
      cmpTopkLengthOptional: "null"
      maxSeqlenCmpKv: 0
      limits: >-
        [[[4, 3, 0, kind] for kind in range(3)], [64], [[128], [4]], [512, 1024], [127, 0], 'PA_BNBD',
         [16, 16, 48, 128, 128, 256], ['paged-only', 'no-compressed-lengths']]
    rules:
      head-count-is-a-power: null
      masks-of-scene: null
      residual-given: null
      residual-fits: null
      counts-given: null
      counts-fit: null
      original-counts-fit: null
      no-compressed-counts: null
      counted-keys-have-lengths: null
      selected-keys-stand-alone: null
      executor-is-made: null
      task-is-added: null
      head-count: {holds: numHeadsQ == 64, says: numHeadsQ is 64}
      left-window-is-127: {holds: oriWinLeft == 127, says: oriWinLeft is 127}
      window-of-scene: {holds: oriWinRight == 0, says: oriWinRight is 0}
      ratio-in-range: {holds: "cmpRatio in [4, 128]", says: cmpRatio is 4 or 128}
      unused-ratio-is-1: null
      ratio-of-scene: {holds: hasCmpKv or cmpRatio == -1, says: without compressed keys cmpRatio is -1}
      original-keys-not-selected: {holds: oriTopk == 0, says: oriTopk is not supported yet}
      keys-are-paged: {holds: is_paged, says: "the keys are paged, as the rows of their lengths say against the layout's"}
      runtime-works: {untestable: no argument makes the runtime fail}
    untestable:
      "cuSeqlens*KvOptional-*": no valid call has this tensor
      "sequsedQOptional-*": no valid call has this tensor
    errors:
      161001: [metaData-null]
      161002:
        ["*Optional-dtype", "*Optional-format", numHeadsKv-choice, "*MaskMode-choice", left-window-is-127, ratio-in-range]
      361001: [runtime-works]
      561101: null
      561103: null
    open:
      [query-sizes-not-negative, head-count, headDim-choice, "layout*-choice", window-in-range, window-of-scene, ratio-of-scene,
       compressed-topk-not-negative, topk-is-listed, layouts-agree, ends-given, paged-lengths-given, lengths-fit,
       "*-rank-m*", metaData-dtype, metaData-shape]
    sample: >-
      mla_sample.split(limits, ['sequsedCmpKvOptional', 'cmpResidualKvOptional', 'oriTopkLengthOptional',
                                'cmpTopkLengthOptional', 'maxSeqlenCmpKv'])
  "9.0": {page: null}
