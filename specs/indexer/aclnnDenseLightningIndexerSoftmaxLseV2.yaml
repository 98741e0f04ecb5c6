format: 1
op: aclnnDenseLightningIndexerSoftmaxLseV2
extends: indexer
page: ops-transformer/attention/dense_lightning_indexer_softmax_lse_v2/docs/aclnnDenseLightningIndexerSoftmaxLseV2.md
header: aclnn_dense_lightning_indexer_softmax_lse_v2.h
products: ["950"]
params:
  queryIndex: {in: tensor, dtypes: [FLOAT16, BF16], rank: [3, 4]}
  keyIndex: {in: tensor, like: queryIndex, dtype: queryIndex.dtype}
  weight: {in: tensor, dtypes: [FLOAT], rank: [2, 3], shape: "queryIndex.shape[:-1]"}
  cuSeqLensQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cuSeqLensKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  seqUsedQOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  seqUsedKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  cmpResidualKOptional: {in: tensor, optional: true, dtypes: [INT32], rank: 1}
  metadataOptional:
    in: tensor
    dtypes: [INT32]
    rank: 1
    shape: "[64]"
    output_of: >-
      aclnnDenseLightningIndexerSoftmaxLseV2Metadata(cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional,
      seqUsedKOptional, cmpResidualKOptional, batch, 0 if packed else max(longest_q, 1), 0 if packed else max(longest_k,
      1), heads, 1, 128,
      layout_q, layout_k, maskMode, cmpRatio, made)
  layoutQ: {in: string, optional: true, choices: [BSND, TND]}
  layoutK: {in: string, optional: true, choices: [BSND, TND]}
  maskMode: {in: int64, choices: [0, 3]}
  cmpRatio: {in: int64}
  softmaxLseOut: {out: tensor, dtypes: [FLOAT], rank: [2, 3], shape: by_query}
let:
  iq: queryIndex
  ik: keyIndex
  iw: weight
  mask: maskMode
  ratio: cmpRatio
  names: >-
    ['queryIndex', 'keyIndex', 'weight', 'cuSeqLensQOptional', 'cuSeqLensKOptional', 'seqUsedQOptional', 'seqUsedKOptional',
     'cmpResidualKOptional']
  layout_q: "'BSND' if layoutQ is null else layoutQ"
  layout_k: "'BSND' if layoutK is null else layoutK"
  # An empty tensor stands for none.
  given: >-
    [null if one is null or one.numel == 0 else one
     for one in [cuSeqLensQOptional, cuSeqLensKOptional, seqUsedQOptional, seqUsedKOptional, cmpResidualKOptional]]
  totals_q: given[0]
  totals_k: given[1]
  used_q: given[2]
  used_k: given[3]
  residual: given[4]
  head_counts: range(1, 129)
  most: "[256, 131072, 131072]"
rules:
  not-empty: null  # an empty query returns at once, and S may be 0
errors:
  # A missing required tensor has a row under either status, so it may get both.
  161001: [queryIndex-null, keyIndex-null, weight-null, softmaxLseOut-null]
  161002:
    [queryIndex-dtype, keyIndex-dtype, weight-dtype, cuSeqLensQOptional-dtype, cuSeqLensKOptional-dtype,
     seqUsedQOptional-dtype, seqUsedKOptional-dtype, cmpResidualKOptional-dtype, metadataOptional-dtype]
interchangeable: [161001, 161002]
sample: indexer_sample.with_device_lengths(lead.rank, names, head_counts, most, true, fixed)
data: indexer_data.for_statistics(call, names, most[2])
kernel: indexer_kernel.statistics(call, softmaxLseOut, true)
faults:
  last-key-tile-dropped: tail
  softmax-not-rescaled: tail
  odd-head-dropped: tail
  residual-ignored: specialised-path
  used-keys-ignored: specialised-path
  scores-in-16-bits: precision
oracle: indexer_training.statistics(call, softmaxLseOut, true)
example:
  args:
    queryIndex: {shape: [2, 128, 8, 128], dtype: FLOAT16}
    keyIndex: {shape: [2, 256, 1, 128], dtype: FLOAT16}
    weight: {shape: [2, 128, 8], dtype: FLOAT}
    cuSeqLensQOptional: null
    cuSeqLensKOptional: null
    seqUsedQOptional: null
    seqUsedKOptional: null
    cmpResidualKOptional: null
    metadataOptional: {shape: [64], dtype: INT32}
    layoutQ: BSND
    layoutK: BSND
    maskMode: 0
    cmpRatio: 1
    softmaxLseOut: {shape: [2, 1, 128], dtype: FLOAT}
  result: {}  # the page prints none, and its data is constant
errata:
  metadataOptional: The table demands it, and the constraints only advise it. A call without it is open.
  cmpRatio: >-
    The page does not say where the mask lies among compressed keys. The pages of the PyTorch
    interface do: S2 * ratio + residual tokens came before compression, and a key is seen once all its tokens are.
earlier:
  "9.1": {page: null}
