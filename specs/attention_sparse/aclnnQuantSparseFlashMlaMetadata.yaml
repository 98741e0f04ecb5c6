format: 1
op: aclnnQuantSparseFlashMlaMetadata
extends: mla_split
page: ops-transformer/attention/quant_sparse_flash_mla_metadata/docs/aclnnQuantSparseFlashMlaMetadata.md
header: aclnn_quant_sparse_flash_mla_metadata.h
products: [950]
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
  quantMode: {in: int64, choices: [1]}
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
  metadata: {out: tensor, dtypes: [INT32], rank: 1, shape: "[1024]", called: metaData}
let:
  limits: >-
    [[[mask, 3 if kind else 0, 0, kind] for mask in [4, 4, 3] for kind in range(3)] + [[0, 0, 0, kind] for kind in range(3)],
     [1, 2, 3, 5, 8, 17, 32, 64, 100, 128], [[128, 128, 1, 3, 16], [4, 4, 1, 7]], [], null, 'PA_BBND',
     [16, 1, 7, 48, 128, 128, 256], ['used-keys', 'used-queries', 'residual-if-compressed']]
rules:
  original-keys-not-selected:
    holds: oriTopk <= 0
    says: oriTopk is 0, as its row says against that of oriTopkLengthOptional
  residual-given-without-mask:
    holds: has_residual
    when: hasCmpKv and cmpRatio > 1 and cmpMaskMode == 0
    says: keys that are compressed have a residual, also where no mask needs it
  sizes-given:
    holds: all(longest[side] > 0 or has_used[side] for side in range(3) if present[side] and layouts[side] == 'BSND')
    says: each side in BSND has its longest length, or its used lengths
untestable:
  "oriTopkLengthOptional-*": no valid call has this tensor
errors:
  161001: null
  # The row names every input, and not the output.
  161002:
    - "*Optional-dtype"
    - "*Optional-rank-m*"
    - "*-choice"
    - head-count
    - query-sizes-not-negative
    - key-sizes-not-negative
    - original-topk-not-negative
    - compressed-topk-not-negative
    - ratio-in-range
    - window-in-range
    - ends-given
    - residual-given
    - counts-given
    - lengths-fit
    - residual-fits
    - counts-fit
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
    quantMode: 1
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
    metadata: {shape: [1024], dtype: INT32}
  result: {}  # the page prints none
earlier:
  "9.1": {page: null}
